"""Finding the five cards and their outlines, whatever their shape."""
