"""How sure the score of a game of Dandelions is, and the questions that settle it or teach its cards."""
