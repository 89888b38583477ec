"""Dandelions in the page."""
