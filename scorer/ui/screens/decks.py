"""The decks screen: teaching cards, what has been learned, and the named decks."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from scorer.deck import Deck, export_deck
from scorer.deck.archive import repacked
from scorer.deck.format import MAX_NAME, SETTINGS
from scorer.errors import InputError
from scorer.ui.components.controls import (
    columns,
    delete_button,
    download_link,
    field,
    form,
    hint,
    row,
    select,
    upload_button,
    warnings,
)
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Html, join, tag
from scorer.ui.runtime import uploads
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.lessons import lesson_list, teaching_steps, waiting_view
from scorer.ui.state.context import PageContext
from scorer.ui.state.learning import read_again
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


@tap_with_input
def take_decks(context: PageContext, ids: Sequence[str]) -> None:
    """Each file is a deck, unless together they are the content of an unzipped one."""
    files = [uploads.take(id) for id in ids]
    by_name = {PurePosixPath(name).name: data for name, data in files}
    if list(by_name) == [SETTINGS]:
        raise InputError(f"{SETTINGS} is only part of a deck; drop its whole folder here, or a zip of that.")
    for name, data in [("That folder", repacked(by_name))] if SETTINGS in by_name else files:
        with context.session.reporting_errors():
            _import(context, data, name)


def _import(context: PageContext, data: bytes, name: str) -> None:
    _now_in_use(context, context.shelf.choose(context.shelf.import_deck(data, name)))
    read_again(context)


def _now_in_use(context: PageContext, deck: Deck) -> None:
    context.set_focus(Focus())
    context.session.notices.append(f"The deck '{deck.name}' is now in use.")


def deck_file_button() -> Html:
    return upload_button("", "file", take_decks(), "Use a friend's deck file")


def decks_screen(context: PageContext) -> Html:
    deck, labels = context.shelf.current(), context.shelf.labels()
    id = deck.folder.name
    usable = False
    with context.session.reporting_errors():  # a deck from a newer version must not bar the way to the others
        usable = bool(deck.name)
    flow = game_page(context).teaching
    file_name = (re.sub(r"\W+", "-", labels[id]).strip("-") or "deck") + _SUFFIX
    export = download_link("Export this deck", file_name, "application/zip", lambda: export_deck(deck))
    return columns(
        [
            game_chooser(context),
            row(select("Deck in use", labels, id, choose()), cls="fields") if len(labels) > 1 else None,
            warnings(deck.notices) if usable else None,
            tag("h2", "", "Teach it your cards"),
            (teaching_steps(context, deck), flow.settings(deck)) if usable else None,
            None if usable and context.teaching.seats else row(deck_file_button()),
        ],
        [tag("div", "teaching", waiting_view(context)), lesson_list(context, deck)] if usable else None,
        [_shelf(context, id, labels[id]), row(export) if usable else None],
    )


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
            field("Name of a new deck", "", name="name", maxlength=MAX_NAME, required=True),
        ),
        hint("A deck is what has been learned about one edition. Give a friend its file, and they need teach nothing."),
    )
