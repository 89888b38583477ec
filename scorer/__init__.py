"""Score Strawberry Sunset and Dandelions from a photo of the table."""
