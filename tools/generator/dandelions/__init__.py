"""Invented editions of Dandelions, played to the end and photographed."""
