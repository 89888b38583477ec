"""The decks screen: teaching cards, what has been learned, and the named decks."""

import re
from collections.abc import Mapping

import streamlit as st

from scorer.deck import Deck, export_deck
from scorer.deck.format import MAX_NAME
from scorer.ui.components.controls import delete_button, field, form, hint, row, select, warnings
from scorer.ui.components.photo_input import new_files
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Html, join, tag
from scorer.ui.runtime.bridge import surface
from scorer.ui.runtime.uploaders import DECKS, ProgressBar, deck_uploader, photo_uploader
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.lessons import lesson_list, waiting_view
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input

_SUFFIX = ".zip"


@tap_with_input
def choose(context: PageContext, name: str) -> None:
    context.shelf.choose(name)
    context.set_focus(Focus())


@tap_with_input
def create(context: PageContext, fields: Mapping[str, str]) -> None:
    _use(context, context.shelf.create(fields["name"]))


@tap_with_input
def rename(context: PageContext, typed: str, name: str) -> None:
    context.shelf.rename(name, typed)


@tap
def delete(context: PageContext, name: str) -> None:
    context.shelf.delete(name)
    context.session.notices.append(f"The deck '{name}' has been deleted.")


def take_decks(context: PageContext, bar: ProgressBar) -> None:
    for file in new_files(context.session, DECKS, bar):
        with context.session.reporting_errors():
            _use(context, context.shelf.import_deck(file.getvalue(), file.name))


def _use(context: PageContext, deck: Deck) -> None:
    context.shelf.choose(deck.name)
    context.set_focus(Focus())
    context.session.notices.append(f"The deck '{deck.name}' is now in use.")


def decks_screen(context: PageContext) -> None:
    deck, names = context.shelf.current(), context.shelf.names()
    usable = False
    with context.session.reporting_errors():  # a deck from a newer version must not bar the way to the others
        usable = bool(deck.name)
    with st.container(key="columns"):
        with st.container(key="first"):
            game_chooser(context)
            chosen = deck.name if usable else deck.folder.name
            surface(
                "deck",
                row(select("Deck in use", {name: name for name in names}, chosen, choose()), cls="fields"),
                (warnings(deck.notices), page_game(context).teaching_flow.settings(deck)) if usable else None,
                tag("h2", "", "Teach your cards"),
                hint(context.game.teaching_flow.tip),
            )
            with st.container(key="more-photos"):
                photo_uploader("Add photos of the cards", context.session.uploader_generation)
        with st.container(key="second"):
            if usable:
                surface(
                    "lessons", tag("div", "teaching", waiting_view(context)), tag("div", "", lesson_list(context, deck))
                )
        with st.container(key="third"):
            surface("shelf", _shelf(context, chosen))
            if usable:
                file_name = (re.sub(r"\W+", "-", deck.name).strip("-") or "deck") + _SUFFIX
                st.download_button(
                    "Export this deck",
                    lambda: export_deck(deck),
                    file_name,
                    "application/zip",
                    on_click="ignore",
                    width="stretch",
                )
            with st.container(key="deck-file"):
                deck_uploader("Import a deck", context.session.uploader_generation)


def _shelf(context: PageContext, name: str) -> Html:
    question = f"Delete '{name}' and all that it has learned, for both games?"
    return join(
        tag("h2", "", "Your decks"),
        row(
            field("Name of this deck", name, rename(name), maxlength=MAX_NAME),
            delete_button(context, "deck", "Delete this deck", question, delete(name), cls="bare"),
            cls="fields",
        ),
        form(
            create(),
            "Create",
            field("Name of a new deck", "", name="name", maxlength=MAX_NAME, required=True, data_deck=name),
        ),
        hint("A deck is what has been learned about one edition. Export it, and others need teach nothing."),
    )
