"""Dandelions as the page presents it."""

from collections.abc import Sequence
from typing import Any

from scorer.deck import Deck
from scorer.games import DANDELIONS
from scorer.rules import Line, score_flower
from scorer.ui.controls import field, form_button, hint, row, undo_button, warnings
from scorer.ui.dandelions import actions
from scorer.ui.dandelions.cards import card_by_card
from scorer.ui.dandelions.course import DandelionsCourse, numbering_button
from scorer.ui.dandelions.doubts import ranked_doubts
from scorer.ui.dandelions.draft import FlowerDraft, draft_of, with_override
from scorer.ui.dandelions.form import flower_form
from scorer.ui.dandelions.panel import die_dock
from scorer.ui.dandelions.photo import flower_photo
from scorer.ui.game import Entrant, PageGame, Result, under_names
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.pictures import address
from scorer.ui.sitting import Sitting
from scorer.ui.table import Document, Seat, Table
from scorer.vision.dandelions import pipeline
from scorer.vision.photo.decode import Photo


class DandelionsGame(PageGame):
    facts = DANDELIONS
    noun = "flower"
    pieces = "die", "dice"
    tip = "The whole flower in one photo, from above, no glare."
    samples = "dandelions-[0-9]*.jpg"
    course = DandelionsCourse()

    def read(self, seat: Seat, photo: Photo, deck: Deck) -> Seat:
        return seat.redrafted(FlowerDraft.of(pipeline.read(photo, deck)[0]).to_json())

    def blank(self) -> Document:
        return FlowerDraft().to_json()

    def score(self, table: Table) -> Result:
        seat = _seat(table)
        sheet = score_flower(draft_of(seat).flower, table.rules)
        entrants = tuple(Entrant(player.name, seat.number, player.name.capitalize()) for player in sheet.players)
        return Result(
            under_names(sheet, entrants, table.names), entrants, {seat.number: sheet.warnings if entrants else ()}
        )

    def overridden(self, draft: Document, key: str, line: str, points: int | None) -> Document:
        return with_override(FlowerDraft.from_json(draft), key, line, points).to_json()

    def unsure(self, table: Table) -> int:
        return sum(seen.unsure for seen in draft_of(_seat(table)).dice.values())

    def next_doubt(self, table: Table) -> tuple[int, Any] | None:
        seat = _seat(table)
        return next(((seat.number, number) for number in ranked_doubts(draft_of(seat), table.rules)), None)

    def photo_warnings(self, seat: Seat) -> Sequence[str]:
        return draft_of(seat).warnings

    def urgent(self, table: Table) -> Content:
        seat = _seat(table)
        draft = draft_of(seat)
        return numbering_button(seat, draft) if any(card.unsure for card in draft.cards) else None

    def editor(self, sitting: Sitting, seat: Seat, line: Line | None) -> Html:
        draft, picture = draft_of(seat), sitting.picture(seat)
        photo = (
            join(
                flower_photo(seat.number, draft, picture, sitting.focus, line),
                hint("Tap a die to change it, or an empty spot to add one."),
            )
            if picture
            else None
        )
        tools = row(
            undo_button(seat),
            button("", actions.begin(seat.number, actions.POINTING), icon("plus"), "Add a die") if picture else None,
            form_button(sitting),
            numbering_button(seat, draft, "Number cards") if picture and draft.cards else None,
            cls="tools",
        )
        problems = warnings(sitting.result.warnings[seat.number])
        return join(
            warnings(draft.warnings),
            photo,
            tools,
            problems if picture else None,
            tag("div", "", flower_form(seat.number, draft) if sitting.visit.form else None),
            card_by_card(sitting, seat.number, draft),
            None if picture else problems,  # where its coming and going moves nothing during entry by hand
            die_dock(sitting, seat, draft),
        )

    def portrait(self, sitting: Sitting, seat: Seat) -> str | None:
        picture = sitting.picture(seat)
        return address(picture.jpeg) if picture else None

    def teach(self, seat: Seat, photo: Photo, deck: Deck) -> bool:
        draft = draft_of(seat)
        if draft.cards:
            pipeline.teach(photo, draft.label(), deck)
        return bool(draft.cards)

    def name_fields(self, entrant: Entrant) -> Content:
        return field("Dice colour", entrant.key, actions.rename_colour(entrant.seat, entrant.key), maxlength=40)


def _seat(table: Table) -> Seat:
    return next(iter(table.filled), Seat(1))


PAGE = DandelionsGame()
