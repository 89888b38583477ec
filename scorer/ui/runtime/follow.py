"""Drawing the page again when something that it shows has changed elsewhere."""

from collections.abc import Callable

import streamlit as st

INTERVAL = 0.5  # seconds


def follow(is_stale: Callable[[], bool]) -> None:
    """The browser asks at every INTERVAL, and only `is_stale` runs until it says yes."""
    drawing = True

    @st.fragment(run_every=INTERVAL)
    def look() -> None:
        if not drawing and is_stale():
            st.rerun()

    look()
    drawing = False
