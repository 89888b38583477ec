"""A question about a flower as it is put on the screen, in a game or while teaching."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from scorer.rules import Die
from scorer.rules.flower import DICE_PER_COLOUR
from scorer.rules.words import counted
from scorer.ui.components.controls import close, hint
from scorer.ui.components.questions import Asked, answer_button, spot
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.draft import FlowerDraft, draft_of
from scorer.ui.games.dandelions.faces import card_name, face, paint
from scorer.ui.games.dandelions.photo import still_photo
from scorer.ui.markup import Content, Html, icon, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import Picture
from scorer.ui.state.table import Seat
from scorer.vision.dandelions.result import SeenDie

if TYPE_CHECKING:
    from scorer.questions.dandelions import Assessment, Doubt

_NO_PHOTO = "There is no photo, so look at the table."
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def asked(context: PageContext, seat: Seat, found: Assessment, doubt: Doubt) -> Asked:
    draft, picture, number = draft_of(seat), context.picture(seat), seat.number
    answers: Content
    if doubt.about in ("die", "faint"):
        seen = draft.reading.dice[doubt.index] if doubt.about == "die" else draft.faint[doubt.index]
        answers = _dice(number, draft, doubt, found.likely_dice.get(doubt) or (seen.die, None))
        words = "Which die is this?" if doubt.about == "die" else "Is this a die?"
        return Asked(seat, "The flower", words, _die_spot(picture, seen) if picture else hint(_NO_PHOTO), answers)
    ringed = [index for index, die in enumerate(draft.flower.dice) if die.colour == doubt.colour]
    if doubt.about == "values":
        words = "Are the cards numbered right?"
        answers = [
            answer_button(actions.vouch(number, "values", True), icon("tick"), "Yes"),
            answer_button(actions.begin(number, actions.NUMBERING), icon("numbers"), "No", "tap cards 1 and 2"),
        ]
    elif doubt.about == "name":
        words = "What colour are the ringed dice?"
        answers = [
            answer_button(
                actions.name_colour(number, doubt.colour, name),
                tag("i", "swatch", style=paint(name)),
                name.capitalize(),
            )
            for name in dict.fromkeys([*found.likely_names.get(doubt.colour, ()), *draft.palette])
        ]
    else:
        short = len(ringed) < DICE_PER_COLOUR
        dice = counted(len(ringed), "die", "dice")
        words = f"{doubt.colour.capitalize()} has {dice}, not {DICE_PER_COLOUR}. Is that right?"
        mend = actions.begin(number, actions.POINTING) if short and picture else close()
        answers = [
            answer_button(actions.vouch(number, "counts", doubt.colour), icon("tick"), "Yes"),
            answer_button(mend, icon("plus" if short else "bin"), "No", "add a die" if short else "let me correct it"),
        ]
    return Asked(
        seat, "The flower", words, still_photo(draft, picture, ringed) if picture else hint(_NO_PHOTO), answers
    )


def _dice(seat: int, draft: FlowerDraft, doubt: Doubt, likely: Sequence[Die | None]) -> list[Html]:
    """The card is named only where the answers differ in it."""
    which = list(draft.dice)[doubt.index] if doubt.about == "die" else doubt.index
    settle = actions.settle_die if doubt.about == "die" else actions.settle_faint
    cards = len({die.garden for die in likely if die}) > 1
    buttons = [
        answer_button(
            settle(seat, which, (die.colour, die.value, die.garden)),
            face(die.colour, die.value),
            f"{die.colour.capitalize()} {die.value}",
            f"on {card_name(die.garden).lower()}" * cards,
        )
        if die
        else answer_button(settle(seat, which, None), icon("close"), "No die")
        for die in likely[:3]
    ]
    seen = draft.dice[which] if doubt.about == "die" else draft.faint[which]
    other = (
        actions.pick(seat, which)
        if doubt.about == "die"
        else actions.propose(seat, seen.die.colour, seen.die.garden, seen.at)
    )
    return [*buttons, answer_button(other, None, "Something else")]


def _die_spot(picture: Picture, seen: SeenDie) -> Html:
    """The die is 30 units wide, which leaves room to see the rim of its card."""
    veil = tag("path", "veil", d="M-80 -80h160v160h-160zM-32 0a32 32 0 1 0 64 0a32 32 0 1 0 -64 0z")
    return spot(picture, 15 * _CORNERS, seen.at + seen.size / 2 * _CORNERS, (-80, -80, 160, 160), veil)
