"""What each tap on a flower passes on."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scorer.errors import InputError
from scorer.play import Answer, Question, dice
from scorer.questions.common import Piece
from scorer.questions.dandelions.answers import About, Corrected, corrected
from scorer.rules import Die
from scorer.ui.components.questions import reply
from scorer.ui.games.dandelions.faces import described, die_size, short_colour
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, Focus
from scorer.ui.state.taps import tap, tap_with_input
from scorer.vision.dandelions.result import Point

POINTING = "pointing"  # the next tap on the photo adds a die, however near another it lies
NUMBERING = "numbering"
REACH = 22  # screen pixels from a die's middle within which a tap means that die


@dataclass(frozen=True)
class NewDie:
    """A die that is added once its pips are chosen."""

    colour: str
    garden: int | None
    at: Point | None = None


def _flower(context: PageContext, seat: str) -> Corrected:
    return corrected(context.log.seat(seat))


@tap
def pick(context: PageContext, seat: str, number: int) -> None:
    context.fix(Focus(seat, number))


@tap
def ask_name(context: PageContext, seat: str, colour: str) -> None:
    question = Question(seat, colour, About.NAME, likely=(colour,))
    context.set_focus(Focus(seat, task=ASKING, group=(question,), since=context.log.clock))


@tap
def begin(context: PageContext, seat: str, task: str) -> None:
    context.fix(Focus(seat, task=task))
    context.session.scroll_to(".flower")


@tap_with_input
def touch(context: PageContext, where: Sequence[float], seat: str) -> None:
    """A tap on the photo: x, y, and the photo's pixels in one of the screen's."""
    x, y, zoom = where
    at, flower, task = (round(x, 1), round(y, 1)), _flower(context, seat), context.focus.task
    if task == NUMBERING:
        return _number(context, seat, flower, at)
    reach = max(REACH * zoom, 0.7 * die_size(flower, 0))
    distances = {number: math.dist(seen.at, at) for number, seen in flower.dice.items() if seen.size}
    nearest = min(distances, key=distances.__getitem__, default=None)
    if task != POINTING and nearest is not None and distances[nearest] <= reach:
        return context.set_focus(Focus(seat, nearest))
    card = dice.card_at(flower.cards, at)
    return context.set_focus(Focus(seat, task_state=NewDie(short_colour(flower), card.value if card else None, at)))


def _number(context: PageContext, seat: str, flower: Corrected, at: Point) -> None:
    first: Point | None = context.focus.task_state
    if dice.card_at(flower.cards, at) is None:
        raise InputError(f"That tap is on no card; tap card {2 if first else 1}.")
    context.set_focus(Focus(seat, task=NUMBERING, task_state=None if first else at))
    if first:
        context.answer("numbering the cards", dice.numbering(seat, flower.cards, first, at))
        context.set_focus(Focus(seat))


@tap
def propose(context: PageContext, seat: str, colour: str, garden: int | None, at: Point | None) -> None:
    context.fix(Focus(seat, task_state=NewDie(colour, garden, at)))


@tap
def resume(context: PageContext, seat: str, colour: str, garden: int | None, at: Point | None) -> None:
    """The panel as it was drawn, if a restart has closed it."""
    if not isinstance(context.focus.task_state, NewDie):
        context.fix(Focus(seat, task_state=NewDie(colour, garden, at)))


@tap
def revise(context: PageContext, fact: str, value: Any) -> None:
    context.focus.task_state = replace(context.focus.task_state, **{fact: value})


@tap
def add(context: PageContext, seat: str, value: int) -> None:
    """By hand the panel stays as it is, so that each further die is one tap."""
    new, photo = context.focus.task_state, context.log.seat(seat).photo
    at = (*new.at, die_size(_flower(context, seat), photo.width / 25)) if new.at and photo else ()
    _add(context, seat, Die(new.colour, value, new.garden), at)
    if at:
        context.set_focus(Focus(seat, list(_flower(context, seat).dice)[-1]))


def _add(context: PageContext, seat: str, die: Die, at: tuple[float, ...] = ()) -> None:
    words = f"adding {described(die).lower()}"
    context.change(context.log, lambda log: context.entered(log, words, dice.added(log, seat, die, at)))


def _set_fact(context: PageContext, seat: str, number: int, fact: str, value: Any) -> None:
    words = {"value": "pips", "garden": "card"}.get(fact, fact)
    context.answer(f"setting a die's {words} to {value or 'none'}", Answer(Question(seat, number, fact), value))


@tap
def set_fact(context: PageContext, seat: str, number: int, fact: str, value: object) -> None:
    _set_fact(context, seat, number, fact, value)


@tap_with_input
def choose_fact(context: PageContext, chosen: str, seat: str, number: int, fact: str) -> None:
    _set_fact(context, seat, number, fact, chosen if fact == "colour" else int(chosen) or None)


@tap
def accept(context: PageContext, seat: str, number: int) -> None:
    if (seen := _flower(context, seat).dice.get(number)) and seen.beliefs:
        context.answer(f"accepting {described(seen.die).lower()}", Answer(Question(seat, number, About.DIE), seen.die))
    context.set_focus(Focus(seat))


@tap
def remove(context: PageContext, seat: str, number: int) -> None:
    if seen := _flower(context, seat).dice.get(number):
        context.answer(f"removing {described(seen.die).lower()}", Answer(Question(seat, number, About.DIE), None))
    context.set_focus(Focus(seat))


@tap
def answer(context: PageContext, seat: str, piece: Piece, about: str, since: int, guess: Any, value: Any) -> None:
    guess, value = (Die(*one) if about == About.DIE and one else one for one in (guess, value))
    said = Answer(Question(seat, piece, about, likely=(guess,)), value)
    words = (
        described(said.value).lower()
        if isinstance(said.value, Die)
        else {About.NAME: value, About.DIE: "no die"}.get(About(about), "yes")
    )
    besides = dice.renaming(context.log, said) if about == About.NAME else ()
    reply(context, since, f"the answer '{words}'", [said], *besides)


@tap_with_input
def add_typed(context: PageContext, fields: Mapping[str, str], seat: str) -> None:
    _add(
        context,
        seat,
        die := Die(dice.colour_name(fields["colour"]), int(fields["value"]), int(fields["garden"]) or None),
    )
    context.session.notices.append(f"Added: {described(die).lower()}.")


@tap_with_input
def number_typed(context: PageContext, fields: Mapping[str, str], seat: str) -> None:
    cards = _flower(context, seat).cards
    middles = {str(card.value): card.at for card in cards}
    context.answer("numbering the cards", dice.numbering(seat, cards, middles[fields["one"]], middles[fields["two"]]))


@tap_with_input
def rename_colour(context: PageContext, typed: str, seat: str, old: str) -> None:
    said = Answer(Question(seat, old, About.NAME), new := dice.colour_name(typed))
    context.do(f"calling the {old} dice {new}", *dice.renaming(context.log, said), said)
    swapped = old != new and _flower(context, seat).count(old)
    context.session.notices.append(
        f"The {old} and {new} dice have swapped names." if swapped else f"Those dice are now {new}."
    )
