"""Strawberry Sunset as the page presents it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scorer.deck import Deck
from scorer.games import STRAWBERRY_SUNSET
from scorer.rules import GARDEN_GAME, Line, Sheet, garden_from_json, score_gardens
from scorer.ui.controls import warnings
from scorer.ui.game import Entrant, PageGame, Result, under_names
from scorer.ui.garden import corners
from scorer.ui.garden.board import Board
from scorer.ui.garden.course import GardenCourse
from scorer.ui.garden.doubts import ranked_doubts
from scorer.ui.garden.draft import BLANK, GardenDraft, with_override
from scorer.ui.garden.form import garden_form
from scorer.ui.garden.neighbours import offers
from scorer.ui.garden.readings import draft_of, reading_of, starting_from, straightened
from scorer.ui.markup import Content, Html, join
from scorer.ui.pictures import address
from scorer.ui.sitting import Sitting
from scorer.ui.table import Document, Seat, Table
from scorer.vision.garden import pipeline
from scorer.vision.garden.result import GardenReading
from scorer.vision.photo.decode import Photo


class GardenGame(PageGame):
    facts = STRAWBERRY_SUNSET
    noun = "garden"
    pieces = "plot", "plots"
    tip = "One whole garden in each photo, from above, no glare."
    samples = "garden-*.jpg"
    course = GardenCourse()

    def read(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        return starting_from(replace(seat, readings=tuple(one.to_json() for one in pipeline.read(photo, deck))), 0)

    def blank(self) -> Document:
        return BLANK.to_json()

    def score(self, table: Table) -> Result:
        entrants = tuple(Entrant(str(seat.number), seat.number, f"Gardener {seat.number}") for seat in table.filled)
        alone = {
            seat.number: _scored(json.dumps(seat.draft["position"]), table.rules) for seat in table.seats if seat.draft
        }
        sheet = Sheet(GARDEN_GAME, tuple(one.players[0] for one in alone.values()))
        return Result(
            under_names(sheet, entrants, table.names), entrants, {seat: one.warnings for seat, one in alone.items()}
        )

    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        return with_override(GardenDraft.from_json(draft), line, points).to_json()

    def unsure(self, table: Table) -> int:
        return sum(len(seat.draft["unsure"]) for seat in table.seats if seat.draft)

    def next_doubt(self, table: Table) -> tuple[int, Any] | None:
        return next(iter(ranked_doubts(table)), None)

    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        index = seat.draft["reading"] if seat.draft else None
        return () if index is None else tuple(seat.readings[index].get("warnings", ()))

    def editor(self, sitting: Sitting, seat: Seat, line: Line | None) -> Html:
        picture = sitting.picture(seat)
        if picture and sitting.focus.task == corners.TASK:
            return corners.placing_view(sitting, seat, picture)
        board = Board(sitting, seat)
        return join(
            offers(sitting, seat),
            board.grid(line),
            board.tools(corners.corners_button(seat) if picture else None),
            warnings(sitting.result.warnings[seat.number]),
            garden_form(seat.number, board.draft) if sitting.visit.form else None,
            board.dock(),
        )

    def portrait(self, sitting: Sitting, seat: Seat) -> str | None:
        draft, picture = draft_of(seat), sitting.picture(seat)
        reading = reading_of(seat, draft)
        return address(straightened(picture, reading, draft.window)) if picture and reading else None

    def teach(self, seat: Seat, photo: Photo, deck: Deck) -> bool:
        draft = draft_of(seat)
        if draft.reading is None or not draft.garden.plots:
            return False
        as_read = GardenReading.from_json(seat.readings[draft.reading])
        pipeline.teach_garden(photo, draft.garden.turned(-draft.turn), as_read.grid, deck, as_read.garden)
        return True

    def rescue(self, sitting: Sitting, seat: Seat) -> Content:
        return corners.corners_button(seat, "primary")


@lru_cache(maxsize=64)
def _scored(position: str, rules: frozenset[str]) -> Sheet:
    """One garden alone. Kept, since a tap changes only one of them and a tangled path takes long to search."""
    garden = garden_from_json(json.loads(position))
    sheet = score_gardens([("", garden)], rules)
    return replace(sheet, warnings=tuple(one.removeprefix(": ") for one in sheet.warnings if garden.plots))


PAGE = GardenGame()
