"""The decks screen: teaching cards, what has been learned, and the named decks."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

import streamlit as st

from scorer.deck import Deck, export_deck
from scorer.deck.archive import repacked
from scorer.deck.format import MAX_NAME, SETTINGS
from scorer.errors import InputError
from scorer.ui.components.controls import delete_button, field, form, hint, row, select, warnings
from scorer.ui.components.photo_input import new_files
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Html, join, tag
from scorer.ui.runtime.bridge import surface
from scorer.ui.runtime.uploaders import DECKS, ProgressBar, deck_uploader, files_in, photo_uploader
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.lessons import lesson_list, waiting_view
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input

_SUFFIX = ".zip"


@tap_with_input
def choose(context: PageContext, id: str) -> None:
    context.shelf.choose(context.shelf.with_id(id))
    context.set_focus(Focus())


@tap_with_input
def create(context: PageContext, fields: Mapping[str, str]) -> None:
    _now_in_use(context, context.shelf.start(fields["name"]))


@tap_with_input
def rename(context: PageContext, typed: str, id: str) -> None:
    context.shelf.rename(context.shelf.with_id(id), typed)


@tap
def delete(context: PageContext, id: str) -> None:
    deck = context.shelf.with_id(id)
    name, in_use = context.shelf.labels()[id], context.shelf.delete(deck)
    context.set_focus(Focus())
    context.session.notices.append(f"The deck '{name}' has been deleted, and '{in_use}' is now in use.")


def take_decks(context: PageContext, bar: ProgressBar) -> None:
    """Each file is a deck, unless together they are the content of an unzipped one."""
    by_name = {PurePosixPath(file.name).name: file for file in files_in(DECKS, context.session.uploader_generation)}
    for file in new_files(context.session, DECKS, bar):
        with context.session.reporting_errors():
            if SETTINGS not in by_name:
                _import(context, file.getvalue(), file.name)
            elif len(by_name) == 1:
                raise InputError(f"{SETTINGS} is only part of a deck; drop its whole folder here, or a zip of that.")
            elif file is by_name[SETTINGS]:
                _import(context, repacked({name: one.getvalue() for name, one in by_name.items()}), "That folder")


def _import(context: PageContext, data: bytes, name: str) -> None:
    _now_in_use(context, context.shelf.choose(context.shelf.import_deck(data, name)))


def _now_in_use(context: PageContext, deck: Deck) -> None:
    context.set_focus(Focus())
    context.session.notices.append(f"The deck '{deck.name}' is now in use.")


def decks_screen(context: PageContext) -> None:
    deck, labels = context.shelf.current(), context.shelf.labels()
    id = deck.folder.name
    usable = False
    with context.session.reporting_errors():  # a deck from a newer version must not bar the way to the others
        usable = bool(deck.name)
    with st.container(key="columns"):
        with st.container(key="first"):
            game_chooser(context)
            surface(
                "deck",
                row(select("Deck in use", labels, id, choose()), cls="fields"),
                (warnings(deck.notices), page_game(context).teaching_flow.settings(deck)) if usable else None,
                tag("h2", "", "Teach your cards"),
                hint(context.game.teaching_flow.tip),
            )
            with st.container(key="more-photos"):
                photo_uploader("Add photos of the cards", context.session.uploader_generation)
        with st.container(key="second"):
            if usable:
                surface(
                    "lessons",
                    tag("div", "teaching", waiting_view(context, deck)),
                    tag("div", "", lesson_list(context, deck)),
                )
        with st.container(key="third"):
            surface("shelf", _shelf(context, id, labels[id]))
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


def _shelf(context: PageContext, id: str, name: str) -> Html:
    question = f"Delete '{name}' and all that it has learned, for both games?"
    return join(
        tag("h2", "", "Your decks"),
        row(
            field("Name of this deck", name, rename(id), maxlength=MAX_NAME),
            delete_button(context, "deck", "Delete this deck", question, delete(id), cls="bare"),
            cls="fields",
        ),
        form(
            create(),
            "Create",
            field("Name of a new deck", "", name="name", maxlength=MAX_NAME, required=True, data_deck=name),
        ),
        hint("A deck is what has been learned about one edition. Export it, and others need teach nothing."),
    )
