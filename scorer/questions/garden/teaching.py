"""Questions about cards laid out for teaching. No score is at stake yet, so every kind and side counts alike."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.questions.common import SURE, Assessment, Question, Subject
from scorer.questions.garden.answers import KIND, GardenStanding, latest
from scorer.questions.garden.choosing import best_question
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import posteriors
from scorer.rules.garden import EDGES, Garden
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.result import LayoutReading


@one_blas_thread()
def assess_cards(photos: Sequence[Subject[LayoutReading, Garden]]) -> Assessment[GardenStanding]:
    """Of all the photos of one deck together. Each question is about a kind, or a plot's own side."""
    said = [latest(photo.answers) for photo in photos]
    found = posteriors([photo.reading.beliefs for photo in photos if photo.reading], said, apart=True)
    by_seat = {photo.id: posterior for photo, posterior in zip(photos, found, strict=True)}
    doubts = {
        Question(seat, cell, about, own=about != KIND): 1 - chance
        for seat, posterior in by_seat.items()
        for cell, chances in posterior.standing.parts.items()
        for about, chance in zip((KIND, *EDGES), chances, strict=True)
        if chance < SURE
    }
    standings = tuple(
        replace(
            posterior.standing,
            confidence=float(posterior.confidence.prod()),
            unsure={question.piece for question in doubts if question.seat == seat},
        )
        for seat, posterior in by_seat.items()
    )
    left = max(0, min(len(doubts), PARAMS.card_questions - sum(map(len, said))))
    return Assessment(standings, question=best_question(doubts, by_seat, doubts) if left else None, questions_left=left)
