"""Dandelions in a play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from scorer.deck import Deck
from scorer.errors import InputError
from scorer.play.dice import answer_from_text, check, die_to_text
from scorer.play.model import Joined, Model
from scorer.play.seat import Seat
from scorer.questions.checking import DOUBTFUL
from scorer.questions.common import Answer, Assessment, Question
from scorer.questions.dandelions.answers import About, FlowerEstimate
from scorer.questions.dandelions.game import assess, assess_cards
from scorer.rules import FLOWER_GAME, Die, Flower
from scorer.vision.common.arrays import Pixels
from scorer.vision.common.pyramid import Pyramid
from scorer.vision.dandelions import pipeline
from scorer.vision.dandelions.cards.frames import card_frames
from scorer.vision.dandelions.classify.matching import describe_cards, match_cards
from scorer.vision.dandelions.closer import read_with
from scorer.vision.dandelions.learn.gallery import load_gallery
from scorer.vision.dandelions.parameters import PARAMS
from scorer.vision.dandelions.result import FlowerReading, SeenDie
from scorer.vision.photo.decode import Photo

UNSURE_VALUES = "The values of the cards are unsure; check them, and point out cards 1 and 2 if they are wrong."
MISSED = "A die may have been missed; compare the dice with the photo and add any that is."
_SHOWN = 0.4  # evidence; photos of the flower give over 0.5, and all others under 0.2


class DandelionsModel(Model):
    recognisable = True

    def shown_in(self, photo: Photo) -> bool:
        return pipeline.flower_evidence(photo) > _SHOWN

    def is_game(self, reading: FlowerReading) -> bool:
        return bool(reading.cards and reading.dice)

    def read(
        self, photo: Photo, deck: Deck, table: bool, midgame: bool = False, **options: Any
    ) -> Sequence[FlowerReading]:
        return pipeline.read(photo, deck, **options)

    def fits(self, photo: Photo, reading: FlowerReading, deck: Deck, loosely: bool = False) -> bool:
        if not (reading.cards and (templates := load_gallery(deck, PARAMS).templates)):
            return True
        outlines = tuple(np.array(card.outline) / photo.scale for card in reading.cards)
        dice = np.array([(*seen.at, seen.size) for seen in reading.dice]).reshape(-1, 3) / photo.scale
        art = describe_cards(Pyramid(photo.pixels), outlines, card_frames(outlines), dice)
        fully = replace(PARAMS.matching, same_art=(PARAMS.matching.same_art[1], 1))  # other art can count a little
        return bool(match_cards(art, templates, fully).any())

    def joined(self, seat: Seat, first: Photo, second: Photo, deck: Deck) -> Joined | None:
        assert seat.reading
        try:
            photo, (x, y), reading, numbers = read_with(first, seat.reading, second, deck)
        except InputError:
            return None
        beyond = len(reading.dice) + len(reading.faint) - len(numbers)  # dice that were added by hand come last

        def moved(question: Question) -> Question:
            piece, at = question.piece, question.at and (question.at[0] + x, question.at[1] + y, *question.at[2:])
            return (
                replace(question, piece=numbers.get(piece, piece + beyond), at=at)
                if isinstance(piece, int)
                else question
            )

        return Joined(photo, reading, moved, lambda one: one.shifted((-x, -y)))

    def stages(self, photo: Photo, deck: Deck, table: bool, **options: Any) -> Mapping[str, Pixels]:
        return pipeline.stages(photo, deck, **options)

    def read_cards(self, photo: Photo, deck: Deck, **options: Any) -> FlowerReading:
        reading = self.read(photo, deck, False, **options)[0]
        if not reading.cards:
            raise InputError(f"{photo.name} shows no flower of five cards; lay them as for a game and take it again.")
        # The cards should be bare, so a doubtful die is more likely a part of their art.
        return replace(reading, dice=tuple(seen for seen in reading.dice if not seen.hard_to_read), faint=())

    def reading_from_json(self, document: Mapping[str, Any]) -> FlowerReading:
        return FlowerReading.from_json(document)

    def agreeing(self, one: Flower, other: Flower) -> int:
        return (Counter(one.dice) & Counter(other.dice)).total()

    def assess(self, seats: Sequence[Seat], rules: frozenset[str]) -> Assessment[FlowerEstimate]:
        return assess(seats[0], rules)

    def assess_cards(self, seats: Sequence[Seat]) -> Assessment[FlowerEstimate]:
        return assess_cards(seats)

    def check(self, seat: Seat, answer: Answer) -> None:
        check(seat, answer)

    def report(self, seat: Seat, estimate: FlowerEstimate) -> dict[str, Any]:
        """A program is asked nothing here, so a doubt about values or a name marks the dice that depend on it."""
        now, doubtful = estimate.corrected, [one for one in estimate.questions if one.doubt > DOUBTFUL]
        values = any(question.about == About.VALUES for question in doubtful)
        names = [question.piece for question in doubtful if question.about == About.NAME]

        def die(number: int, seen: SeenDie) -> dict[str, Any]:
            depends = seen.die.colour in names or (values and seen.die.garden is not None)
            # Without cards every die's card is open, which one warning says better than a mark on each.
            unsure = number in estimate.unsure or depends if now.cards else seen.hard_to_read
            place = {} if seen.size else {"at": None}
            return replace(seen, beliefs=None).to_json() | place | {"id": number} | ({"unsure": True} if unsure else {})

        doubts = [
            *([UNSURE_VALUES] if values else []),
            *(f"The dice called {name} may be of another colour; check that name." for name in names),
            *([MISSED] if any(number not in now.dice for number in estimate.unsure) else []),
        ]
        return {
            "game": FLOWER_GAME,
            "dice": [die(*numbered) for numbered in now.dice.items()],
            "gardens": [card.to_json() | ({"unsure": True} if values else {}) for card in now.cards],
            "warnings": [
                *(doubts if now.cards else []),
                *estimate.warnings,
                *now.flower.problems(),
            ],
            "confidence": round(estimate.confidence, 3),
        }

    def question_to_json(self, question: Question, estimate: FlowerEstimate) -> dict[str, Any]:
        piece = question.piece
        if isinstance(piece, int):
            return {"about": question.about, "id": piece, "at": estimate.corrected.seen[piece].at}
        return {"about": question.about} | ({"colour": piece} if piece else {})

    def answer_from_text(self, question: Question, text: str, estimate: FlowerEstimate) -> Answer:
        return answer_from_text(question, text, estimate.corrected)

    def guess_to_text(self, question: Question) -> str:
        return die_to_text(cast(Die | None, question.likely[0]))

    def teach(
        self, photo: Photo, seat: Seat, estimate: FlowerEstimate, deck: Deck, insist: bool, **options: Any
    ) -> bool:
        """A deck takes what it learns for checked. So unchecked values teach nothing, and such dice no colour."""
        if not estimate.corrected.cards or estimate.values_unsure:
            return False
        label, unchecked = self.report(seat, estimate), {question.piece for question in estimate.questions}
        dice = [die | {"unsure": True} if die["id"] in unchecked else die for die in label["dice"]]
        pipeline.teach(photo, label | {"dice": dice, "replace": insist}, deck, **options)
        return True

    def teach_cards(
        self, photo: Photo, seat: Seat, estimate: FlowerEstimate, deck: Deck, insist: bool, **options: Any
    ) -> None:
        if not self.teach(photo, seat, estimate, deck, insist, **options):
            raise InputError(f"The values of the cards in {photo.name} are unchecked; answer the question first.")

    def teach_label(self, photo: Photo, label: Mapping[str, Any], deck: Deck) -> None:
        pipeline.teach(photo, label, deck)


MODEL = DandelionsModel()
