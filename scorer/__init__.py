"""Score Strawberry Sunset and Dandelions from a photo of the table.

The names below are the public API; the modules beneath may change in any release.
"""

from importlib import import_module

from scorer.errors import InputError

TYPE_CHECKING = False  # not typing's, whose import would be most of the time in which Ctrl+C shows a traceback
if TYPE_CHECKING:
    from scorer.api import read_photo, score_files, teach_photo
    from scorer.rules import Sheet, garden_from_text, score_gardens

__all__ = ["InputError", "Sheet", "garden_from_text", "read_photo", "score_files", "score_gardens", "teach_photo"]


def __getattr__(name: str) -> object:
    """The names are imported on first use, so that the command can first get ready for Ctrl+C."""
    if name not in __all__:
        raise AttributeError(f"module 'scorer' has no attribute '{name}'")
    rules = import_module("scorer.rules")
    return getattr(rules if hasattr(rules, name) else import_module("scorer.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
