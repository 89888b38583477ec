"""The history screen: the list of games, standings, and exports."""

from datetime import UTC, datetime

from scorer.ui.components.controls import columns
from scorer.ui.markup import Html, tag
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.filters import filtered
from scorer.ui.screens.listing import game_list
from scorer.ui.screens.standings import evening_view, renaming_view, standings_view
from scorer.ui.screens.transfer import transfer_view
from scorer.ui.state.context import PageContext


def history_screen(context: PageContext) -> Html:
    games, filter_view = filtered(context)
    tonight = tag("div", "evening", evening_view(context, datetime.now(UTC), linked=True))
    return columns(
        [game_chooser(context), filter_view],
        game_list(context, games),
        [tonight, standings_view(context, games), transfer_view(context), renaming_view(context)],
    )
