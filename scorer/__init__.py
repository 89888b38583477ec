"""Score Strawberry Sunset and Dandelions from a photo of the table.

The names below are the public API; the modules beneath may change in any release.
"""

from scorer.api import read_photo, score_files, teach_photo
from scorer.errors import InputError
from scorer.rules import Sheet, garden_from_text, score_gardens

__all__ = ["InputError", "Sheet", "garden_from_text", "read_photo", "score_files", "score_gardens", "teach_photo"]
