"""What a deck is taught about gardens, and which deck's gallery reads a photo."""
