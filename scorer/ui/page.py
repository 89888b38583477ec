"""The page: find out what the browser asks for, carry out what it sent, and draw the screen."""

import logging
import re
import sys
import threading
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import streamlit as st

from scorer.deck import Shelf
from scorer.games import GAMES
from scorer.history import History
from scorer.history.batch import Batch
from scorer.history.plays import Plays
from scorer.home import data_folder
from scorer.ui import preload, theme
from scorer.ui.components.controls import close, warnings
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.runtime import bridge
from scorer.ui.runtime.identity import phone_id
from scorer.ui.screens import big_screen
from scorer.ui.screens.decks import decks_screen
from scorer.ui.screens.history import history_screen
from scorer.ui.screens.phone import invitation
from scorer.ui.screens.player import player_screen
from scorer.ui.screens.score import score_screen
from scorer.ui.screens.start import IN_PROGRESS
from scorer.ui.state import activity
from scorer.ui.state.activity import IMPORTING
from scorer.ui.state.context import PageContext
from scorer.ui.state.learning import has_something_to_learn
from scorer.ui.state.session import REVEAL, Focus, Session
from scorer.ui.state.taps import apply_taps, tap

SCREENS = {"score": "Score", "history": "History", "decks": "Decks", "phone": "Phone", "show": "Big screen"}
_PLAY_ID = re.compile(r"[0-9a-f]{12}")
_SAVE_AGAIN = 3  # seconds between tries, while the disk refuses a game
_UNFORESEEN = "Something unforeseen went wrong and the terminal has the details; nothing was lost, so try another way."


def show(phone_links: Sequence[str] = ()) -> None:
    """One run of the page. `phone_links` are the addresses at which a phone can reach it."""
    st.set_page_config("Tabletop scorer", str(theme.FAVICON), "wide")
    taps = bridge.received_taps()
    if taps or "session" in st.session_state or "game" in st.query_params:  # all else may need a reader
        with IMPORTING:
            pass
    if "session" not in st.session_state:
        st.session_state["session"] = Session(phone=phone_id())
    session = st.session_state["session"]
    home = data_folder()
    context = PageContext(session, _history(home), Shelf(home))
    if not (taps and session.query):  # a quick tap can still carry the address that the last run has just left
        _follow_address(context)
    revision = activity.revision()
    body = join()
    try:
        with session.reporting_errors():
            apply_taps(context, taps)
        with session.reporting_errors():
            body = screen(context, phone_links)
    except Exception:
        logging.getLogger(__name__).exception("The page failed")
        session.errors.append(_UNFORESEEN)
    notices = warnings(filter(None, [context.history.trouble, *context.history.notices]))
    _write_address(session)
    bridge.show(
        [tag("header", "", _navigation(session), notices), tag("main", "", body), _messages(session)],
        acknowledged=session.last_tap,
        scroll_request=session.scroll_request,
        on_escape=close(),
        phone=session.phone,
        follow=_follow(context, revision),
    )


@tap
def go_to(context: PageContext, screen: str) -> None:
    if context.session.screen in ("score", "show"):
        context.session.game = context.game.name
    context.session.screen, context.session.person, context.session.view = screen, "", ""
    context.set_focus(Focus())


@tap
def dismiss(context: PageContext) -> None:
    """Any tap clears the messages, and this one does no more."""


@cache
def _history(home: Path) -> History:
    """One for all browsers, since it holds what the disk has refused."""
    history = History(home)
    history.prune(datetime.now(UTC) - IN_PROGRESS, sparing=Batch(history).ids)
    return history


def at_start() -> None:
    """The readers warm up, and then whatever a kill interrupted is finished."""

    def work() -> None:
        history = _history(data_folder())
        preload.warm_up(Plays(history, Shelf()).finish_teaching)
        while True:
            time.sleep(_SAVE_AGAIN)
            history.flush()

    threading.Thread(target=work, daemon=True).start()


def at_stop() -> None:
    (history := _history(data_folder())).flush()
    if history.trouble:
        print(f"The latest games are not saved. {history.trouble}", file=sys.stderr)


def screen(context: PageContext, phone_links: Sequence[str]) -> Html:
    name = context.session.screen
    if name == "history":
        return player_screen(context) if context.session.person else history_screen(context)
    if name == "decks":
        return decks_screen(context)
    if name == "show":
        big_screen.turn_to_latest(context)
        return big_screen.big_screen(context, invitation(phone_links))
    if name == "phone":
        return tag("div", "alone", invitation(phone_links, context.play.id if context.play.begun else ""))
    return score_screen(context, phone_links)


def _follow(context: PageContext, revision: int) -> bridge.Follow:
    """`revision` is that of all plays when this run began."""
    screen = context.session.screen
    wait = big_screen.seconds_left(context) if screen == "show" or context.session.view == REVEAL else None
    wait = 0 if has_something_to_learn(context) else wait
    return bridge.Follow(*(context.revision if screen in ("score", "decks") else ("", revision)), wait)


def _follow_address(context: PageContext) -> None:
    """The address names the game and the screen, which is how a refresh or the Back button finds them."""
    session = context.session
    asked = {name: st.query_params.get(name, "") for name in ("game", "screen", "of", "player")}
    if asked == session.query:
        return
    session.query = asked
    session.screen = asked["screen"] if asked["screen"] in SCREENS else "score"
    session.game = asked["of"] if asked["of"] in GAMES else session.game
    session.person, session.view = asked["player"], ""
    context.set_focus(Focus())
    if _PLAY_ID.fullmatch(asked["game"]):
        session.play = asked["game"]
    elif not session.play:
        context.open_play()


def _write_address(session: Session) -> None:
    address = {"game": session.play, "screen": "" if session.screen == "score" else session.screen, "of": session.game}
    address["player"] = session.person
    if address != session.query:
        st.query_params.from_dict(
            {name: value for name, value in (st.query_params.to_dict() | address).items() if value}
        )
        session.query = address  # last, since a tap that is sent again during a slow run ends the run at that write


def _navigation(session: Session) -> Html:
    tabs = [
        button(
            "laptop-only" if screen == "show" else "",
            go_to(screen),
            words,
            aria_current="page" if screen == session.screen else None,
        )
        for screen, words in SCREENS.items()
    ]
    return tag("nav", "", tag("h1", "", icon("fruit"), tag("span", "", "Tabletop scorer")), tabs)


def _messages(session: Session) -> Html:
    cross = button("bare", dismiss(), icon("close"), aria_label="Dismiss")
    errors = tag(
        "div", "toast error", icon("warning"), tag("div", "", (tag("p", "", one) for one in session.errors)), cross
    )
    notices = tag("div", "toast news" + (" odd" if session.times_cleared % 2 else ""), " ".join(session.notices))
    return tag(
        "div",
        "toasts",
        tag("div", "", errors if session.errors else None, role="alert"),
        tag("div", "", notices if session.notices else None, role="status"),
    )
