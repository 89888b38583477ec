"""From what a person taps or a program types about a flower to the actions that it amounts to."""

import re
from dataclasses import replace
from urllib.parse import quote, unquote

import numpy as np

from scorer.errors import InputError
from scorer.play.actions import Action, Counted, Named, Noted
from scorer.play.log import Log
from scorer.play.seat import Seat
from scorer.questions.common import Answer, Question
from scorer.questions.dandelions.answers import FACTS, About, Corrected, corrected
from scorer.rules.documents import plain, shown
from scorer.rules.flower import CARD_VALUES, Die
from scorer.rules.positions import MAX_COLOUR_LENGTH, MAX_DICE
from scorer.vision.dandelions.cards.shapes import bearings, depths
from scorer.vision.dandelions.result import Point, SeenCard

_REACH = 0.08  # of a card's extent beyond its outline; fingers are blunt
_DIE = re.compile(r"(.+) ([1-6]) ([12358]|none)")
_WANTED: dict[str, str] = {
    About.DIE: "the die's colour, pips and card, as in 'green 4 8', or 'none'",
    About.VALUES: "the value of each card, in the order of 'gardens', as in '1 2 3 5 8'",
    About.COUNT: "'yes', a missing die as in 'green 4 8', or 'remove' and a die's id",
}


def check(seat: Seat, answer: Answer) -> None:
    question, now = answer.question, corrected(seat)
    if question.about in FACTS and question.piece not in now.dice:
        raise InputError("That die has just been removed on another phone; add it again.")
    if question.about == About.DIE and answer.value and question.piece not in now.dice and len(now.dice) >= MAX_DICE:
        raise InputError(f"The table holds at most {MAX_DICE} dice; remove one first.")


def colour_name(typed: str) -> str:
    if not 0 < len(name := plain(typed)) <= MAX_COLOUR_LENGTH:
        raise InputError(f"A colour's name must have 1 to {MAX_COLOUR_LENGTH} characters; type another.")
    return name


def added(log: Log, seat: str, die: Die, at: tuple[float, ...] = ()) -> Answer:
    """Its number comes from the log, so that no other die ever has it, whatever is undone."""
    return Answer(Question(seat, -log.clock, About.DIE, at=at), die)


def renaming(log: Log, answer: Answer) -> list[Action]:
    """What follows from naming a colour: own counts go with their dice, as does a player whose old name is unused."""
    old, new, table = str(answer.question.piece), str(answer.value), log.table
    names = corrected(log.seat(answer.question.seat)).renaming(old, new)
    counts = [(colour, line, points) for colour in names for line, points in table.counts.get(colour, {}).items()]
    moved, kept = new not in names and old in table.names, new if new in table.names else old
    return [
        *(Counted(colour, line, None) for colour, line, _ in counts),
        *(Counted(names[colour], line, points) for colour, line, points in counts),
        *([Named(old, ""), Named(new, table.names[kept], kept in table.guessed)] if moved else []),
        *([Noted("starter", new)] if new not in names and table.notes.get("starter") == old else []),
    ]


def card_at(cards: tuple[SeenCard, ...], point: Point) -> SeenCard | None:
    """The card under `point`, or just beside it."""
    outlined = [card for card in cards if len(card.outline) > 2]
    if not outlined:
        return None
    inside = depths(tuple(np.array(card.outline) for card in outlined), np.array([point]))[0]
    nearest = outlined[inside.argmax()]
    return nearest if inside.max() > -_REACH * np.ptp(nearest.outline, axis=0).mean() else None


def numbering(seat: str, cards: tuple[SeenCard, ...], one: Point, two: Point) -> Answer:
    """The values of all the cards, from taps on cards 1 and 2."""
    first, second = card_at(cards, one), card_at(cards, two)
    if first is None or second is None or len(cards) != len(CARD_VALUES):
        raise InputError("That tap is on no card; tap card 1, then card 2.")
    places = np.argsort(np.argsort(bearings(np.array([card.at for card in cards])))).tolist()
    start = places[cards.index(first)]
    step = (places[cards.index(second)] - start) % 5
    if step not in (1, 4):
        raise InputError("Cards 1 and 2 lie side by side; tap card 1, then its neighbour card 2.")
    return Answer(
        Question(seat, None, About.VALUES), tuple(CARD_VALUES[(place - start) * step % 5] for place in places)
    )


def die_to_text(die: Die | None) -> str:
    """One word, whatever the colour is called."""
    return f"{quote(die.colour, safe='')}:{die.value}:{die.garden or 'none'}" if die else "none"


def answer_from_text(question: Question, text: str, now: Corrected) -> Answer:
    words = text.replace(",", " ").replace(":", " ").split()
    facts = _DIE.fullmatch(" ".join(words))
    die = facts and Die(colour_name(unquote(facts[1])), int(facts[2]), None if facts[3] == "none" else int(facts[3]))
    if question.about == About.NAME:
        return Answer(question, colour_name(text))
    if question.about == About.VALUES and sorted(words) == list(map(str, CARD_VALUES)):
        return Answer(question, tuple(map(int, words)))
    if question.about == About.DIE and (die or words == ["none"]):
        return Answer(question, die)
    if question.about == About.COUNT:
        ids = {str(number): number for number in now.dice}
        if words == ["yes"]:
            return Answer(question, now.count(str(question.piece)))
        if die:
            return Answer(replace(question, piece=max(now.seen) + 1, about=About.DIE), die)
        if len(words) == 2 and words[0] == "remove" and words[1] in ids:
            return Answer(replace(question, piece=ids[words[1]], about=About.DIE), None)
    raise InputError(f"{shown(text)} is no answer to this question; give {_WANTED[question.about]}.")
