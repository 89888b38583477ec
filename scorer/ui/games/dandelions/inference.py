"""How sure a flower's score is, given its draft."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import TYPE_CHECKING

from scorer.ui.games.dandelions.draft import FlowerDraft, draft_of
from scorer.ui.state.memo import Memo
from scorer.ui.state.result import Doubt
from scorer.ui.state.table import Document, Seat
from scorer.vision.dandelions.result import UNSURE_VALUES

if TYPE_CHECKING:
    from scorer.questions.dandelions import Assessment

SURE_LINE = 0.97  # probability; a less likely line of an unsure flower is marked on the sheet

_assessments: Memo[Assessment] = Memo(32)


def assessment(seat: Seat, rules: frozenset[str]) -> Assessment:
    def assessed() -> Assessment:
        from scorer.questions.dandelions import Decided, assess

        draft = draft_of(seat)
        return assess(draft.reading, Decided.from_json(draft.vouched), rules, draft.overrides)

    return _assessments.get((json.dumps(seat.draft), rules), assessed)


def marked(seat: Seat, rules: frozenset[str]) -> FlowerDraft:
    """For drawing: only what is asked about is unsure, and what a question says is no warning as well."""
    draft = draft_of(seat)
    reading = assessment(seat, rules).applied_to(draft.reading)
    warnings = tuple(one for one in draft.warnings if one in reading.warnings and one != UNSURE_VALUES)
    return replace(draft.showing(reading), warnings=warnings)


def label(seat: Seat) -> Document | None:
    """What teaching takes: the cards, and the dice that are on the photo. None while the cards' values are unsure."""
    reading = assessment(seat, frozenset()).applied_to(draft_of(seat).reading, spread=True)
    if not reading.cards or any(card.unsure for card in reading.cards):
        return None
    return replace(reading, dice=tuple(seen for seen in reading.dice if seen.size)).to_json()


def doubt(seat: Seat, rules: frozenset[str]) -> Doubt:
    found = assessment(seat, rules)
    chances = {(colour, line): chance for colour, lines in found.lines.items() for line, chance in lines.items()}
    lowest = min(chances.values(), default=1)
    lines = frozenset(
        key for key, chance in chances.items() if not found.sure and (chance < SURE_LINE or chance == lowest)
    )
    return Doubt(len(found.doubts), not found.winner_sure, lines)
