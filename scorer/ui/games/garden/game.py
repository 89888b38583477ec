"""Strawberry Sunset as the page presents it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from scorer.deck import Deck
from scorer.games import STRAWBERRY_SUNSET
from scorer.rules import GARDEN_GAME, Line, Sheet, garden_from_json, score_gardens
from scorer.ui.components.controls import seat_warnings
from scorer.ui.components.images import unread_photo
from scorer.ui.games.base import PageGame
from scorer.ui.games.garden import corners
from scorer.ui.games.garden.board import Board
from scorer.ui.games.garden.draft import BLANK, GardenDraft, with_override
from scorer.ui.games.garden.facts import from_facts, to_facts
from scorer.ui.games.garden.form import garden_form
from scorer.ui.games.garden.other_gardens import offers
from scorer.ui.games.garden.readings import draft_of, reading_of, starting_from, straightened
from scorer.ui.games.garden.review_order import review_order
from scorer.ui.games.garden.teaching import GardenTeaching
from scorer.ui.markup import Content, Html, join
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.result import PlayerSlot, Result, with_names
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.garden.result import GardenReading
from scorer.vision.photo.decode import Photo


class GardenGame(PageGame):
    definition = STRAWBERRY_SUNSET
    noun = "garden"
    pieces = "plot", "plots"
    tip = "One whole garden in each photo, from above, no glare."
    samples = "garden-*.jpg"
    teaching_flow = GardenTeaching()
    board_selector = ".editor .board"
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def read(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        readings = self.definition.read(photo, deck)
        return starting_from(replace(seat, readings=tuple(one.to_json() for one in readings)), 0)

    def blank(self) -> Document:
        return BLANK.to_json()

    def to_facts(self, draft: Document) -> Document:
        return to_facts(GardenDraft.from_json(draft))

    def from_facts(self, facts: Document) -> Document:
        return from_facts(facts).to_json()

    def score(self, table: Table) -> Result:
        slots = tuple(PlayerSlot(str(seat.number), seat.number, f"Gardener {seat.number}") for seat in table.filled)
        alone = {
            seat.number: _scored(json.dumps(seat.draft["position"]), table.rules) for seat in table.seats if seat.draft
        }
        sheet = Sheet(GARDEN_GAME, tuple(one.players[0] for one in alone.values()))
        return Result(with_names(sheet, slots, table.names), slots, {seat: one.warnings for seat, one in alone.items()})

    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        return with_override(GardenDraft.from_json(draft), line, points).to_json()

    def unsure(self, table: Table) -> int:
        return sum(len(seat.draft["unsure"]) for seat in table.seats if seat.draft)

    def next_unsure(self, table: Table) -> tuple[int, Any] | None:
        return next(iter(review_order(table)), None)

    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        index = seat.draft["reading"] if seat.draft else None
        return () if index is None else tuple(seat.readings[index].get("warnings", ()))

    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        picture = context.picture(seat)
        if picture and context.focus.task == corners.TASK:
            return corners.placing_view(context, seat, picture)
        board = Board(context, seat)
        return join(
            offers(context, seat),
            seat_warnings(seat, self.photo_warnings(seat)),
            unread_photo(picture) if picture and not board.reading else None,
            board.grid(line),
            board.tools(corners.corners_button(seat) if picture else None),
            seat_warnings(seat, context.result.warnings[seat.number]),
            garden_form(seat.number, board.draft) if context.session.form_open else None,
            board.dock(),
        )

    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        draft, picture = draft_of(seat), context.picture(seat)
        reading = reading_of(seat, draft)
        return picture_url(straightened(picture, reading, draft.view)) if picture and reading else None

    def teach(self, seat: Seat, photo: Photo, deck: Deck) -> bool:
        from scorer.vision.garden import pipeline

        draft = draft_of(seat)
        if draft.reading is None or not draft.garden.plots:
            return False
        as_read = GardenReading.from_json(seat.readings[draft.reading])
        pipeline.teach_garden(photo, draft.garden, as_read.grid, deck, as_read.garden)
        return True

    def recovery_button(self, context: PageContext, seat: Seat) -> Content:
        return corners.corners_button(seat, "primary")


@lru_cache(maxsize=64)
def _scored(position: str, rules: frozenset[str]) -> Sheet:
    """One garden alone. Kept, since a tap changes only one of them and a tangled path takes long to search."""
    garden = garden_from_json(json.loads(position))
    sheet = score_gardens([("", garden)], rules)
    return replace(sheet, warnings=tuple(one.removeprefix(": ") for one in sheet.warnings if garden.plots))


PAGE = GardenGame()
