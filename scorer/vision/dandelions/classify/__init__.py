"""Each die's pips and colour, and each card's value."""
