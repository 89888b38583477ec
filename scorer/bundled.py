"""The sample photos and the deck that come with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    # A wheel carries these inside the package; a checkout has them beside it.
    installed = _PACKAGE / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def samples_folder() -> Path:
    """Labelled photos of each game."""
    return _folder("samples")


def templates_folder() -> Path:
    """The deck that reads the samples."""
    return _folder("templates")
