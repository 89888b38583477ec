"""What the answers about some plots and sides teach of all the others, in every photo."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from scorer.questions.garden.learner import Said, fit, weight
from scorer.questions.garden.parameters import LearnerParameters
from scorer.vision.common.arrays import Array, Ints, Mask
from scorer.vision.garden.labels import CLOSED, OPEN, PATH


class Learned(NamedTuple):
    chances: Array  # (rows, classes): the reader's, replaced as far as the answers warrant
    fitted: Array  # the same by the answers about other rows, which is what a slip stands out against


def learned_kinds(read: Array, swayed: Array, looks: Array, allowed: Mask, params: LearnerParameters) -> Learned:
    """`read` are the reader's probabilities (plots, kinds), and `swayed` the same after look-alikes' answers."""
    answered = np.flatnonzero(allowed.sum(1) == 1).tolist()
    if not answered or not looks.shape[1]:
        return Learned(swayed, swayed)
    fits = [
        fit(chances, looks, [Said(row, bool(allowed[row, kind])) for row in answered], params)
        for kind, chances in enumerate(read.T)
    ]
    both = np.array([(one.chances, one.others) for one in fits]).transpose(1, 2, 0) + 1e-9
    fitted, others = both / both.sum(2, keepdims=True)
    # Each kind is learned against the rest, so a wrong guess counts twice.
    share = weight(sum(one.gain for one in fits) / 2, params)
    return Learned(swayed + share * (fitted - swayed), others)


def learned_sides(
    read: Array, swayed: Array, looks: Array, allowed: Mask, facing: Ints, family: Ints, params: LearnerParameters
) -> Learned:
    """A row for each side. `allowed` (sides, 3, 3) is of it and the side `facing` it, if that is not -1.

    Paving is learned from all sides, and what is open from those of each `family` apart: vines are not shores.
    """
    if allowed.all((1, 2)).all() or not looks.shape[1]:
        return Learned(swayed, swayed)
    own, first = np.asarray(allowed.any(2)), facing > np.arange(len(facing))

    def learn(rows: Ints, state: int, either: Mask, value: bool, chances: Sequence[Array]) -> tuple[Array, Array]:
        """`either` marks the edges of which it is known only that some side has that `value`."""
        place = dict(zip(rows.tolist(), range(len(rows)), strict=True))
        rivals = own[:, [OPEN, CLOSED]].any(1) if state == PATH else own[:, CLOSED]
        plain = np.asarray(own[:, state] != rivals)
        said = [Said(place[row], bool(own[row, state])) for row in rows[plain[rows]].tolist()]
        open_edges = rows[(either & first & ~plain & ~plain[facing])[rows]].tolist()
        said += [Said(place[row], value, place[facing[row]]) for row in open_edges if facing[row] in place]
        before, after = (part[rows] for part in chances)
        if not said:
            return after, after
        found = fit(before, looks[rows], said, params)
        return after + weight(found.gain, params) * (found.chances - after), found.others

    unpaved = np.asarray(allowed[:, [OPEN, CLOSED]][:, :, [OPEN, CLOSED]].any((1, 2)))
    paved = np.array(learn(np.arange(len(read)), PATH, ~unpaved, True, [read[:, PATH], swayed[:, PATH]]))
    shares = [sides[:, OPEN] / (sides[:, OPEN] + sides[:, CLOSED] + 1e-12) for sides in (read, swayed)]
    opened = np.array([shares[1], shares[1]])
    for rows in (np.flatnonzero(family == which) for which in (1, 2)):
        opened[:, rows] = learn(rows, OPEN, unpaved & ~allowed[:, OPEN, OPEN], False, shares)
    both = np.zeros((2, *read.shape))
    both[..., PATH], both[..., OPEN], both[..., CLOSED] = paved, (1 - paved) * opened, (1 - paved) * (1 - opened)
    return Learned(*both)
