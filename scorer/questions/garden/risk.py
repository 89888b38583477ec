"""How likely one garden's lines are to be wrong, and which errors are to blame."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import Posterior
from scorer.questions.garden.rescoring import rescore
from scorer.questions.garden.sampling import Error, sample, with_errors
from scorer.rules.garden_score import line_names
from scorer.vision.common.arrays import Ints, Mask


@dataclass(frozen=True, eq=False)
class Risk:
    points: Ints  # (lines,), of the likeliest garden
    sampled: Ints  # (samples, lines)
    blame: Mapping[Error, float]  # how likely each error is to be there and to change a line

    @property
    def confidence(self) -> float:
        """That every line is right."""
        return float((self.sampled == self.points).all(1).mean())


def risk_of(posterior: Posterior, rules: frozenset[str], overrides: Mapping[str, int]) -> Risk:
    """A line in `overrides` was counted by the player, and so cannot be wrong."""
    samples = sample(posterior)
    errors = samples.errors

    def points(choices: Sequence[Sequence[int]]) -> Ints:
        labels = np.array([with_errors(posterior, [errors[n] for n in chosen]) for chosen in choices], int)
        found = rescore(posterior.beliefs.cells, labels.reshape(len(choices), *posterior.labels.shape), rules)
        for n, name in enumerate(line_names(rules)):
            found[:, n] = overrides.get(name, found[:, n])
        return found

    likeliest = points([()])[0]

    def wrong(choices: Sequence[Sequence[int]]) -> Mask:
        return np.asarray((points(choices) != likeliest).any(1))

    counts = Counter(samples.drawn)
    scored = dict(zip(counts, points(list(counts)), strict=True))
    singles = sorted(range(len(errors)), key=lambda n: -errors[n].probability)[: PARAMS.max_single_errors]
    alone = {n for n, changes in zip(singles, wrong([(n,) for n in singles]), strict=True) if changes}
    blame = {errors[n]: errors[n].probability for n in sorted(alone)}

    # Some errors matter only together, such as two gaps in one path. Each is blamed if the rest do no harm without it.
    joint = [
        drawn for drawn, _ in counts.most_common() if alone.isdisjoint(drawn) and (scored[drawn] != likeliest).any()
    ]
    for place, drawn in enumerate(joint):
        needed = list(drawn)
        if place < PARAMS.max_joint_errors:
            without = wrong([[m for m in drawn if m != n] for n in drawn])
            needed = [n for n, still in zip(drawn, without, strict=True) if not still] or needed
        for n in needed:
            blame[errors[n]] = blame.get(errors[n], 0) + counts[drawn] / len(samples.drawn) / len(needed)
    return Risk(points=likeliest, sampled=np.array([scored[drawn] for drawn in samples.drawn]), blame=blame)
