"""Each plot's kind and sides."""
