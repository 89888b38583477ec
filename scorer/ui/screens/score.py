"""The score screen: photos in, the winner out."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import streamlit as st

from scorer.ui.controls import hint, row
from scorer.ui.intake import by_hand, photo_uploader, sample_buttons, starts_next_game
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens import finish
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.history import game_button
from scorer.ui.screens.phone import invitation
from scorer.ui.screens.rules import rule_switches, rules_in_play
from scorer.ui.screens.seats import seat_view
from scorer.ui.screens.sheet import score_sheet
from scorer.ui.sitting import Sitting
from scorer.ui.touch import surface, text

IN_PROGRESS = timedelta(days=1)


def score_screen(sitting: Sitting, phone_links: Sequence[str]) -> None:
    """Three parts: a column on a phone, and the second beside the other two on a laptop."""
    table = sitting.table
    with st.container(key="columns"):
        with st.container(key="first"):
            game_chooser(sitting)
            with st.container(key="more-photos" if table.seats else "first-photo"):
                photo_uploader(sitting.visit, _invitation(sitting))
                if table.seats:
                    text(button("", finish.new_game(), "New game"))
            text(score_sheet(sitting) if table.filled else None if table.seats else hint(sitting.game.tip))
        with st.container(key="second"):
            surface("seat", seat_view(sitting) if table.seats else _other_ways(sitting, phone_links))
        with st.container(key="third"):
            surface("names", finish.name_fields(sitting), tag("h2", "", "Rules"))
            rule_switches(sitting)
            surface("closing", rules_in_play(sitting), finish.closing(sitting), _more_samples(sitting))


def _invitation(sitting: Sitting) -> str:
    if starts_next_game(sitting):
        return "Photo of the next game"
    if sitting.game.facts.most_positions == 1:
        return "Take or choose a photo"
    if (count := len(sitting.table.filled)) == sitting.game.facts.most_positions:
        return f"All {count} {sitting.game.noun}s are in"
    return f"Add another {sitting.game.noun}" if sitting.table.filled else "Take or choose photos"


def _other_ways(sitting: Sitting, phone_links: Sequence[str]) -> Html:
    since = datetime.now(UTC) - IN_PROGRESS
    unfinished = [game for game in sitting.history.recent(limit=2) if not game.confirmed and game.played > since]
    return join(
        (tag("h2", "", "Carry on with"), tag("div", "list", (game_button(sitting, game) for game in unfinished)))
        if unfinished
        else None,
        tag("h2", "", "No photo? Try a sample"),
        sample_buttons(sitting),
        row(button("", by_hand(), icon("form"), "Enter by hand")),
        tag("div", "laptop-only", invitation(phone_links)) if phone_links else None,
    )


def _more_samples(sitting: Sitting) -> Html:
    table = sitting.table
    if not any(seat.sample for seat in table.seats) or len(table.filled) >= sitting.game.facts.most_positions:
        return join()
    return join(tag("h2", "", "Add another sample"), sample_buttons(sitting))
