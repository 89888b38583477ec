"""What a deck is taught about Dandelions, and the gallery that it adds up to."""
