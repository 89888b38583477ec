"""What a play teaches the deck: by itself once it is checked, or when the players accept it as it stands."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.play import lessons, seating
from scorer.play.actions import Action
from scorer.play.decks import knows
from scorer.play.photos import read_seats
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import FIX, Focus

FOREIGN = "foreign"  # the task of choosing a deck for cards that the one in `task_state` does not know


def has_something_to_learn(context: PageContext) -> bool:
    """Not before the player is back at the result, since more corrections may follow."""
    session = context.session
    busy = context.on_decks or session.view == FIX or context.focus.line
    return session.unlearned == session.play and not busy and not context.play.unfinished


def learn_once_checked(context: PageContext) -> None:
    """It takes a second or two, so the result is shown first and the browser then calls back."""
    if not has_something_to_learn(context):
        return
    context.session.unlearned, play = "", context.play
    if play.lesson_ids and not play.confirmed and is_own_edition(context, deck := deck_to_teach(context)):
        # As a part of the last entry, so that one Undo takes back that tap and what it taught.
        context.change(play, lambda now: now.amended(now.entries[-1].number, now.confirmation(deck.folder.name)))


def deck_to_teach(context: PageContext) -> Deck:
    """That which has learned from this play before, or else the one in use."""
    holders = lessons.decks_with(context.shelf, {seat.taught.lesson for seat in context.play.seats if seat.taught})
    return holders[0] if holders else context.shelf.current()


def is_own_edition(context: PageContext, deck: Deck) -> bool:
    """If not, the player is asked which deck the cards belong to."""
    play = context.play

    def is_foreign(one: Deck) -> bool:
        return lessons.is_foreign(play, one, partial(context.plays.photo, play))

    if not is_foreign(deck):
        return True
    others = (one for one in context.shelf.decks() if one.folder != deck.folder and knows(play.game, one))
    fitting = next((one.folder.name for one in others if not is_foreign(one)), None)
    context.set_focus(Focus(context.focus.seat, task=FOREIGN, task_state=(deck.folder.name, fitting)))
    return False


def read_again(context: PageContext) -> None:
    """With what the deck has learned since. A photo of which anything has been said keeps its reading."""
    play, deck, actions = context.play, context.shelf.current(), list[Action]()
    if not play.question or play.sample or not knows(play.game, deck):
        return
    for photo in {seat.photo for seat in play.seats if seat.reading}:
        olds = [seat for seat in play.seats if seat.photo == photo]
        if not any(seat.answers or seat.skipped for seat in olds):
            with suppress(InputError):  # the photo has gone, or shows more than the play has room for
                found = read_seats(context.plays.photo(play, olds[0]), deck, game=play.game, table=bool(olds[1:]))
                seated = seating.placed(play, [replace(seat, photo=photo) for seat in found.seats])
                if set(seated.replacing) == {seat.id for seat in olds} and len(seated.seats) == len(olds):
                    actions.append(seated)
    if actions:
        context.change(play, lambda now: context.entered(now, "reading the photos again", *actions))
