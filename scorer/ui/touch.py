"""The bridge to the browser: markup drawn in Python goes out, and taps on it come back."""

from pathlib import Path

import streamlit as st

from scorer.ui.controls import close
from scorer.ui.markup import Content, join
from scorer.ui.sitting import Sitting
from scorer.ui.taps import carry_out
from scorer.ui.visit import Visit

ASSETS = Path(__file__).parent / "assets"


def _assets(*names: str) -> str:
    return "\n".join((ASSETS / name).read_text("utf-8") for name in names)


_STYLE = f"<style>{_assets('streamlit.css', 'page.css', 'garden.css', 'dandelions.css')}</style>"
_SCRIPT = _assets("result.js", "corners.js", "taps.js")
_taps = st.components.v2.component("taps", html=_assets("icons.svg"), js=_SCRIPT, isolate_styles=False)
_surface = st.components.v2.component("surface", js=_assets("surface.js"), isolate_styles=False)


def dress() -> None:
    st.html(_STYLE)


def apply_taps(sitting: Sitting) -> None:
    """Carry out the taps that have arrived, each once and in order.

    Streamlit keeps only the last of several quick messages, so the browser repeats every tap until it sees
    the tap's number acknowledged.
    """
    for number, message, *entered in (st.session_state.get("taps") or {}).get("taps") or ():
        if number > sitting.visit.last_tap:
            sitting.visit.last_tap = number
            if message:  # an empty one only asks what other phones have changed
                carry_out(sitting, message, *entered)


def listen(visit: Visit) -> None:
    """Mount the listener. Call it last, so that a tap is acknowledged once its result is drawn."""
    data = {"done": visit.last_tap, "reveal": visit.reveal, "close": close()}
    _taps(key="taps", data=data, on_taps_change=lambda: None)


def surface(key: str, *content: Content) -> None:
    """Show markup, changing only what differs from last time, so that focus and scroll position stay."""
    _surface(key=key, data={"html": join(*content)})


def text(*content: Content) -> None:
    """Show markup as an ordinary Streamlit element. Its buttons work as on a surface."""
    st.markdown(f'<div class="surface">{join(*content)}</div>', unsafe_allow_html=True)
