"""What follows from the readings and from all that was decided, in every garden of the game."""

from __future__ import annotations

import json
import threading
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

from scorer.rules import Garden
from scorer.ui.games.garden.decisions import Decision, Decisions
from scorer.ui.games.garden.draft import with_decisions
from scorer.ui.games.garden.readings import draft_of, reading_of
from scorer.ui.games.garden.window import Window
from scorer.ui.state.memo import Memo
from scorer.ui.state.result import Doubt
from scorer.ui.state.table import Seat, Table
from scorer.vision.garden.result import GardenReading

if TYPE_CHECKING:
    from scorer.questions.garden import Answer, Assessment

SURE_LINE = 0.97  # probability; a less likely line of an unsure garden is marked on the sheet
_FORESEE_AFTER = 0.25  # seconds, by which the question has been sent

_assessments: Memo[Assessment] = Memo(32)


def assessment(table: Table) -> Assessment:
    """Its gardens are the table's filled seats, in order."""
    return _assessments.get(_inputs(table), lambda: _assessed(table))


def inferred(before: Table, after: Table) -> Table:
    """`after` with each garden that was read as it now stands."""
    if _inputs(before) == _inputs(after) or not _any_read(after):
        return after
    standings = dict(zip((seat.number for seat in after.filled), assessment(after).standings, strict=True))

    def standing(seat: Seat) -> Seat:
        if (draft := draft_of(seat)).reading is None:
            return seat
        plots, unsure = standings[seat.number].garden.plots, frozenset(standings[seat.number].unsure)
        window = Window.around([*draft.window.ends, *plots, *unsure])
        return seat.with_draft(
            replace(draft, garden=Garden(plots, draft.garden.overrides), unsure=unsure, window=window).to_json()
        )

    return replace(after, seats=tuple(map(standing, after.seats)))


def doubt(table: Table) -> Doubt:
    if not _any_read(table):
        return Doubt()
    found = assessment(table)
    lines = frozenset(
        (str(seat.number), line)
        for seat, standing in zip(table.filled, found.standings, strict=True)
        if not standing.sure
        for line, chance in standing.lines.items()
        if chance < SURE_LINE or chance == min(standing.lines.values())
    )
    return Doubt(found.questions_left, not found.winner_sure, lines)


def foresee(table: Table, seat: Seat, answers: Iterable[Decision]) -> None:
    """Work out where each of the answers would lead, while the player is still looking at the question."""

    def work() -> None:
        for answer in answers:
            assessment(table.with_seat(seat.with_draft(with_decisions(draft_of(seat), answer).to_json())))

    timer = threading.Timer(_FORESEE_AFTER, work)
    timer.daemon = True
    timer.start()


def as_answers(photos: Iterable[Decisions]) -> list[Answer]:
    from scorer.questions.garden import Answer, Question

    return [
        Answer(Question(index, one.cell, one.about, one.own), one.value)
        for index, decisions in enumerate(photos)
        for one in decisions
    ]


def _any_read(table: Table) -> bool:
    return any(seat.draft["reading"] is not None for seat in table.seats if seat.draft)


def _inputs(table: Table) -> Hashable:
    def own(seat: Seat) -> str:
        draft = seat.draft or {}
        position = draft["position"] if draft["reading"] is None else draft["position"].get("overrides")
        return json.dumps([seat.edition, position, draft.get("decisions")])

    return table.id, table.rules, tuple(map(own, table.filled))


def _assessed(table: Table) -> Assessment:
    from scorer.questions.garden import assess

    drafts = [draft_of(seat) for seat in table.filled]
    gardens: list[GardenReading | Garden] = [
        replace(reading, garden=Garden(reading.garden.plots, draft.garden.overrides))
        if (reading := reading_of(seat, draft))
        else draft.garden
        for seat, draft in zip(table.filled, drafts, strict=True)
    ]
    return assess(gardens, as_answers(draft.decisions for draft in drafts), table.rules)
