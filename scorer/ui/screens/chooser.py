"""The choice of game, at the top of every screen."""

import streamlit as st

from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus

_KEY, _CHOSEN = "game", "game-chosen"


def apply_choice(context: PageContext) -> None:
    if (game := st.session_state.pop(_CHOSEN, None)) is None:
        return
    if context.session.screen == "score":
        if context.table.seats:  # the chooser is hidden, and this is an old value that the browser sent again
            return
        context.new_table(game)
    context.session.game = game
    context.session.clear_messages()
    context.set_focus(Focus())


def game_chooser(context: PageContext) -> None:
    def note() -> None:
        st.session_state[_CHOSEN] = st.session_state[_KEY]

    if st.session_state.get(_KEY) != (name := context.game.definition.name):
        st.session_state[_KEY] = name
    titles = {name: game.definition.title for name, game in context.games.items()}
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
