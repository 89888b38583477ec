"""The score screen: photos in, the winner out."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import streamlit as st

from scorer.ui.components.controls import hint, row
from scorer.ui.components.photo_input import by_hand, sample_buttons, starts_next_game
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.runtime.bridge import static_surface, surface
from scorer.ui.runtime.uploaders import photo_uploader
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


def score_screen(context: PageContext, phone_links: Sequence[str]) -> None:
    """Three parts: a column on a phone, and the second beside the other two on a laptop."""
    table = context.table
    with st.container(key="columns"):
        with st.container(key="first"):
            if not table.seats:  # after that the photo has told the game, and a slip would only hide it
                game_chooser(context)
            with st.container(key="more-photos" if table.seats else "first-photo"):
                photo_uploader(_uploader_label(context), context.session.uploader_generation)
                if table.seats:
                    static_surface(button("", finish.new_game(), "New game"))
            surface("asking", asking_view(context))
            if table.pad:
                surface("pad", pad.pad_view(context))
            else:
                static_surface(score_sheet(context) if table.seats else hint(context.game.tip))
            if table.filled:
                surface("players", tag("div", "", logging_view(context)), players_view(context))
        with st.container(key="second"):
            if not table.pad:
                surface("seat", seat_view(context) if table.seats else _other_ways(context, phone_links))
        with st.container(key="third"):
            surface("closing", tag("div", "", finish.closing(context)), details_view(context), tag("h2", "", "Rules"))
            rule_switches(context)
            surface("more", rules_in_play(context), _more_samples(context))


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
