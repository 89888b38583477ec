"""The bridge to the browser: markup drawn in Python goes out, and taps on it come back."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from scorer.ui.markup import Content, Tap, join
from scorer.ui.runtime.uploaders import arrived_files

_ASSETS = Path(__file__).parent / "assets"


class Follow(NamedTuple):
    """When the browser is to ask for another drawing."""

    table: str  # or "" for any
    revision: int  # once the table's is another
    wait: float | None = None  # or after so many seconds


def _assets(*names: str) -> str:
    return "\n".join((_ASSETS / name).read_text("utf-8") for name in names)


_GESTURES = "handles.js", "double_tap.js", "typing.js", "dock.js", "hold.js"
_STYLE = _assets("streamlit.css")
_surface = st.components.v2.component("surface", js=_assets("surface.js"), isolate_styles=False)


def add_styles(css: str) -> None:
    """`css`, after the styles for Streamlit's own elements."""
    st.html(f"<style>{_STYLE}\n{css}</style>")


def received_taps() -> list[list[Any]]:
    """The taps that the browser has sent, in order: each a number, a message and what was entered.

    Streamlit keeps only the last of several quick messages, so the browser repeats every tap until it sees
    the tap's number acknowledged.
    """
    return (st.session_state.get("taps") or {}).get("taps") or []


def listen(
    *,
    icons: str,
    acknowledged: int,
    scroll_request: tuple[int, str],
    on_escape: Tap,
    phone: str,
    aim: Tap,
    follow: Follow,
) -> None:
    """Mount the listener, with the icons' symbols. Call it last, so that a tap is acknowledged once it is drawn.

    `aim` is sent ahead of a photo that is chosen on this screen.
    """
    data = {"done": acknowledged, "reveal": scroll_request, "close": on_escape, "phone": phone, "aim": aim}
    data["follow"] = follow._asdict()
    data["arrived"] = arrived_files()
    _listener(icons)(key="taps", data=data, on_taps_change=lambda: None)


@cache
def _listener(icons: str) -> Callable[..., object]:
    script = _assets("streamlit.js", "share.js", *_GESTURES, "uploads.js", "connection.js", "follow.js", "taps.js")
    return st.components.v2.component("taps", html=icons, js=script, isolate_styles=False)


def surface(key: str, *content: Content) -> None:
    """Show markup, changing only what differs from last time, so that focus and scroll position stay."""
    _surface(key=key, data={"html": join(*content)})


def static_surface(*content: Content) -> None:
    """Show markup as an ordinary Streamlit element. Its buttons work as on a surface."""
    st.markdown(f'<div class="surface">{join(*content)}</div>', unsafe_allow_html=True)
