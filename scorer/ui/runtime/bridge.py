"""The bridge to the browser: one component, through which the page's markup goes out and taps on it come back."""

from typing import Any, NamedTuple

import streamlit as st

from scorer.ui.markup import Content, Tap, join
from scorer.ui.runtime import shell, uploads
from scorer.ui.runtime.identity import session_id

_KEY = "page"
_SCRIPT = "export default (drawing) => draw(drawing);"  # page.js defines `draw`
_component = st.components.v2.component(_KEY, js=_SCRIPT, isolate_styles=False)


class Follow(NamedTuple):
    """When the browser is to ask for another drawing."""

    table: str  # or "" for any
    revision: int  # once the table's is another
    wait: float | None = None  # or after so many seconds


def received_taps() -> list[list[Any]]:
    """The taps that the browser has sent, in order: each a number, a message and what was entered.

    Streamlit keeps only the last of several quick messages, so the browser repeats every tap until it sees
    the tap's number acknowledged.
    """
    return list(_received().get("taps", ()))


def show(
    markup: Content, *, acknowledged: int, scroll_request: tuple[int, str], on_escape: Tap, phone: str, follow: Follow
) -> None:
    """Draw the whole page. Call it once, at the end of a run, with the number of the last tap that was carried out."""
    for number, ids in _received().get("uploads", ()):
        if number <= acknowledged:  # a refused tap has not taken its files
            uploads.discard(ids)
    data = {
        "html": join(markup),
        "done": acknowledged,
        "reveal": scroll_request,
        "close": on_escape,
        "phone": phone,
        "follow": follow._asdict(),
        "session": session_id(),
        "release": shell.release(),
        "limits": uploads.LIMITS,
    }
    _component(key=_KEY, data=data, on_taps_change=lambda: None)


def _received() -> dict[str, Any]:
    """Nothing from before a restart, whose files are gone. The browser sends it all again once it is drawn anew."""
    sent = (st.session_state.get(_KEY) or {}).get("taps") or {}
    return sent if sent.get("session") == session_id() else {}
