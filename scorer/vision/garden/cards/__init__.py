"""The cards that a garden is made of: their stacking, poses, diamonds and identity."""
