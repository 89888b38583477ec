"""Questions about cards laid out for teaching. No score is at stake yet, so every kind and side counts alike."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from math import isqrt

from scorer.questions.common import SURE, Answer, Assessment, Question, Subject
from scorer.questions.garden.answers import KIND, GardenStanding, latest
from scorer.questions.garden.audit import confirmed, unconfirmed
from scorer.questions.garden.choosing import Gardens, audit_sheet, doubt_sheet, offered, queried, slip_sheet
from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import posteriors
from scorer.rules.garden import EDGES, JOINING, Garden
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.result import LayoutReading


def _closing_sheet(photos: Gardens, answers: Sequence[Answer]) -> list[Question]:
    """Sides drawn at random, until enough need no mending (acceptance sampling). It finds a wrong sort, not a slip."""
    drawn = [answer for answer in answers if answer.question.drawn]
    mended = sum(answer.mends for answer in drawn)
    if len(drawn) >= PARAMS.closing * (1 + mended):
        return []
    sides = [
        Question(seat, cell, about, own=True, drawn=True)
        for seat, posterior in photos.items()
        for cell, plot in posterior.standing.position.plots.items()
        for about in EDGES * (plot.kind in JOINING and posterior.beliefs.side_looks.shape[2] > 0)
    ]
    order = list(photos)
    sides = [side for side in sides if not photos[side.seat].is_answered(side)]
    sides.sort(key=lambda side: zlib.crc32(repr((order.index(side.seat), side.piece, side.about)).encode()))
    guesses = [photos[side.seat].guess(side)[0] for side in sides]
    return [side for side, guess in zip(sides, guesses, strict=True) if guess == guesses[0]][: PARAMS.sheet]


@one_blas_thread()
def assess_cards(photos: Sequence[Subject[LayoutReading, Garden]]) -> Assessment[GardenStanding]:
    """Of all the photos of one deck together. Each question is about a kind, or a plot's own side."""
    said = [latest(photo.answers) for photo in photos]
    found = posteriors([photo.reading.beliefs for photo in photos if photo.reading], said, apart=True)
    by_seat = {photo.id: posterior for photo, posterior in zip(photos, found, strict=True)}
    answers = [answer for own in said for answer in own]
    doubts = {
        Question(seat, cell, about, own=about != KIND): 1 - chance
        for seat, posterior in by_seat.items()
        for cell, chances in posterior.standing.parts.items()
        for about, chance in zip((KIND, *EDGES), chances, strict=True)
        if 1 - chance > PARAMS.worth_a_look
    }
    needed = [question for question, doubt in doubts.items() if doubt > 1 - SURE]
    sorts = unconfirmed(by_seat, answers, teaching=True)
    slips = queried([answer for photo in photos for answer in photo.answers], by_seat)
    if sorts:
        sheet = audit_sheet(sorts, by_seat, PARAMS.taught_examples)
    elif needed:
        sheet = doubt_sheet(doubts, needed, by_seat)
    else:
        sheet = [] if slips else _closing_sheet(by_seat, [one for photo in photos for one in photo.answers])
    standings = tuple(
        replace(
            posterior.standing,
            confidence=float(posterior.confidence.prod()),
            unsure={question.piece for question in needed if question.seat == seat},
            confirmed=frozenset(confirmed(by_seat, answers)),
        )
        for seat, posterior in by_seat.items()
    )
    group = slip_sheet(slips[0], answers, by_seat) if slips and not sheet else offered(sheet, by_seat)
    left = len(sorts) + isqrt(len(needed) // 2) + len(slips) + 1  # each sheet of doubts settles many more than it shows
    return Assessment(standings, group=group, questions_left=left * bool(group))
