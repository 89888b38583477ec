"""A question about a flower as it is put on the screen, in a game or while teaching."""

from collections.abc import Callable
from dataclasses import astuple
from functools import partial
from typing import Any

import numpy as np

from scorer.history.pictures import Picture
from scorer.play import Question
from scorer.questions.dandelions.answers import About, Corrected, corrected
from scorer.rules import Die
from scorer.rules.flower import DICE_PER_COLOUR
from scorer.rules.words import counted
from scorer.ui.components.controls import close, hint
from scorer.ui.components.questions import Asked, answer_button, spot
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.faces import card_name, face, paint, palette
from scorer.ui.games.dandelions.photo import still_photo
from scorer.ui.markup import Html, Tap, icon, tag
from scorer.ui.state.context import PageContext
from scorer.vision.dandelions.result import SeenDie

_NO_PHOTO = "There is no photo, so look at the table."
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def asked(context: PageContext, question: Question) -> Asked:
    seat, piece = context.log.seat(question.seat), question.piece
    flower, picture = corrected(seat), context.picture(seat)
    answer = partial(actions.answer, seat.id, piece, question.about, context.focus.since)
    if isinstance(piece, int):
        words = "Which die is this?" if piece in flower.dice else "Is this a die?"
        shown = _die_spot(picture, flower.seen[piece]) if picture else hint(_NO_PHOTO)
        return Asked("The flower", words, shown, _dice(question, piece, flower, answer))
    if question.about == About.VALUES:
        words = "Are the cards numbered right?"
        answers = [
            answer_button(answer(tuple(card.value for card in flower.cards)), icon("tick"), "Yes"),
            answer_button(actions.begin(seat.id, actions.NUMBERING), icon("numbers"), "No", "tap cards 1 and 2"),
        ]
    elif question.about == About.NAME:
        words = "What colour are the ringed dice?"
        answers = [
            answer_button(answer(name), tag("i", "swatch", style=paint(name)), name.capitalize())
            for name in dict.fromkeys([*map(str, question.likely), *palette(flower)])
        ]
    else:
        short = (count := flower.count(str(piece))) < DICE_PER_COLOUR
        words = f"{str(piece).capitalize()} has {counted(count, 'die', 'dice')}, not {DICE_PER_COLOUR}. Is that right?"
        mend = actions.begin(seat.id, actions.POINTING) if short and picture else close()
        answers = [
            answer_button(answer(count), icon("tick"), "Yes"),
            answer_button(mend, icon("plus" if short else "bin"), "No", "add a die" if short else "let me correct it"),
        ]
    ringed = [index for index, die in enumerate(flower.flower.dice) if die.colour == piece]
    return Asked("The flower", words, still_photo(flower, picture, ringed) if picture else hint(_NO_PHOTO), answers)


def _dice(question: Question, number: int, flower: Corrected, answer: Callable[[Any], Tap]) -> list[Html]:
    """The card is named only where the answers differ in it."""
    seen, likely = flower.seen[number], question.likely[:3]
    cards = len({die.garden for die in likely if isinstance(die, Die)}) > 1
    buttons = [
        answer_button(
            answer(astuple(die)),
            face(die.colour, die.value),
            f"{die.colour.capitalize()} {die.value}",
            f"on {card_name(die.garden).lower()}" * cards,
        )
        if isinstance(die, Die)
        else answer_button(answer(None), icon("close"), "No die")
        for die in likely
    ]
    adding = actions.propose(question.seat, seen.die.colour, seen.die.garden, seen.at)
    other = actions.pick(question.seat, number) if number in flower.dice else adding
    return [*buttons, answer_button(other, None, "Something else")]


def _die_spot(picture: Picture, seen: SeenDie) -> Html:
    """The die is 30 units wide, which leaves room to see the rim of its card."""
    veil = tag("path", "veil", d="M-80 -80h160v160h-160zM-32 0a32 32 0 1 0 64 0a32 32 0 1 0 -64 0z")
    return spot(picture, 15 * _CORNERS, seen.at + seen.size / 2 * _CORNERS, (-80, -80, 160, 160), veil)
