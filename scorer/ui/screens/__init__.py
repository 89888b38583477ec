"""The screens, and the parts of them that all games share."""
