"""Dandelions as the page presents it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scorer.deck import Deck
from scorer.games import DANDELIONS
from scorer.rules import Line, score_flower
from scorer.ui.components.controls import field, form_button, hint, row, seat_warnings, undo_button, zoom_button
from scorer.ui.games.base import PageGame
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.cards import card_by_card
from scorer.ui.games.dandelions.draft import FlowerDraft, draft_of, from_facts, to_facts, with_override
from scorer.ui.games.dandelions.form import flower_form
from scorer.ui.games.dandelions.panel import die_dock
from scorer.ui.games.dandelions.photo import flower_photo
from scorer.ui.games.dandelions.review_order import review_order
from scorer.ui.games.dandelions.teaching import DandelionsTeaching, numbering_button
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.result import PlayerSlot, Result, with_names
from scorer.ui.state.table import Document, Seat, Table
from scorer.vision.photo.decode import Photo


class DandelionsGame(PageGame):
    definition = DANDELIONS
    noun = "flower"
    pieces = "die", "dice"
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

    def unsure(self, table: Table) -> int:
        return sum(seen.unsure for seen in draft_of(_seat(table)).dice.values())

    def next_unsure(self, table: Table) -> tuple[int, Any] | None:
        seat = _seat(table)
        return next(((seat.number, number) for number in review_order(draft_of(seat), table.rules)), None)

    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        return draft_of(seat).warnings

    def priority_button(self, table: Table) -> Content:
        seat = _seat(table)
        draft = draft_of(seat)
        return numbering_button(seat, draft) if any(card.unsure for card in draft.cards) else None

    def editor(self, context: PageContext, seat: Seat, line: Line | None) -> Html:
        draft, picture = draft_of(seat), context.picture(seat)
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
            die_dock(context, seat, draft),
        )

    def picture_to_share(self, context: PageContext, seat: Seat) -> str | None:
        picture = context.picture(seat)
        return picture_url(picture.jpeg) if picture else None

    def teach(self, seat: Seat, photo: Photo, deck: Deck) -> bool:
        from scorer.vision.dandelions import pipeline

        draft = draft_of(seat)
        if draft.cards:
            pipeline.teach(photo, draft.label(), deck)
        return bool(draft.cards)

    def name_fields(self, slot: PlayerSlot) -> Content:
        return field("Dice colour", slot.key, actions.rename_colour(slot.seat, slot.key), maxlength=40)


def _seat(table: Table) -> Seat:
    return next(iter(table.filled), Seat(1))


PAGE = DandelionsGame()
