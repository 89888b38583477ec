"""Where a game of Dandelions stands, given its reading as corrected so far."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from scorer.questions.dandelions.doubts import About, Decided, Doubt
from scorer.questions.dandelions.parameters import PARAMS
from scorer.questions.dandelions.posterior import GARDENS, Posterior, posterior_of
from scorer.questions.dandelions.rescoring import LINES
from scorer.questions.dandelions.risk import Overrides, risk_of
from scorer.questions.dandelions.sampling import Samples, sample
from scorer.rules.flower import CARD_VALUES, Die
from scorer.vision.common.threads import one_blas_thread
from scorer.vision.dandelions.beliefs import Choice
from scorer.vision.dandelions.result import UNSURE_VALUES, FlowerReading, SeenDie

MISSED = "A die may have been missed; compare the dice with the photo and add any that is."
_UNSURE_NAME = "The dice called {} may be of another colour; check that name."
_NOTHING = Decided()


@dataclass(frozen=True, eq=False)
class Assessment:
    """Each number is the probability of being right. Players go by their colours."""

    confidence: float  # every line at once
    lines: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    totals: Mapping[str, float] = field(default_factory=dict)
    winner: float = 1.0
    doubts: tuple[Doubt, ...] = ()  # what to ask, in order, to make the score sure; one answer may settle several
    likely_dice: Mapping[Doubt, tuple[Die | None, ...]] = field(default_factory=dict)  # None is no die
    likely_names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def sure(self) -> bool:
        return self.confidence >= PARAMS.sure

    @property
    def winner_sure(self) -> bool:
        return self.winner >= PARAMS.sure

    @property
    def question(self) -> Doubt | None:
        return next(iter(self.doubts), None)

    def applied_to(self, reading: FlowerReading, *, spread: bool = False) -> FlowerReading:
        """`reading` with the marks and warnings of these doubts and no others.

        With `spread`, a doubt about the cards' values or a colour's name marks the dice that depend on it too.
        """
        values = Doubt(About.VALUES) in self.doubts
        names = [doubt.colour for doubt in self.doubts if doubt.about is About.NAME]

        def unsure(index: int, seen: SeenDie) -> bool:
            depends = seen.die.colour in names or (values and seen.die.garden is not None)
            return Doubt(About.DIE, index) in self.doubts or (spread and depends)

        added = [
            *[UNSURE_VALUES] * values,
            *map(_UNSURE_NAME.format, names),
            *[MISSED] * any(doubt.about is About.FAINT for doubt in self.doubts),
        ]
        before, after = _UNSURE_NAME.split("{}")
        kept = [
            warning
            for warning in reading.warnings
            if warning not in (UNSURE_VALUES, MISSED) and not (warning.startswith(before) and warning.endswith(after))
        ]
        return replace(
            reading,
            dice=tuple(replace(seen, unsure=unsure(index, seen)) for index, seen in enumerate(reading.dice)),
            cards=tuple(replace(card, unsure=values) for card in reading.cards),
            warnings=(*added, *kept),
            score_confidence=self.confidence,
        )


def _likeliest(counts: Counter[Choice]) -> tuple[Choice, ...]:
    ranked = counts.most_common()
    return tuple(choice for place, (choice, n) in enumerate(ranked) if place < 2 or n > PARAMS.offered * counts.total())


def _likely_dice(posterior: Posterior, samples: Samples, doubt: Doubt) -> tuple[Die | None, ...]:
    drawn = Counter(map(tuple, samples.dice[:, posterior.doubts.index(doubt)].tolist()))
    return tuple(
        Die(posterior.players[colour], pips, GARDENS[card] or None) if there else None
        for there, pips, colour, card in _likeliest(drawn)
    )


def _likely_names(posterior: Posterior, colour: str) -> tuple[str, ...]:
    counts = Counter[str]()
    for pairs, probability in posterior.namings.items():
        counts[dict(pairs).get(colour, colour)] += round(probability * PARAMS.samples)
    return _likeliest(counts)


@one_blas_thread()
def assess(
    reading: FlowerReading, decided: Decided = _NOTHING, rules: Iterable[str] = (), overrides: Overrides | None = None
) -> Assessment:
    """`reading` holds the corrections so far, and `overrides` the lines that players counted. It is deterministic."""
    posterior = posterior_of(reading, decided)
    # The cards' values are taught as well as scored, so they are asked about even where no line depends on them.
    values = [Doubt(About.VALUES)] * (posterior.numberings.get(CARD_VALUES, 0) < PARAMS.sure)
    if not reading.dice:
        return Assessment(confidence=float(not reading.faint), doubts=tuple(values))
    samples = sample(posterior)
    risk = risk_of(posterior, samples, "split-ties" in rules, overrides or {})
    doubts = sorted(risk.to_settle(values), key=lambda doubt: doubt.about not in (About.VALUES, About.NAME))
    lines, totals = (1 - wrong.mean(0) for wrong in (risk.lines, risk.totals))
    return Assessment(
        confidence=float(1 - risk.lines.any((1, 2)).mean()),
        lines={
            player: dict(zip(LINES, row, strict=True))
            for player, row in zip(posterior.players, lines.tolist(), strict=True)
        },
        totals=dict(zip(posterior.players, totals.tolist(), strict=True)),
        winner=float(1 - np.mean(risk.winner)),
        doubts=tuple(doubts),
        likely_dice={doubt: _likely_dice(posterior, samples, doubt) for doubt in doubts if doubt in posterior.doubts},
        likely_names={colour: _likely_names(posterior, colour) for colour in posterior.players},
    )


def marked(reading: FlowerReading) -> FlowerReading:
    """`reading` with its confidence in the score, and those dice unsure that could change a line."""
    assessment = assess(reading)
    if not reading.cards:  # every die's card is then open, which one warning says better than a mark on each
        return replace(reading, score_confidence=assessment.confidence)
    return assessment.applied_to(reading, spread=True)
