"""`scorer deck`"""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from scorer.api import open_deck
from scorer.cli.arguments import Commands, add_command, add_deck
from scorer.cli.output import complain, table
from scorer.errors import InputError
from scorer.files import write_atomically
from scorer.rules.words import counted

if TYPE_CHECKING:
    from scorer.deck import Shelf


def add_to(commands: Commands) -> None:
    details = "A deck is what has been learned about one copy of a game. Reading and teaching use the current one."
    parser = add_command(commands, "deck", _list, "list, share and tidy what has been learned", details)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    add_command(actions, "list", _list, "list your decks, with * at the current one")
    add_command(actions, "new", _new, "start an empty deck and make it current").add_argument("name", metavar="NAME")
    add_command(actions, "use", _use, "make a deck current").add_argument("name", metavar="NAME")
    rename = add_command(actions, "rename", _rename, "rename a deck")
    rename.add_argument("name", metavar="NAME")
    rename.add_argument("new_name", metavar="NEW_NAME")
    add_command(actions, "delete", _delete, "delete a deck for good").add_argument("name", metavar="NAME")
    add_deck(add_command(actions, "lessons", _lessons, "list a deck's lessons, oldest first"))
    forget = add_command(actions, "forget", _forget, "remove wrong lessons")
    forget.add_argument("numbers", nargs="+", type=int, metavar="NUMBER", help="as 'scorer deck lessons' lists it")
    switch = add_command(actions, "side-by-side", _side_by_side, "say whether plants join with no vines to mark")
    switch.add_argument("state", choices=["on", "off"])
    export = add_command(actions, "export", _export, "save a deck as one file, to share or keep")
    export.add_argument("file", type=Path, metavar="FILE", help="a new file, such as my-cards.zip")
    for action in (forget, switch, export):
        add_deck(action)
    bring = add_command(actions, "import", _import, "add an exported deck and make it current")
    bring.add_argument(
        "file", type=Path, metavar="FILE", help="the exported file, or the folder that it was unzipped into"
    )
    bring.add_argument("--name", help="call it this (default: the name it came with)")
    add_deck(bring, "unpack it into this new or empty folder instead")


def report_damage(folder: Path | None) -> None:
    """Tell of the deck's damaged files."""
    with suppress(InputError):  # a deck that cannot be opened has been reported already
        for notice in open_deck(folder).notices:
            complain(notice)


def _shelf() -> Shelf:
    from scorer.deck import Shelf

    return Shelf()


def _list(_: Namespace) -> None:
    shelf, rows = _shelf(), []
    for name, deck in zip(shelf.names(), shelf.decks(), strict=True):
        try:
            lessons = counted(len(deck.lessons()), "lesson")
        except InputError as error:
            complain(str(error))
            lessons = "unreadable"
        rows.append(("*" if deck.folder == shelf.current().folder else "", name, lessons, str(deck.folder)))
    print(table(rows))


def _new(options: Namespace) -> None:
    print(f"The current deck is now '{_shelf().start(options.name).name}'.")


def _use(options: Namespace) -> None:
    print(f"The current deck is now '{_shelf().choose(options.name).name}'.")


def _rename(options: Namespace) -> None:
    print(f"The deck is now called '{_shelf().rename(options.name, options.new_name).name}'.")


def _delete(options: Namespace) -> None:
    print(f"Deleted the deck '{options.name}'; the current deck is '{_shelf().delete(options.name)}'.")


def _lessons(options: Namespace) -> None:
    deck = open_deck(options.deck)
    rows = [
        (str(number), f"{lesson.taught.astimezone():%Y-%m-%d %H:%M}", lesson.game, lesson.title)
        for number, lesson in enumerate(deck.lessons(), 1)
    ]
    print(table(rows) or f"The deck '{deck.name}' has learned nothing yet.")
    report_damage(options.deck)


def _forget(options: Namespace) -> None:
    deck = open_deck(options.deck)
    lessons = dict(enumerate(deck.lessons(), 1))
    if missing := [number for number in options.numbers if number not in lessons]:
        raise InputError(f"The deck '{deck.name}' has no lesson {missing[0]}; see 'scorer deck lessons'.")
    for number in sorted(set(options.numbers)):
        deck.remove(lessons[number].id)
        print(f"Forgot {lessons[number].title}.")


def _side_by_side(options: Namespace) -> None:
    deck = open_deck(options.deck)
    deck.side_by_side = options.state == "on"
    print(f"Plants in '{deck.name}' now join {'by lying side by side' if deck.side_by_side else 'by their vines'}.")


def _export(options: Namespace) -> None:
    from scorer.deck import export_deck

    if options.file.exists():
        raise InputError(f"{options.file} already exists; choose another name or delete it first.")
    deck = open_deck(options.deck)
    write_atomically(options.file, export_deck(deck))
    print(f"Saved '{deck.name}', with {counted(len(deck.lessons()), 'lesson')}, as {options.file}.")
    report_damage(options.deck)


def _import(options: Namespace) -> None:
    from scorer.deck.archive import import_deck, read_export

    data, source = read_export(options.file), str(options.file)
    if options.deck:
        deck = import_deck(data, source, options.deck, lambda own: options.name or own)
    else:
        deck = _shelf().choose(_shelf().import_deck(data, source, options.name))
    where = f"into {options.deck}" if options.deck else "as the current deck"
    print(f"Imported '{deck.name}', with {counted(len(deck.lessons()), 'lesson')}, {where}.")
    report_damage(deck.folder)
