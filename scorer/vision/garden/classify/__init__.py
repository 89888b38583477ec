"""Each plot's kind and sides, at first sight or by a deck's gallery."""
