"""The end of a game: confirming it, which teaches a deck."""

from dataclasses import replace

from scorer.rules.words import counted
from scorer.ui.components.controls import contest, hint, minding_contest, row
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.state import lessons
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import Table
from scorer.ui.state.taps import tap

_DECK = "deck last taught"


@tap
def confirm(context: PageContext, deck_id: str, insist: bool = False) -> None:
    """Teach that deck each photo as corrected. A photo shows one edition, so any other deck forgets it."""
    deck = context.shelf.with_id(deck_id)
    context.session.kept[_DECK] = deck_id
    table, taught = context.table, {}
    ids = lessons.lesson_ids(table.filled)
    for seat in table.filled:
        if seat.number in ids and (picture := context.picture(seat)):
            with minding_contest(context):
                if context.game.teach(table, seat, replace(picture.photo, digest=ids[seat.number]), deck, insist):
                    taught[seat.edition] = replace(seat, lesson=ids[seat.number])

    def note(latest: Table) -> Table:
        seats = tuple(
            replace(seat, lesson=taught[seat.edition].lesson) if seat.edition in taught else seat
            for seat in latest.seats
        )
        unchanged = [seat.draft for seat in latest.seats] == [seat.draft for seat in table.seats]
        return replace(latest, seats=seats, confirmed=unchanged)

    context.change(note, undoable=False)
    others = lessons.forget(context.shelf, taught.values(), sparing=deck)
    context.session.notices += [
        *["Confirmed."] * context.table.confirmed,
        *[f"The deck '{deck.name}' has learned from {counted(len(taught), context.game.noun)}."] * bool(taught),
        *[f"It taught '{deck.name}' nothing new."]
        * bool(ids and not taught and not context.session.errors and not context.focus.confirming),
        *([f"This game is gone from {lessons.deck_names(others)}."] if others else []),
    ]


@tap
def new_game(context: PageContext) -> None:
    context.new_table(context.table.game)
    context.session.scroll_to("nav")


def closing(context: PageContext) -> Html:
    if not context.result.slots:
        return join()
    table, shelf = context.table, context.shelf
    taught = lessons.decks_taught(shelf, table.filled)
    deck = taught[0] if taught else shelf.current()
    again, saved = confirm(deck.folder.name), "Already saved in the history."
    done = tag("p", "settled", icon("tick"), "Confirmed")
    if not lessons.lesson_ids(table.filled):
        return join(row(done if table.confirmed else button("primary", again, icon("tick"), "Confirm")), hint(saved))
    names = shelf.labels()
    name = names.pop(deck.folder.name, "")
    others = [button("quiet", confirm(id), f"Teach '{one}' instead", data_busy="Learning") for id, one in names.items()]
    if table.confirmed:
        words = f"Teach '{name}'" + " again" * bool(taught)
        note = f"The deck '{name}' has learned this game." if taught else "No deck holds a picture of this game."
        return join(
            row(done),
            contest(context, confirm(context.session.kept.get(_DECK, deck.folder.name), True)),
            hint(note),
            row(button("quiet", again, words, data_busy="Learning"), others),
        )
    note = "The deck still holds this game as it was before." if taught else "Confirming makes the next reading better."
    words, cls = f"Confirm and teach '{name}'", "primary"
    if context.doubt.winner_open and context.result.slots[1:]:
        words, cls = f"Accept as it stands and teach '{name}'", ""
        note = "The winner is still open, and this names one anyway."
    return join(row(button(cls, again, icon("tick"), words, data_busy="Learning")), hint(saved, " ", note), row(others))
