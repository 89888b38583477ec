"""The games that the page offers. A newcomer starts on the first."""

from importlib import import_module

from scorer import games
from scorer.ui.game import PageGame

GAMES: dict[str, PageGame] = {name: import_module(game.page_module).PAGE for name, game in games.GAMES.items()}
