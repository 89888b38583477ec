"""The page's styles and icons: those that all screens share, then each game's own."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from scorer.ui.games.base import GamePage

_ASSETS = Path(__file__).parent / "assets"
FAVICON = _ASSETS / "strawberry.svg"


def styles(games: Iterable[GamePage]) -> str:
    return _joined(_ASSETS / "page.css", *(game.stylesheet for game in games))


def icons(games: Iterable[GamePage]) -> str:
    return _joined(_ASSETS / "icons.svg", *(game.icons for game in games))


@cache
def _joined(*paths: Path | None) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths if path)
