"""Each game's editor, in a folder of its own."""
