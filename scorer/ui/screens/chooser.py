"""The choice of game, at the top of every screen."""

import streamlit as st

from scorer.ui.sitting import Sitting
from scorer.ui.visit import Focus

_KEY, _CHOSEN = "game", "game-chosen"


def apply_choice(sitting: Sitting) -> None:
    if (game := st.session_state.pop(_CHOSEN, None)) is None:
        return
    if sitting.visit.screen == "score":
        sitting.new_table(game)
    sitting.visit.game = game
    sitting.visit.hush()
    sitting.look(Focus())


def game_chooser(sitting: Sitting) -> None:
    def note() -> None:
        st.session_state[_CHOSEN] = st.session_state[_KEY]

    if st.session_state.get(_KEY) != (name := sitting.game.facts.name):
        st.session_state[_KEY] = name
    titles = {name: game.facts.title for name, game in sitting.games.items()}
    st.radio(
        "Game",
        titles,
        format_func=titles.__getitem__,
        key=_KEY,
        on_change=note,
        horizontal=True,
        label_visibility="collapsed",
        width="stretch",
    )
