"""Finding the dice."""
