"""Each game's editor, in a folder of its own.

A reader is imported where it is called, so that the page opens while `preload` is still importing it.
"""
