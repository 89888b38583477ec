"""How sure a flower's score is, and the question about the die that matters most."""

import numpy as np

from scorer.ui.components.controls import hint
from scorer.ui.components.questions import Asked, answer_button, spot
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.draft import draft_of
from scorer.ui.games.dandelions.faces import described, face
from scorer.ui.games.dandelions.review_order import impacts
from scorer.ui.markup import icon, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.result import Doubt
from scorer.ui.state.table import Seat


def doubt(seat: Seat, rules: frozenset[str]) -> Doubt:
    """A die too few or too many could be worth anything, so the winner is open until someone has checked."""
    draft = draft_of(seat)
    found = impacts(draft, rules)
    unchecked = set(draft.flower.problems()) - set(seat.dismissed) or any(card.unsure for card in draft.cards)
    lines = frozenset((draft.dice[number].die.colour, line) for number in found for line in ("sprout", "seed"))
    return Doubt(len(found), bool(unchecked) or any(winner for winner, _ in found.values()), lines)


def question(context: PageContext, seat: Seat) -> Asked | None:
    draft, picture = draft_of(seat), context.picture(seat)
    if (number := next(iter(impacts(draft, context.table.rules)), None)) is None:
        return None
    seen = draft.dice[number]
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    ring = tag("path", "veil", d="M-80 -80h160v160h-160zM-40 0a40 40 0 1 0 80 0a40 40 0 1 0 -80 0z")
    shown = (
        spot(picture, 20 * corners, seen.at + seen.size / 2 * corners, (-80, -80, 160, 160), ring)
        if picture
        else hint("The photo is gone.")
    )
    answers = [
        answer_button(actions.accept(seat.number, number), face(seen.die.colour, seen.die.value), "Yes"),
        answer_button(actions.pick(seat.number, number), None, "Something else"),
        answer_button(actions.remove(seat.number, number), icon("close"), "No die"),
    ]
    return Asked(seat, "The flower", f"{described(seen.die)}?", shown, answers)
