"""Finding the grid, and which of its cells hold a plot."""
