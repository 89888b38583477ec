"""A question about a flower as it is put on the screen, in a game or while teaching."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, replace
from functools import partial
from typing import Any, cast

import numpy as np

from scorer.history.pictures import Picture
from scorer.play import Question
from scorer.play.dice import die_to_text
from scorer.questions.dandelions.answers import NEW_DICE, About, Corrected, corrected
from scorer.rules import Die
from scorer.rules.flower import DICE_PER_COLOUR
from scorer.rules.words import counted
from scorer.ui.components.contact_sheet import Choice, contact_sheet
from scorer.ui.components.controls import fix_seat, hint
from scorer.ui.components.questions import Asked, answer_button, spot
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.faces import card_name, face, paint, palette
from scorer.ui.games.dandelions.photo import still_photo
from scorer.ui.markup import Content, Html, Tap, icon, tag
from scorer.ui.state.context import PageContext
from scorer.vision.dandelions.result import SeenDie

_NO_PHOTO = "There is no photo, so look at the table."
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def sheet(context: PageContext, group: Sequence[Question]) -> Asked:
    """Doubtful dice, or all those of one colour that the deck has not met."""
    seat = context.log.seat(group[0].seat)
    flower, picture, colour = corrected(seat), context.picture(seat), cast(Die, group[0].likely[0]).colour

    def shown(question: Question) -> Content:
        return _die_spot(picture, flower.seen[cast(int, question.piece)], 34) if picture else None

    def choices(question: Question) -> list[Choice]:
        die = cast(Die, question.likely[0])
        others = (
            *(replace(die, value=pips) for pips in range(1, 7)),
            *(replace(die, colour=one) for one in palette(flower)),
        )
        dice = dict.fromkeys(cast(Die | None, one) for one in (*question.likely, *others, None))
        return [Choice(die_to_text(one), _label(one, die)) for one in dice]

    if not group[0].topic.startswith(NEW_DICE):
        return contact_sheet(context, group, "Dice", "Is each die what its label says?", shown, choices)
    rename = answer_button(actions.ask_name(seat.id, colour), None, f"They are not {colour}")
    claim = f"Is each die {colour}, with the pips on its label?"
    return contact_sheet(context, group, f"The {colour} dice", claim, shown, choices, rename)


def _label(die: Die | None, guess: Die) -> str:
    if die is None:
        return "No die"
    card = "" if die.garden == guess.garden else f" on {card_name(die.garden).lower()}"
    return f"{die.colour.capitalize()} {die.value}{card}"


def asked(context: PageContext, question: Question) -> Asked:
    seat, piece = context.log.seat(question.seat), question.piece
    flower, picture = corrected(seat), context.picture(seat)
    guess = astuple(question.likely[0]) if isinstance(question.likely[0], Die) else question.likely[0]
    answer = partial(actions.answer, seat.id, piece, question.about, context.focus.since, guess)
    if isinstance(piece, int):
        words = "Which die is this?" if piece in flower.dice else "Is this a die?"
        shown = _die_spot(picture, flower.seen[piece]) if picture else hint(_NO_PHOTO)
        return Asked("The flower", words, shown, _dice(question, piece, flower, answer))
    if question.about == About.VALUES:
        words = "Does each card have the right number?"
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
        mend = actions.begin(seat.id, actions.POINTING) if short and picture else fix_seat(seat.id)
        answers = [
            answer_button(answer(count), icon("tick"), "Yes"),
            answer_button(
                mend,
                icon("plus" if short else "bin"),
                "No",
                "add it; one may lie under another" if short else "let me fix it",
            ),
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
            f"on {card_name(die.garden).lower()}" if cards else "",
        )
        if isinstance(die, Die)
        else answer_button(answer(None), icon("close"), "No die")
        for die in likely
    ]
    adding = actions.propose(question.seat, seen.die.colour, seen.die.garden, seen.at)
    other = actions.pick(question.seat, number) if number in flower.dice else adding
    return [*buttons, answer_button(other, None, "Something else")]


def _die_spot(picture: Picture, seen: SeenDie, reach: int = 80) -> Html:
    """The die is 30 units wide. The usual `reach` from its middle leaves room to see the rim of its card."""
    view = -reach, -reach, 2 * reach, 2 * reach
    veil = tag("path", "veil", d="M-80 -80h160v160h-160zM-28 0a28 28 0 1 0 56 0a28 28 0 1 0 -56 0z")
    return spot(picture, 15 * _CORNERS, seen.at + seen.size / 2 * _CORNERS, view, veil)
