"""The next step from a result: add a photo, check, name the players, or go on to the next game."""

import hashlib
from collections.abc import Callable, Iterator

from scorer.deck import Deck
from scorer.history.saved import from_record
from scorer.play import Play, Unfinished
from scorer.play.actions import Noted, Purpose
from scorer.play.log import NOBODY
from scorer.play.rematch import following, same_names
from scorer.play.seating import has_room
from scorer.rules.words import counted
from scorer.ui.components.controls import ask_name, contest, dock, fix_seat, hint, main_button, row, upload_button
from scorer.ui.components.photo_input import photo_buttons, take_photos
from scorer.ui.components.questions import begin
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.screens import pad
from scorer.ui.screens.players import agree, unnamed
from scorer.ui.state.context import PageContext
from scorer.ui.state.learning import FOREIGN, deck_to_teach, is_own_edition, read_again
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap

NEW_DECK = "Other cards"
_ACCEPTING = Unfinished.OPEN, Unfinished.UNSURE, Unfinished.INCOMPLETE, Unfinished.ALONE

Step = Callable[[str], Html]  # takes the class of its button


@tap
def accept(context: PageContext) -> None:
    """The players vouch for the game as it stands. It then counts, and teaches the deck."""
    if not context.play.can_confirm or is_own_edition(context, deck_to_teach(context)):
        _confirm(context, deck_to_teach(context))


@tap
def teach(context: PageContext, deck: str, insist: bool = False) -> None:
    _confirm(context, context.shelf.with_id(deck), insist)


@tap
def teach_other(context: PageContext, deck: str | None) -> None:
    """That deck or else a new one, which is then in use."""
    if context.focus.task == FOREIGN and context.play.can_confirm:
        shelf = context.shelf
        _confirm(context, shelf.choose(shelf.with_id(deck)) if deck else shelf.start(shelf.free_name(NEW_DECK)))


def _confirm(context: PageContext, deck: Deck, insist: bool = False) -> None:
    context.set_focus(Focus(context.focus.seat))
    learned = context.change(
        context.play,
        lambda play: context.entered(play, "accepting the game", play.confirmation(deck.folder.name, insist)),
    )
    if learned.lessons:
        what = counted(learned.lessons, context.game.noun)
        context.session.notices.append(f"The deck '{deck.name}' has learned from {what}.")


@tap
def new_game(context: PageContext) -> None:
    context.open_play(game=context.game.name)
    context.session.scroll_to("nav")


@tap
def pad_rematch(context: PageContext, after: str) -> None:
    if after == context.session.play:
        last, session = context.play, context.session
        # The same id, if the tap comes again after a restart.
        id = hashlib.sha256(f"{after} {session.phone} {session.last_tap}".encode()).hexdigest()[:12]
        context.open_play(id, last.game.name)
        pad.begin(context, len(last.places), *following(last))


@tap
def open_next(context: PageContext, id: str) -> None:
    open_sorted(context, id)


def open_sorted(context: PageContext, id: str | None) -> None:
    """A game of an evening's photos, with the names of the one before it and what the deck learned there."""
    context.open_play(id)
    context.session.scroll_to("nav")
    read_again(context)
    play = context.play
    if not play.table.names and (record := context.history.load(play.table.notes.get("after", ""))):
        last = from_record(record, Play)
        party = following(last) if len(last.places) == len(play.places) else []
        context.change(play, lambda now: now.after(*party, *same_names(last, now.after(*party)), by=NOBODY))
    if any(seat.answers for seat in play.seats):
        context.session.unlearned = play.id


@tap
def set_midgame(context: PageContext, on: bool) -> None:
    words = "saying that the game is not over" if on else "saying that the game is over"
    context.do(words, Noted("purpose", Purpose.STANDING if on else ""))


def start_button() -> Html:
    return button("", new_game(), icon("home"), "Start")


def next_steps(context: PageContext) -> Html:
    """The first is the main button. The others are ways round it, for those who need one."""
    first, *others = [*_steps_to_a_result(context), *_steps_after(context)] or [lambda _: join()]
    contested = (contest(context, teach(seat.taught.deck, True)) for seat in context.play.seats if seat.taught)
    return join(
        main_button(first("primary")),
        row((step("quiet") for step in others), cls="others"),
        tag("div", "contested", next(contested, None)),
    )


def step_before_result(context: PageContext) -> Html | None:
    return next((step("primary") for step in _steps_to_a_result(context)), None)


def _button(tap: Tap, words: str, busy: str | None = None) -> Step:
    return lambda cls: button(cls, tap, words, data_busy=busy)


def _camera(aim: Tap, words: str) -> Step:
    return lambda cls: photo_buttons(words, aim) if cls == "primary" else upload_button(cls, "camera", aim, words)


def _adding(context: PageContext, words: str) -> Step:
    return _camera(take_photos("score", context.game.name, None, "", True), words)


def _steps_to_a_result(context: PageContext) -> Iterator[Step]:
    play = context.play
    if play.awaited:
        name, count = play.awaited[0], len(play.party)
        whose = f"{name}'s" if name else "the next"
        yield _adding(context, f"Now {whose} {play.game.noun}, {count - len(play.awaited) + 1} of {count}")
    elif _is_first_of_several(play):
        yield _adding(context, f"Add the next {play.game.noun}")
    if play.unfinished == Unfinished.INCOMPLETE and play.seems_midgame:
        yield _button(set_midgame(True), "The game is not over yet")
    if play.question:
        yield _button(begin(), "Check the score")
    if play.unfinished == Unfinished.EMPTY and play.seats:
        empty = min(play.seats, key=lambda seat: play.game.size(play.estimate(seat).position))
        yield _button(fix_seat(empty.id), f"Fill in the {play.game.noun}")


def _is_first_of_several(play: Play) -> bool:
    return bool(
        play.game.player
        and len(play.seats) == 1
        and play.seats[0].photo
        and not (play.sample or play.confirmed or "next" in play.table.notes)
    )


def _steps_after(context: PageContext) -> Iterator[Step]:
    play = context.play
    if play.unfinished in _ACCEPTING and not play.sample:
        yield _button(accept(), "Finish with one player" if len(play.places) == 1 else "Accept as it stands", "Saving")
    later = play.table.notes.get("next", "")
    later = later if later and context.history.load(later) else ""
    if play.sample:
        yield _button(new_game(), "Score a game of your own")
    elif play.purpose:
        yield _button(new_game(), "Back to the game")
        yield _button(set_midgame(False), "That was the end; keep it")
    elif not play.unfinished:
        nameless = unnamed(play)
        if nameless and play.table.guessed.issuperset(nameless):
            yield _button(agree(), "The names are right")
        elif nameless:
            yield _button(ask_name(nameless[0]), "Name the players")
        if play.table.pad:
            yield _button(pad_rematch(play.id), "Next game")
        elif not later:
            yield _camera(take_photos("score", context.game.name, None, play.id), "Next game")
    if later:
        yield _button(open_next(later), "Next game of that evening", "Opening")
    if play.seats and has_room(play) and not (play.sample or play.awaited or _is_first_of_several(play)):
        yield _adding(context, f"Add a {play.game.noun}")


def edition_dock(context: PageContext) -> Content:
    if context.focus.task != FOREIGN:
        return None
    (deck, fitting), names = context.focus.task_state, context.shelf.labels()
    answers = [("", teach(deck), "They are the same cards"), ("", teach_other(None), "Start a new deck for them")]
    if fitting in names:
        answers.insert(0, ("primary", teach_other(fitting), f"Teach '{names[fitting]}', which knows them"))
    return dock(
        context,
        "Another edition?",
        hint(f"These do not look like the cards that '{names.get(deck, 'the deck')}' has learned."),
        (row(button(cls, answer, words, data_busy="Learning")) for cls, answer, words in answers),
        undoable=False,
    )
