"""Gardens that the photo might really show: samples of the posterior in which look-alikes go wrong together."""

from dataclasses import dataclass

import numpy as np

from scorer.questions.garden.parameters import PARAMS
from scorer.questions.garden.posterior import ABSENT, Posterior
from scorer.vision.common.arrays import Array, Ints
from scorer.vision.garden.labels import FACING


@dataclass(frozen=True)
class Error:
    """One way in which the likeliest garden may be wrong."""

    row: int
    part: int  # 0 for the kind, and 1 + edge for an edge
    state: int  # the kind that is there, or the pair of sides as 3 * own + facing
    probability: float


@dataclass(frozen=True, eq=False)
class Samples:
    errors: list[Error]
    drawn: list[tuple[int, ...]]  # for each sample, its errors by their place in that list


def with_errors(posterior: Posterior, errors: list[Error]) -> Ints:
    labels = posterior.labels.copy()
    for error in errors:
        labels[error.row, error.part] = error.state // 3 if error.part else error.state
        if error.part and (other := posterior.beside[error.row, error.part - 1]) >= 0:
            labels[other, 1 + FACING[error.part - 1]] = error.state % 3
    return labels


def _doubtful_parts(posterior: Posterior) -> list[list[Error]]:
    """The errors of each kind and edge that is in doubt, the likeliest first. An edge is listed from one side only."""
    others = np.concatenate(
        [posterior.kinds[:, None], np.pad(posterior.edges.reshape(-1, 4, 9), [(0, 0), (0, 0), (0, 1)])], 1
    )
    np.put_along_axis(others, np.c_[posterior.labels[:, 0], posterior.states][..., None], 0, 2)
    others[:, 1:][((posterior.beside >= 0) & (np.arange(4) > FACING)) | (posterior.labels[:, :1] == ABSENT)] = 0
    parts: dict[tuple[int, int], list[Error]] = {}
    for row, part, state in np.argwhere(others > PARAMS.negligible).tolist():
        parts.setdefault((row, part), []).append(Error(row, part, state, float(others[row, part, state])))
    return [sorted(errors, key=lambda error: -error.probability) for errors in parts.values()]


def _correlations(posterior: Posterior, parts: list[list[Error]]) -> Array:
    """A Gaussian kernel on the embeddings, among kinds and among edges. An edge goes by its more doubtful side."""
    rows, part = np.array([(errors[0].row, errors[0].part) for errors in parts]).T
    beliefs, kernel, kind = posterior.beliefs, np.zeros((len(parts),) * 2), part == 0
    row, edge = rows[~kind], part[~kind] - 1
    other, confidence = posterior.beside[row, edge], posterior.confidence[:, 1:]
    swap = (other >= 0) & (confidence[other, FACING[edge]] < confidence[row, edge])
    sides = beliefs.side_embeddings[np.where(swap, other, row), np.where(swap, FACING[edge], edge)]
    for among, looks, scale in (
        (kind, beliefs.kind_embeddings[rows[kind]], PARAMS.kinds),
        (~kind, sides, PARAMS.sides),
    ):
        kernel[np.ix_(among, among)] = PARAMS.grouping * np.exp((looks @ looks.T - 1) / (2 * (1 - scale.even)))
    np.fill_diagonal(kernel, 1)
    return kernel


def sample(posterior: Posterior) -> Samples:
    """A Gaussian copula with stratified margins (Iman and Conover, 1982), so that rare errors come up duly."""
    parts = _doubtful_parts(posterior)
    errors = [error for part in parts for error in part]
    fewest, most = PARAMS.samples
    affordable = PARAMS.sampled_errors / (sum(error.probability for error in errors) + 1e-9)
    count = int(np.clip(2 ** np.floor(np.log2(affordable)), fewest, most))
    drawn: list[tuple[int, ...]] = [()] * count
    if not parts:
        return Samples(errors=errors, drawn=drawn)
    # Each part keeps its own noise from one question to the next, so that most samples were already scored.
    noise = np.random.default_rng(0).standard_normal((5 * len(posterior.kinds), count), np.float32)
    spread, axes = np.linalg.eigh(_correlations(posterior, parts))
    scores = axes * np.sqrt(spread.clip(0)) @ axes.T @ noise[[5 * part[0].row + part[0].part for part in parts]]
    first = 0
    for part, order in zip(parts, scores.argsort(1).tolist(), strict=True):
        ends = np.round(np.cumsum([0, *(error.probability for error in part)]) * count).astype(int)
        for n in range(len(part)):
            for chosen in order[ends[n] : ends[n + 1]]:
                drawn[chosen] += (first + n,)
        first += len(part)
    return Samples(errors=errors, drawn=drawn)
