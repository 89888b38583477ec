"""The decks screen: teaching cards, what has been learned, and the named decks."""

import re
from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scorer.deck import Deck, export_deck
from scorer.deck.format import MAX_NAME
from scorer.ui.controls import deletion, field, form, hint, row, select, warnings
from scorer.ui.intake import photo_uploader, uploads
from scorer.ui.markup import Html, join, tag
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.lessons import lesson_list, waiting_view
from scorer.ui.sitting import Sitting
from scorer.ui.taps import entry, tap
from scorer.ui.touch import surface
from scorer.ui.visit import Focus

_SUFFIX = ".zip"


@entry
def choose(sitting: Sitting, name: str) -> None:
    sitting.shelf.choose(name)
    sitting.look(Focus())


@entry
def create(sitting: Sitting, fields: Mapping[str, str]) -> None:
    _use(sitting, sitting.shelf.create(fields["name"]))


@entry
def rename(sitting: Sitting, typed: str, name: str) -> None:
    sitting.shelf.rename(name, typed)


@tap
def delete(sitting: Sitting, name: str) -> None:
    sitting.shelf.delete(name)
    sitting.visit.news.append(f"The deck '{name}' has been deleted.")


def take_decks(sitting: Sitting, bar: DeltaGenerator) -> None:
    for file in uploads(sitting.visit, "decks", bar):
        with sitting.visit.reporting():
            _use(sitting, sitting.shelf.import_deck(file.getvalue(), file.name))


def _use(sitting: Sitting, deck: Deck) -> None:
    sitting.shelf.choose(deck.name)
    sitting.look(Focus())
    sitting.visit.news.append(f"The deck '{deck.name}' is now in use.")


def decks_screen(sitting: Sitting) -> None:
    deck, names = sitting.shelf.current(), sitting.shelf.names()
    usable = False
    with sitting.visit.reporting():  # a deck from a newer version must not bar the way to the others
        usable = bool(deck.name)
    with st.container(key="columns"):
        with st.container(key="first"):
            game_chooser(sitting)
            chosen = deck.name if usable else deck.folder.name
            surface(
                "deck",
                row(select("Deck in use", {name: name for name in names}, chosen, choose()), cls="fields"),
                (warnings(deck.notices), sitting.game.course.settings(deck)) if usable else None,
                tag("h2", "", "Teach your cards"),
                hint(sitting.game.course.tip),
            )
            with st.container(key="more-photos"):
                photo_uploader(sitting.visit, "Add photos of the cards")
        with st.container(key="second"):
            if usable:
                surface(
                    "lessons", tag("div", "teaching", waiting_view(sitting)), tag("div", "", lesson_list(sitting, deck))
                )
        with st.container(key="third"):
            surface("shelf", _shelf(sitting, chosen))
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
                st.file_uploader("Import a deck", accept_multiple_files=True, key=f"decks-{sitting.visit.uploads}")


def _shelf(sitting: Sitting, name: str) -> Html:
    question = f"Delete '{name}' and all that it has learned, for both games?"
    return join(
        tag("h2", "", "Your decks"),
        row(
            field("Name of this deck", name, rename(name), maxlength=MAX_NAME),
            deletion(sitting, "deck", "Delete this deck", question, delete(name), cls="bare"),
            cls="fields",
        ),
        form(
            create(),
            "Create",
            field("Name of a new deck", "", name="name", maxlength=MAX_NAME, required=True, data_deck=name),
        ),
        hint("A deck is what has been learned about one edition. Export it, and others need teach nothing."),
    )
