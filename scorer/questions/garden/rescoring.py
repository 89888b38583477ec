"""The lines of a garden under other labels. Most errors leave most lines' inputs alone, so each is scored once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from scorer.questions.garden.posterior import ABSENT, FAMILY
from scorer.rules import Garden
from scorer.rules.garden import Cell, Plot
from scorer.rules.garden_score import garden_lines, line_names
from scorer.rules.paving import path_evidence, paved_edges
from scorer.vision.common.arrays import Ints
from scorer.vision.garden.labels import CLOSED, FACING, OPEN, PATH, neighbours, to_plot

_REMEMBERED = 20_000  # about a game's questions


@lru_cache(maxsize=1024)
def _plot(label: bytes) -> Plot:
    return to_plot(np.frombuffer(label, np.uint8))


def _garden(cells: tuple[Cell, ...], labels: bytes) -> Garden:
    return Garden({cell: _plot(labels[5 * n : 5 * n + 5]) for n, cell in enumerate(cells) if labels[5 * n] != ABSENT})


@lru_cache(maxsize=_REMEMBERED)
def _unpaved_lines(cells: tuple[Cell, ...], labels: bytes, rules: frozenset[str]) -> tuple[int, ...]:
    return tuple(line.points for line in garden_lines(_garden(cells, labels), rules, ()))


_paths: dict[object, int] = {}  # by paved edges: who owns the paving seldom changes them


@lru_cache(maxsize=_REMEMBERED)
def _path(cells: tuple[Cell, ...], labels: bytes, rules: frozenset[str]) -> int:
    garden, network, diagonal = _garden(cells, labels), "path-network" in rules, "path-diagonal" in rules
    key = paved_edges(garden, diagonal), network
    if (points := _paths.get(key)) is None:
        if len(_paths) > _REMEMBERED:
            _paths.clear()
        points = _paths[key] = sum(item.points for item in path_evidence(garden, network, diagonal)[0])
    return points


def rescore(cells: Sequence[Cell], labels: Ints, rules: frozenset[str]) -> Ints:
    """The points (samples, lines) of `labels` (samples, count, 5), in the order of `line_names`."""
    cells, beside = tuple(cells), neighbours(cells)
    kinds, sides = labels[..., :1], labels[..., 1:]
    family = FAMILY[kinds]
    joined = (beside >= 0) & (family > 0) & (family == family[:, beside, 0])
    joined &= (sides == OPEN) & (sides[:, beside, FACING] == OPEN)
    unpaved = np.concatenate([kinds, np.where(joined, OPEN, CLOSED)], 2).astype(np.uint8)
    paved = np.concatenate([(kinds == ABSENT) * ABSENT, np.where(sides == PATH, PATH, OPEN)], 2).astype(np.uint8)
    points = np.array([_unpaved_lines(cells, sample.tobytes(), rules) for sample in unpaved], int)
    points = points.reshape(len(labels), len(line_names(rules)))
    points[:, line_names(rules).index("path")] = [_path(cells, sample.tobytes(), rules) for sample in paved]
    return points
