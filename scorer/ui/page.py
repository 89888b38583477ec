"""The page: find out what the browser asks for, carry out what it sent, and draw the screen."""

import logging
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import streamlit as st

from scorer.deck import Shelf
from scorer.history import History
from scorer.home import data_folder
from scorer.ui import touch
from scorer.ui.controls import warnings
from scorer.ui.games import GAMES
from scorer.ui.intake import take_photos
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.screens.chooser import apply_choice
from scorer.ui.screens.decks import decks_screen, take_decks
from scorer.ui.screens.history import history_screen
from scorer.ui.screens.phone import invitation
from scorer.ui.screens.rules import apply_switches
from scorer.ui.screens.score import score_screen
from scorer.ui.sitting import Sitting
from scorer.ui.taps import tap
from scorer.ui.visit import Focus, Visit

SCREENS = {"score": "Score", "history": "History", "decks": "Decks", "phone": "Phone"}
_TABLE_ID = re.compile(r"[0-9a-f]{12}")
_UNFORESEEN = "Something unforeseen went wrong and the terminal has the details; nothing was lost, so try another way."


def show(phone_links: Sequence[str] = ()) -> None:
    """One run of the page. `phone_links` are the addresses at which a phone can reach it."""
    st.set_page_config("Tabletop scorer", str(touch.ASSETS / "strawberry.svg"), "wide")
    touch.dress()
    visit = st.session_state.setdefault("visit", Visit())
    home = data_folder()
    sitting = Sitting(visit, _history(home), Shelf(home), GAMES)
    _follow_address(sitting)
    header, bar, body = st.container(key="header"), st.container(key="progress").empty(), st.container(key="body")
    try:
        with visit.reporting():
            apply_choice(sitting)
            apply_switches(sitting)
            touch.apply_taps(sitting)
            take_photos(sitting, bar)
            take_decks(sitting, bar)
        with body, visit.reporting():
            _draw(sitting, phone_links)
    except Exception:
        logging.getLogger(__name__).exception("The page failed")
        visit.errors.append(_UNFORESEEN)
    with header:
        history = sitting.history
        touch.surface("nav", _navigation(visit), warnings(filter(None, [history.trouble, *history.notices])))
    with st.container(key="messages"):
        touch.text(_messages(visit))
        _write_address(visit)
        touch.listen(visit)


@tap
def go_to(sitting: Sitting, screen: str) -> None:
    if sitting.visit.screen == "score":
        sitting.visit.game = sitting.table.game
    sitting.visit.screen = screen
    sitting.look(Focus())


@tap
def dismiss(sitting: Sitting) -> None:
    """Any tap clears the messages, and this one does no more."""


@cache
def _history(home: Path) -> History:
    """One for all browsers, since it holds what the disk has refused."""
    return History(home)


def _draw(sitting: Sitting, phone_links: Sequence[str]) -> None:
    screen = sitting.visit.screen
    if screen == "history":
        history_screen(sitting)
    elif screen == "decks":
        decks_screen(sitting)
    elif screen == "phone":
        touch.surface(
            "phone", tag("div", "alone", invitation(phone_links, sitting.table.id if sitting.table.seats else ""))
        )
    else:
        score_screen(sitting, phone_links)


def _follow_address(sitting: Sitting) -> None:
    """The address names the game and the screen, which is how a refresh or the Back button finds them."""
    visit = sitting.visit
    asked = {name: st.query_params.get(name, "") for name in ("game", "screen", "of")}
    if asked == visit.address:
        return
    visit.address = asked
    visit.screen = asked["screen"] if asked["screen"] in SCREENS else "score"
    visit.game = asked["of"] if asked["of"] in GAMES else visit.game
    sitting.look(Focus())
    if _TABLE_ID.fullmatch(asked["game"]):
        visit.table = asked["game"]
    elif not visit.table:
        sitting.new_table()


def _write_address(visit: Visit) -> None:
    address = {"game": visit.table, "screen": "" if visit.screen == "score" else visit.screen, "of": visit.game}
    if address != visit.address:
        visit.address = address
        st.query_params.from_dict(
            {name: value for name, value in (st.query_params.to_dict() | address).items() if value}
        )


def _navigation(visit: Visit) -> Html:
    tabs = [
        button("", go_to(screen), words, aria_current="page" if screen == visit.screen else None)
        for screen, words in SCREENS.items()
    ]
    return tag("nav", "", tag("h1", "", icon("fruit"), tag("span", "", "Tabletop scorer")), tabs)


def _messages(visit: Visit) -> Html:
    close = button("bare", dismiss(), icon("close"), aria_label="Dismiss")
    errors = tag(
        "div", "toast error", icon("warning"), tag("div", "", (tag("p", "", one) for one in visit.errors)), close
    )
    news = tag("div", "toast news" + " odd" * (visit.hushes % 2), " ".join(visit.news))
    return tag(
        "div",
        "toasts",
        tag("div", "", errors if visit.errors else None, role="alert"),
        tag("div", "", news if visit.news else None, role="status"),
    )
