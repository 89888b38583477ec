"""The page's side of each game in `scorer.games.GAMES`."""

from importlib import import_module

from scorer.games import GAMES
from scorer.ui.games.base import PageGame
from scorer.ui.state.context import PageContext


def page_games() -> dict[str, PageGame]:
    """By name. A newcomer starts on the first."""
    return {name: import_module(game.page_module).PAGE for name, game in GAMES.items()}


def page_game(context: PageContext) -> PageGame:
    """`context.game`, with its drawing."""
    return page_games()[context.game.definition.name]
