"""Training the four networks of the Dandelions reader."""
