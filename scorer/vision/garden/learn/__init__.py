"""What a deck is taught about gardens, and the gallery that it adds up to."""
