"""Strawberry Sunset in a play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.play.model import Joined, Model
from scorer.play.seat import Seat
from scorer.questions.common import Answer, Assessment, Question
from scorer.questions.garden.answers import KIND, NO_PLOT, GardenEstimate, cell_of, choices
from scorer.questions.garden.game import assess, assess_cards
from scorer.rules import Garden, garden_to_json
from scorer.rules.documents import shown
from scorer.rules.garden import EDGES, STEPS
from scorer.rules.positions import MAX_PLOTS
from scorer.rules.words import listed
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.garden import pipeline
from scorer.vision.garden.classify.fusion import classify_plots
from scorer.vision.garden.learn.loading import load_gallery
from scorer.vision.garden.parameters import PARAMS
from scorer.vision.garden.result import GardenReading, LayoutReading
from scorer.vision.garden.views import plot_views
from scorer.vision.photo.decode import Photo

MISSED = "A plot may have been missed; compare the garden's outline with the photo and add any that is."
_PLAIN = 0.8  # probability that every kind is right
_SMALL_GARDEN = 0.08  # of its photo; one that covers less may have neighbours that the first look missed


class GardenModel(Model):
    has_grid = True

    def is_plain(self, reading: GardenReading) -> bool:
        return bool(reading.beliefs.kinds.max(1)[reading.beliefs.present > 0.5].prod() > _PLAIN)

    def read(
        self, photo: Photo, deck: Deck, table: bool, midgame: bool = False, **options: Any
    ) -> Sequence[GardenReading]:
        if midgame:  # two cards are a garden then, and show five plots or more
            search = replace(PARAMS.search, min_centres=5, min_plots_beside=5)
            options = {"params": replace(PARAMS, search=search)} | options
        return pipeline.read(photo, deck, table=table, **options)

    def may_be_table(self, readings: Sequence[GardenReading], photo: Photo) -> bool:
        return len(readings) != 1 or readings[0].area < _SMALL_GARDEN * prod(photo.pixels.shape[:2]) * photo.scale**2

    def fits(self, photo: Photo, reading: GardenReading | LayoutReading, deck: Deck, loosely: bool = False) -> bool:
        apart = isinstance(reading, LayoutReading)
        cells = list(reading.garden.plots if isinstance(reading, GardenReading) else reading.beliefs.cells)
        views = plot_views(Pyramid(photo.pixels), np.array(list(map(reading.quad, cells))) / photo.scale)
        gallery = load_gallery(deck, PARAMS)
        seen = classify_plots(views, cells, gallery, deck.side_by_side, PARAMS, apart)
        if seen.same_edition or not (loosely and gallery) or gallery.is_whole(PARAMS.edition):
            return seen.same_edition
        return gallery.likeness(seen.features) > PARAMS.edition.same_style

    def joined(self, seat: Seat, first: Photo, second: Photo, deck: Deck) -> Joined | None:
        assert seat.reading
        if not (found := pipeline.read_with(first, seat.reading, second, deck)):
            return None
        photo, grid, reading = found

        def moved(question: Question) -> Question:
            (row, col), about = cell_of(question), question.about
            down, right = STEPS[EDGES.index(about)] if about != KIND else (0, 0)
            cell, beyond = reading.grid.cells_at(grid.quads([(row, col), (row + down, col + right)]).mean(1))
            about = dict(zip(STEPS, EDGES, strict=True)).get((beyond[0] - cell[0], beyond[1] - cell[1]), about)
            return replace(question, piece=cell, about=about)

        back = seat.reading.grid.matrix @ np.linalg.inv(grid.matrix)
        return Joined(photo, reading, moved, lambda one: one.moved(back))

    def stages(self, photo: Photo, deck: Deck, table: bool, **options: Any) -> Mapping[str, Pixels]:
        return pipeline.stages(photo, deck, table=table, **options)

    def read_cards(self, photo: Photo, deck: Deck, **options: Any) -> LayoutReading:
        return pipeline.read_layout(photo, deck, **options)

    def reading_from_json(self, document: Mapping[str, Any]) -> GardenReading | LayoutReading:
        return (LayoutReading if "quads" in document else GardenReading).from_json(document)

    def agreeing(self, one: Garden, other: Garden) -> int:
        """The most plots that some turn and shift lays on plots of their own kind."""
        shifts = Counter(
            (turn, row - other_row, col - other_col)
            for turn in range(4)
            for (other_row, other_col), other_plot in other.turned(turn).plots.items()
            for (row, col), plot in one.plots.items()
            if plot.kind == other_plot.kind
        )
        return max(shifts.values(), default=0)

    def assess(self, seats: Sequence[Seat], rules: frozenset[str]) -> Assessment[GardenEstimate]:
        return assess(seats, rules)

    def assess_cards(self, seats: Sequence[Seat]) -> Assessment[GardenEstimate]:
        return assess_cards(seats)

    def check(self, seat: Seat, answer: Answer) -> None:
        question = answer.question
        if answer.value not in (allowed := choices(question)):
            raise InputError(f"{shown(answer.value)} is no answer to this question; give {listed(allowed, 'or')}.")
        if question.about == KIND and answer.value != NO_PLOT:
            kinds = {one.question.piece: one.value for one in (*seat.answers, answer) if one.question.about == KIND}
            read = seat.reading.beliefs.cells if seat.reading else ()
            if sum(kinds.get(cell) != NO_PLOT for cell in {*read, *kinds}) > max(MAX_PLOTS, len(read)):
                raise InputError(f"A garden holds at most {MAX_PLOTS} plots; remove one first.")

    def report(self, seat: Seat, estimate: GardenEstimate) -> dict[str, Any]:
        garden, reading = estimate.position, seat.reading
        assert reading
        document = replace(reading, garden=garden).to_json() if isinstance(reading, GardenReading) else {}
        document.pop("beliefs", None)
        document |= garden_to_json(garden)
        for entry in document["plots"]:
            cell = entry["row"], entry["col"]
            entry |= {"confidence": round(prod(estimate.parts.get(cell, ())), 3)}
            entry |= {"unsure": True} if cell in estimate.unsure else {}
        missed = [MISSED] if any(cell not in garden.plots for cell in estimate.unsure) else []
        return document | {"confidence": round(estimate.confidence, 3), "warnings": [*estimate.warnings, *missed]}

    def question_to_json(self, question: Question, estimate: GardenEstimate) -> dict[str, Any]:
        row, col = cell_of(question)
        return {"row": row, "col": col, "about": question.about} | ({"own": True} if question.own else {})

    def answer_from_text(self, question: Question, text: str, estimate: GardenEstimate) -> Answer:
        return Answer(question, text)

    def teach(
        self, photo: Photo, seat: Seat, estimate: GardenEstimate, deck: Deck, insist: bool, **options: Any
    ) -> bool:
        if seat.reading is None or not estimate.position.plots:
            return False
        garden, grid = estimate.position, seat.reading.grid
        return pipeline.teach_garden(
            photo, garden, grid, deck, estimate.decided, insist, estimate.sure, estimate.parts, **options
        )

    def teach_cards(
        self, photo: Photo, seat: Seat, estimate: GardenEstimate, deck: Deck, insist: bool, **options: Any
    ) -> None:
        if seat.reading is None or not (plots := estimate.position.plots):
            raise InputError(f"Every plot of {photo.name} is left out; give some a kind, or discard the photo.")
        pipeline.teach_layout(
            photo,
            seat.reading,
            plots,
            estimate.decided,
            estimate.parts,
            deck,
            estimate.sure,
            insist=insist,
            **options,
        )

    def teach_label(self, photo: Photo, label: Mapping[str, Any], deck: Deck) -> None:
        pipeline.teach(photo, label, deck)


MODEL = GardenModel()
