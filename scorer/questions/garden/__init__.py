"""How sure the scores of a game of Strawberry Sunset are, and the questions that settle them or teach its cards."""
