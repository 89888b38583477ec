"""Seeded scripts that reproduce the networks in scorer/vision/weights."""
