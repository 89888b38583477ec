"""Reading the flower and the dice of Dandelions."""
