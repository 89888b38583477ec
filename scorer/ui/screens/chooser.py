"""The choice of game, at the top of every screen."""

from dataclasses import replace

from scorer.games import GAMES
from scorer.ui.markup import Html, button, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap


@tap
def choose_game(context: PageContext, game: str) -> None:
    if context.session.screen == "score":
        context.open_play(game=game)
    context.session.game, context.session.selection = game, replace(context.session.selection, rules="")
    context.set_focus(Focus())


def game_chooser(context: PageContext) -> Html:
    halves = [button("", choose_game(name), game.title, pressed=game is context.game) for name, game in GAMES.items()]
    return tag("div", "chooser", halves, role="group", aria_label="Game")
