"""Dandelions as the page presents it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from scorer.deck import Deck
from scorer.games import DANDELIONS
from scorer.rules import Die, Flower, Line, score_flower
from scorer.rules.flower import COLOURS, DICE_PER_COLOUR
from scorer.ui.components.controls import field, form_button, hint, row, seat_warnings, undo_button, zoom_button
from scorer.ui.components.questions import Asked
from scorer.ui.games.base import PageGame
from scorer.ui.games.dandelions import actions, asking, inference
from scorer.ui.games.dandelions.cards import card_by_card
from scorer.ui.games.dandelions.draft import FlowerDraft, draft_of, from_facts, to_facts, with_override
from scorer.ui.games.dandelions.faces import face
from scorer.ui.games.dandelions.form import flower_form
from scorer.ui.games.dandelions.panel import die_dock
from scorer.ui.games.dandelions.photo import flower_photo, still_photo
from scorer.ui.games.dandelions.teaching import DandelionsTeaching, numbering_button, teach_flower
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.result import Doubt, PlayerSlot, Result, with_names
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.photo.decode import Photo

_SAME_DICE = 0.8  # of the dice agree in colour, pips and card between two photos of one game; of two games, under half


class DandelionsGame(PageGame):
    definition = DANDELIONS
    noun = "flower"
    tip = "The whole flower in one photo, from above, no glare."
    samples = "dandelions-[0-9]*.jpg"
    teaching_flow = DandelionsTeaching()
    board_selector = ".editor .flower"
    stylesheet = Path(__file__).with_name("style.css")
    icons = Path(__file__).with_name("icons.svg")

    def read(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        from scorer.vision.dandelions import pipeline

        return seat.with_draft(FlowerDraft.of(pipeline.read(photo, deck)[0]).to_json())

    def blank(self) -> Document:
        return FlowerDraft().to_json()

    def to_facts(self, draft: Document) -> Document:
        return to_facts(FlowerDraft.from_json(draft))

    def from_facts(self, facts: Document) -> Document:
        return from_facts(facts).to_json()

    def score(self, table: Table) -> Result:
        seat = _seat(table)
        sheet = score_flower(draft_of(seat).flower, table.rules)
        slots = tuple(PlayerSlot(player.name, seat.number, player.name.capitalize()) for player in sheet.players)
        return Result(with_names(sheet, slots, table.names), slots, {seat.number: sheet.warnings if slots else ()})

    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        return with_override(FlowerDraft.from_json(draft), key, line, points).to_json()

    def doubt(self, table: Table) -> Doubt:
        return inference.doubt(_seat(table), table.rules)

    def question(self, context: PageContext) -> Asked | None:
        seat = _seat(context.table)
        found = inference.assessment(seat, context.table.rules)
        return asking.asked(context, seat, found, found.question) if found.question else None

    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        return inference.marked(seat, frozenset()).warnings

    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        draft, picture = inference.marked(seat, context.table.rules), context.picture(seat)
        photo = (
            join(
                flower_photo(context, seat.number, draft, picture, line),
                hint("Tap a die to change it, or an empty spot to add one. Hold to hide the marks."),
            )
            if picture
            else None
        )
        tools = row(
            undo_button(context),
            button("", actions.begin(seat.number, actions.POINTING), icon("plus"), "Add a die") if picture else None,
            zoom_button(context) if picture else None,
            form_button(context),
            numbering_button(seat, draft, "Number cards") if picture and draft.cards else None,
            cls="tools",
        )
        problems = seat_warnings(seat, context.result.warnings[seat.number])
        return join(
            seat_warnings(seat, draft.warnings),
            photo,
            tools,
            problems if picture else None,
            tag("div", "", flower_form(seat.number, draft) if context.session.form_open else None),
            card_by_card(context, seat.number, draft),
            None if picture else problems,  # where its coming and going moves nothing during entry by hand
            _colour_fields(seat, draft),
            die_dock(context, seat, draft),
        )

    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        picture = context.picture(seat)
        return picture_url(picture.jpeg) if picture else None

    def teach(self, table: Table, seat: Seat, photo: Photo, deck: Deck, insist: bool) -> bool:
        return teach_flower(seat, photo, deck, insist)

    def portrait(self, context: PageContext, slot: PlayerSlot) -> Content:
        return face(slot.key, 5), tag("small", "", slot.unnamed)

    def drawing(self, context: PageContext, seat: Seat, lines: Sequence[Line]) -> Content:
        picture = context.picture(seat)
        counted = {index for line in lines for item in line.evidence if not item.near_miss for index in item.dice}
        return still_photo(draft_of(seat), picture, counted) if picture else None

    def line_names(self, rules: frozenset[str]) -> Sequence[str]:
        return list(score_flower(Flower((Die(COLOURS[0], 1, None),)), rules).players[0].points)

    def is_empty(self, draft: Document) -> bool:
        return not draft["numbers"]

    def shows_the_same(self, one: Seat, other: Seat) -> bool:
        first, second = (Counter(draft_of(seat).flower.dice) for seat in (one, other))
        return (first & second).total() >= _SAME_DICE * max(first.total(), second.total(), DICE_PER_COLOUR)

    def retaken(self, old: Seat, new: Seat) -> Seat:
        return new.with_draft(replace(draft_of(new), overrides=draft_of(old).overrides).to_json())


def _colour_fields(seat: Seat, draft: FlowerDraft) -> Html:
    fields = [
        field(f"{colour.capitalize()} dice are", colour, actions.rename_colour(seat.number, colour), maxlength=40)
        for colour in draft.flower.colours
    ]
    return tag("div", "", row(fields, cls="fields"))


def _seat(table: Table) -> Seat:
    return next(iter(table.filled), Seat(1))


PAGE = DandelionsGame()
