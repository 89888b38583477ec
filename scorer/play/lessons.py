"""What a play has taught the decks, kept in step with its log."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from scorer.deck import Deck, Shelf
from scorer.errors import InputError
from scorer.play.actions import Action, Confirmed
from scorer.play.decks import fits, knows
from scorer.play.log import Log
from scorer.play.play import Play
from scorer.play.seat import Seat
from scorer.vision.photo.decode import Photo


@dataclass
class Learned:
    """What a change of a play did to the decks."""

    deck: Deck | None = None  # the one that was taught
    lessons: int = 0  # of the seats, those that held something new
    refusals: list[InputError] = field(default_factory=list)
    forgotten: list[Deck] = field(default_factory=list)  # the decks that lost a lesson
    kept: bool = False  # whether a lesson stayed because it could not be taught again


def keep_in_step(before: Play, after: Play, shelf: Shelf, photo_of: Callable[[Seat], Photo]) -> Learned:
    """Teach each lesson that only `after` stands for, and forget each that it no longer does.

    Where a confirmation is undone and its photo has gone, the lesson stays, since Redo could not bring it back.
    """
    old, learned = {seat.taught for seat in before.seats if seat.taught}, Learned()
    present, lessons = {seat.id for seat in after.seats}, {seat.taught.lesson for seat in after.seats if seat.taught}
    gone, moved = set(), set()
    for seat in before.seats:
        if seat.taught and seat.taught.lesson not in lessons:
            if seat.id in present and not _has_photo(seat, photo_of):
                learned.kept = True
            else:
                gone.add(seat.taught.lesson)
    for seat in after.seats:
        if (taught := seat.taught) is None or taught in old:
            continue
        if not _has_photo(seat, photo_of) and decks_with(shelf, [taught.lesson]):
            continue
        # As it was confirmed, which a lesson that Undo brings back may be long after.
        last = [entry.number for entry in after.entries].index(taught.entry)
        then = replace(after, entries=after.entries[: last + 1])
        try:
            learned.deck = deck = shelf.with_id(taught.deck) if taught.deck else shelf.current()
            photo, confirmed = replace(photo_of(seat), digest=taught.lesson), then.seat(seat.id)
            learned.lessons += then.model.teach(photo, confirmed, then.estimate(confirmed), deck, taught.insist)
            moved.add(taught.lesson)
        except InputError as error:
            learned.refusals.append(error)
    # A photo shows one edition, so any other deck forgets it.
    losers = [*forget(shelf, gone), *forget(shelf, moved, sparing=learned.deck)]
    learned.forgotten = list({deck.folder: deck for deck in losers}.values())
    return learned


def _has_photo(seat: Seat, photo_of: Callable[[Seat], Photo]) -> bool:
    with suppress(InputError):
        return photo_of(seat) is not None
    return False


def with_decks_named(play: Play, shelf: Shelf) -> Play:
    """A game of an earlier release does not say which deck it taught. That is whichever holds its lessons now."""

    def named(action: Action) -> Action:
        if isinstance(action, Confirmed) and not action.deck:
            holders = decks_with(shelf, [lesson for _, lesson in action.lessons])
            return replace(action, deck=holders[0].folder.name) if holders else action
        return action

    entries = tuple(replace(entry, actions=tuple(map(named, entry.actions))) for entry in play.entries)
    return play if entries == play.entries else replace(play, entries=entries)


def is_foreign(log: Log, deck: Deck, photo_of: Callable[[Seat], Photo]) -> bool:
    """Whether teaching the play, or the cards that were laid out, would mix two editions in the deck."""
    if not knows(log.game, deck):
        return False
    held = {lesson.id for lesson in deck.lessons()}
    new = [log.seat(id) for id, lesson in log.lesson_ids.items() if lesson not in held]
    for _, seats in groupby((seat for seat in new if seat.reading), lambda seat: seat.photo):
        with suppress(InputError):  # a photo that has gone teaches nothing
            if not fits(log.game, photo_of((shown := list(seats))[0]), shown, deck, loosely=True):
                return True
    return False


def decks_with(shelf: Shelf, lessons: Collection[str]) -> list[Deck]:
    """The decks that now hold any of these lessons, and so a picture of the play."""
    found = []
    for deck in shelf.decks() if lessons else ():
        with suppress(InputError):  # a deck from a newer version
            if any(lesson.id in lessons for lesson in deck.lessons()):
                found.append(deck)
    return found


def forget(shelf: Shelf, lessons: Iterable[str], *, sparing: Deck | None = None) -> list[Deck]:
    """Take the lessons out of the decks, and return the decks that held any."""
    ids = set(lessons)
    decks = [deck for deck in decks_with(shelf, ids) if not sparing or deck.folder != sparing.folder]
    for deck in decks:
        for id in ids:
            deck.remove(id)
    return decks
