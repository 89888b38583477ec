"""Reading Strawberry Sunset gardens."""
