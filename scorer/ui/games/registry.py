"""The page's side of each game in `scorer.games.GAMES`."""

from importlib import import_module

from scorer.games import GAMES
from scorer.ui.games.base import GamePage
from scorer.ui.state.context import PageContext


def game_pages() -> dict[str, GamePage]:
    return {name: import_module(game.page_module).PAGE for name, game in GAMES.items()}


def game_page(context: PageContext) -> GamePage:
    return game_pages()[context.game.name]
