"""Strawberry Sunset in the page."""
