"""Each game's editor, in a folder of its own.

A reader's pipeline is imported where it is called, so that the page opens while `preload` is still importing it.
"""
