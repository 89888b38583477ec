"""Cards built as an illustrator builds them: one picture to a card, put together from other people's drawings."""
