"""The two ways to start the page: `scorer app`, and `streamlit run app.py`."""

import atexit
import os
from typing import Any

from scorer.ui.runtime import server


def launch(port: int | None, phone: bool) -> None:
    """Run the page until Ctrl+C."""
    port = server.free_port(port, phone)
    server.serve(_app_arguments(phone), port, phone)


def for_streamlit_run() -> dict[str, Any]:
    """The arguments of `st.App`, for a server that Streamlit's own command has set up."""
    server.apply_settings()
    # A thread may still be reading a photo, and compiled code can abort if Python shuts down around it.
    atexit.register(os._exit, 0)
    return _app_arguments(phone=False)


def _app_arguments(phone: bool) -> dict[str, Any]:
    # Imported late, so that a port in use is reported at once.
    from scorer.ui import page, theme
    from scorer.ui.games.registry import game_pages
    from scorer.ui.state import activity

    games = game_pages().values()
    styles, icons = theme.styles(games), theme.icons(games)
    return server.app_arguments(page.show, phone, page.at_start, page.at_stop, activity.revision, styles, icons)
