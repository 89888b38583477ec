"""The score screen: photos in, the winner out."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from scorer.ui.components.controls import columns, hint, row
from scorer.ui.components.photo_input import by_hand, photo_buttons, sample_buttons, starts_next_game
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens import finish, pad
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.history import game_button
from scorer.ui.screens.log import details_view, logging_view
from scorer.ui.screens.phone import invitation
from scorer.ui.screens.players import players_view
from scorer.ui.screens.rules import rule_switches, rules_in_play
from scorer.ui.screens.seats import asking_view, seat_view
from scorer.ui.screens.sheet import score_sheet
from scorer.ui.state.context import PageContext

IN_PROGRESS = timedelta(days=1)


def score_screen(context: PageContext, phone_links: Sequence[str]) -> Html:
    table, label = context.table, _uploader_label(context)
    if table.seats:  # the photo has told the game, and a slip on the chooser would only hide it
        top = photo_buttons(context, label, button("", finish.new_game(), "New game"))
        sheet = pad.pad_view(context) if table.pad else score_sheet(context)
    else:
        top, sheet = join(game_chooser(context), photo_buttons(context, label, cls="large")), hint(context.game.tip)
    return columns(
        [
            top,
            tag("div", "questions", asking_view(context)),
            sheet,
            [tag("div", "logging", logging_view(context)), players_view(context)] if table.filled else None,
        ],
        None if table.pad else seat_view(context) if table.seats else _other_ways(context, phone_links),
        [
            tag("div", "closing", finish.closing(context)),
            details_view(context),
            tag("h2", "", "Rules"),
            rule_switches(context),
            rules_in_play(context),
            _more_samples(context),
        ],
    )


def _uploader_label(context: PageContext) -> str:
    if starts_next_game(context):
        return "Photo of the next game"
    if context.game.definition.most_positions == 1:
        return "Choose a photo"
    if (count := len(context.table.filled)) == context.game.definition.most_positions:
        return f"All {count} {context.game.noun}s are in"
    return f"Add another {context.game.noun}" if context.table.filled else "Choose photos"


def _other_ways(context: PageContext, phone_links: Sequence[str]) -> Html:
    unfinished = context.history.in_progress(datetime.now(UTC) - IN_PROGRESS)
    return join(
        (tag("h2", "", "Carry on with"), tag("div", "list", (game_button(context, game) for game in unfinished)))
        if unfinished
        else None,
        tag("h2", "", "No photo? Try a sample"),
        sample_buttons(context),
        row(button("", by_hand(), icon("form"), "Enter by hand"), button("", pad.start(), "Score pad")),
        tag("div", "laptop-only", invitation(phone_links)) if phone_links else None,
    )


def _more_samples(context: PageContext) -> Html:
    table = context.table
    if not any(seat.sample for seat in table.seats) or len(table.filled) >= context.game.definition.most_positions:
        return join()
    return join(tag("h2", "", "Add another sample"), sample_buttons(context))
