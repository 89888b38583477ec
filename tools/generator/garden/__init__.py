"""Invented editions of Strawberry Sunset, and photos of them."""
