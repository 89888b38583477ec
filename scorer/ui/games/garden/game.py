"""Strawberry Sunset as the page presents it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from scorer.deck import Deck
from scorer.games import STRAWBERRY_SUNSET
from scorer.rules import GARDEN_GAME, Line, Sheet, garden_from_json, score_gardens
from scorer.ui.components.controls import hint, seat_warnings
from scorer.ui.components.images import unread_photo
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import PageGame, Stroke
from scorer.ui.games.garden import actions, corners, inference
from scorer.ui.games.garden.asking import plot_spot, words_and_answers
from scorer.ui.games.garden.board import Board
from scorer.ui.games.garden.decisions import Decision
from scorer.ui.games.garden.draft import BLANK, GardenDraft, with_override
from scorer.ui.games.garden.facts import from_facts, to_facts
from scorer.ui.games.garden.form import garden_form
from scorer.ui.games.garden.overlay import runs_of
from scorer.ui.games.garden.readings import draft_of, from_format_1, reading_of, starting_from, straightened
from scorer.ui.games.garden.retakes import same_garden
from scorer.ui.games.garden.teaching import GardenTeaching
from scorer.ui.markup import Content, Html, join
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.result import Doubt, PlayerSlot, Result, with_names
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.photo.decode import Photo

_SMALL_GARDEN = 0.08  # of its photo; one that covers less may have neighbours that the first look missed
_SHARED_LINES = {"path": "#8446f0", "plants": "#17703c"}  # with their colours


class GardenGame(PageGame):
    definition = STRAWBERRY_SUNSET
    noun = "garden"
    tip = "One whole garden in each photo, from above, no glare."
    samples = "garden-*.jpg"
    teaching_flow = GardenTeaching()
    board_selector = ".editor .board"
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def read(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        return _read(seat, photo, deck, table=False)

    def may_be_table(self, seat: Seat) -> bool:
        reading = reading_of(seat, draft_of(seat))
        if reading is None or seat.photo is None or len(seat.readings) > 1:
            return True
        covered = len(reading.garden.plots) * reading.grid.cell_size(reading.garden.plots).prod()
        return bool(covered < _SMALL_GARDEN * seat.photo.width * seat.photo.height)

    def read_table(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        return _read(seat, photo, deck, table=True)

    def split(self, seat: Seat) -> Sequence[Seat]:
        return [starting_from(replace(seat, readings=(reading,)), 0) for reading in seat.readings]

    def blank(self) -> Document:
        return BLANK.to_json()

    def to_facts(self, draft: Document) -> Document:
        return to_facts(GardenDraft.from_json(draft))

    def from_facts(self, facts: Document) -> Document:
        return from_facts(facts).to_json()

    def from_format_1(self, seat: Seat, first: Document) -> Document:
        return from_format_1(seat).to_json()

    def score(self, table: Table) -> Result:
        slots = tuple(PlayerSlot(str(seat.number), seat.number, f"Gardener {seat.number}") for seat in table.filled)
        alone = {
            seat.number: _scored(json.dumps(seat.draft["position"]), table.rules) for seat in table.seats if seat.draft
        }
        sheet = Sheet(GARDEN_GAME, tuple(one.players[0] for one in alone.values()))
        return Result(with_names(sheet, slots, table.names), slots, {seat: one.warnings for seat, one in alone.items()})

    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        return with_override(GardenDraft.from_json(draft), line, points).to_json()

    def inferred(self, before: Table, after: Table) -> Table:
        return inference.inferred(before, after)

    def doubt(self, table: Table) -> Doubt:
        return inference.doubt(table)

    def question(self, context: PageContext) -> Asked | None:
        table = context.table
        if not context.doubt.questions or (question := inference.assessment(table).question) is None:
            return None
        seat = table.filled[question.garden]
        likely = [Decision(question.cell, question.about, question.own, value) for value in question.likely[:2]]
        inference.foresee(table, seat, likely)
        board, picture, player = Board(context, seat), context.picture(seat), context.result.player(str(seat.number))
        answer = partial(actions.answer, seat.number, question.cell, question.about, question.own)
        words, answers = words_and_answers(context, question, board.draft.garden.plots.get(question.cell), answer)
        if picture and board.reading:
            spot = plot_spot(picture, board.reading.grid.quads([question.cell])[0], question, board.draft.turn)
        else:
            spot = hint(f"The photo is gone, so look at the table: {board.draft.view.place(question.cell).lower()}.")
        return Asked(
            seat,
            f"{player.name if player else 'This'}'s garden",
            words,
            spot,
            answers,
            board.still(marked=question.cell),
        )

    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        index = seat.draft["reading"] if seat.draft else None
        return () if index is None else tuple(seat.readings[index].get("warnings", ()))

    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        picture = context.picture(seat)
        if picture and context.focus.task == corners.TASK:
            return corners.placing_view(context, seat, picture)
        board = Board(context, seat)
        return join(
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

    def strokes_to_share(self, context: PageContext, seat: Seat) -> Sequence[Stroke]:
        view, player = draft_of(seat).view, context.result.player(str(seat.number))
        window = view.window

        def share(point: tuple[float, float]) -> tuple[float, float]:
            row, col = view.point(*point)  # the picture has one more cell all round
            return round((col - window.left + 1) / (window.cols + 2), 3), round(
                (row - window.top + 1) / (window.rows + 2), 3
            )

        return [
            (colour, list(map(share, run)))
            for name, colour in _SHARED_LINES.items()
            for item in (player.line(name).evidence if player else ())
            if not item.near_miss
            for run in runs_of(item, name == "plants")
        ]

    def portrait(self, context: PageContext, slot: PlayerSlot) -> Content:
        seat = context.table.seat(slot.seat)
        return Board(context, seat).still() if draft_of(seat).garden.plots else None

    def drawing(self, context: PageContext, seat: Seat, lines: Sequence[Line]) -> Content:
        return Board(context, seat).still(
            replace(lines[0], evidence=tuple(one for one in lines[0].evidence if not one.near_miss)) if lines else None
        )

    def is_empty(self, draft: Document) -> bool:
        return not (draft["position"]["plots"] or draft["position"].get("overrides"))

    def shows_the_same(self, one: Seat, other: Seat) -> bool:
        return same_garden(draft_of(one).garden, draft_of(other).garden)

    def retaken(self, old: Seat, new: Seat) -> Seat:
        draft = draft_of(new)
        garden = replace(draft.garden, overrides=draft_of(old).garden.overrides)
        return new.with_draft(replace(draft, garden=garden).to_json())

    def teach(self, table: Table, seat: Seat, photo: Photo, deck: Deck, insist: bool) -> bool:
        from scorer.vision.garden import pipeline

        draft = draft_of(seat)
        reading = reading_of(seat, draft)
        if reading is None or not draft.garden.plots:
            return False
        decided = inference.assessment(table).standings[table.filled.index(seat)].decided
        return pipeline.teach_garden(photo, draft.garden, reading.grid, deck, decided=decided, insist=insist)

    def recovery_button(self, context: PageContext, seat: Seat) -> Content:
        return corners.corners_button(seat)


def _read(seat: Seat, photo: Photo, deck: Deck, table: bool) -> Seat:
    from scorer.vision.garden import pipeline

    readings = pipeline.read(photo, deck, table=table)
    return starting_from(replace(seat, readings=tuple(one.to_json(with_beliefs=True) for one in readings)), 0)


@lru_cache(maxsize=64)
def _scored(position: str, rules: frozenset[str]) -> Sheet:
    """One garden alone. Kept, since a tap changes only one of them and a tangled path takes long to search."""
    garden = garden_from_json(json.loads(position))
    sheet = score_gardens([("", garden)], rules)
    return replace(sheet, warnings=tuple(one.removeprefix(": ") for one in sheet.warnings if garden.plots))


PAGE = GardenGame()
