"""Where a game or a teaching stands, given its readings and the answers so far. The same call gives the same result."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.questions.checking import Checklist, Fact
from scorer.questions.common import Assessment, Subject
from scorer.questions.garden.answers import KIND, NO_PLOT, GardenEstimate, GardenSubject, cell_of, entered, latest
from scorer.questions.garden.facts import CardFacts, GardenFacts
from scorer.questions.garden.posterior import posteriors
from scorer.rules.garden import EDGES, STEPS, Cell, Garden
from scorer.rules.garden_score import line_names
from scorer.rules.rescoring import rescorer
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.garden.result import GardenReading, LayoutReading


def _hidden(reading: GardenReading, garden: GardenSubject) -> frozenset[Cell]:
    """The cells that a warning is about, and the plots that the reader did not see.

    What hides one plot may hide more, so the empty cells beside it count too.
    """
    said = {cell_of(one.question): one.value for one in garden.answers if one.question.about == KIND}
    read = reading.garden.plots
    cells = {*reading.hidden, *(cell for cell, kind in said.items() if kind != NO_PLOT and cell not in read)}
    queue = list(cells)
    for row, col in queue:
        if said[row, col] != NO_PLOT if (row, col) in said else (row, col) in read:
            beside = {(row + down, col + right) for down, right in STEPS}.difference(read, cells)
            cells |= beside
            queue += beside
    return frozenset(cells)


@one_blas_thread()
def assess(gardens: Sequence[GardenSubject], rules: frozenset[str]) -> Assessment[GardenEstimate]:
    estimates = {one.id: GardenEstimate(position=entered(one)) for one in gardens if not one.reading}
    if not (read := [(one, one.reading, _hidden(one.reading, one)) for one in gardens if one.reading]):
        return Assessment(tuple(estimates.values()))
    beliefs = [reading.beliefs.including(sorted(hidden)) for _, reading, hidden in read]
    facts, lines = list[Fact](), {}
    for (garden, _, hidden), posterior in zip(
        read, posteriors(beliefs, [latest(one.answers) for one, *_ in read]), strict=True
    ):
        position = replace(posterior.estimate.position, overrides=garden.overrides)
        estimates[garden.id] = replace(posterior.estimate, position=position, hidden=hidden)
        at_stake = [line for line in line_names(rules) if line not in garden.overrides]
        if garden.in_full:
            facts += CardFacts(garden.id, posterior, hidden)
        elif at_stake:
            facts += GardenFacts(garden.id, posterior, hidden, rescorer(position, rules), at_stake)
        lines[garden.id] = [("", line) for line in at_stake]
    checklist = Checklist(facts, gardens)

    def total(garden: Garden) -> int:
        return sum(garden.overrides.get(line, points) for line, points in rescorer(garden, rules).points.items())

    return Assessment(
        tuple(checklist.judged(estimates[one.id], one, lines.get(one.id, ())) for one in gardens),
        checklist.winner_is_sure({(seat, ""): total(one.position) for seat, one in estimates.items()}),
        checklist.sheet,
    )


@one_blas_thread()
def assess_cards(photos: Sequence[Subject[LayoutReading, Garden]]) -> Assessment[GardenEstimate]:
    """Of all the photos of one deck together."""
    readings = [photo.reading for photo in photos if photo.reading]
    found = posteriors([one.beliefs for one in readings], [latest(photo.answers) for photo in photos], apart=True)
    parts = list(zip(photos, readings, found, strict=True))
    facts = (fact for photo, reading, posterior in parts for fact in CardFacts(photo.id, posterior, reading.hidden))
    skipped = {question for photo in photos for question in photo.skipped}
    checklist = Checklist((fact for fact in facts if fact.question not in skipped), photos)
    estimates = tuple(
        checklist.judged(_doubting_skipped(posterior.estimate, photo), photo, [("", "cards")])
        for photo, _, posterior in parts
    )
    return Assessment(estimates, True, checklist.sheet)


def _doubting_skipped(estimate: GardenEstimate, photo: Subject[LayoutReading, Garden]) -> GardenEstimate:
    """What nobody could tell is taught as doubtful, so the first game in which it matters asks again."""
    skipped = {(question.piece, question.about) for question in photo.skipped}
    parts = {
        cell: tuple(
            0.5 if (cell, about) in skipped else chance for about, chance in zip((KIND, *EDGES), own, strict=True)
        )
        for cell, own in estimate.parts.items()
    }
    return replace(estimate, parts=parts)
