"""Scoring Strawberry Sunset."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from scorer.rules.garden import GARDEN_GAME, WILDLIFE, WILDLIFE_IN_DECK, Garden, Kind
from scorer.rules.graphs import components
from scorer.rules.paving import path_evidence
from scorer.rules.plants import plant_evidence
from scorer.rules.sheet import Evidence, Line, Player, Sheet, idle_overrides, make_lines
from scorer.rules.switches import known_rules
from scorer.rules.words import counted, distinct

MAX_GARDENERS = 4


def score_gardens(gardens: Sequence[tuple[str, Garden]], rules: Iterable[str] = frozenset()) -> Sheet:
    """One game: each gardener's name and garden, under the advanced lines and house rules named in `rules`."""
    chosen = known_rules(rules)
    players, warnings = [], []
    if len(gardens) > MAX_GARDENERS:
        warnings.append(f"There are {len(gardens)} gardens, but at most {MAX_GARDENERS} gardeners play.")
    for name, (_, garden) in zip(distinct(name for name, _ in gardens), gardens, strict=True):
        player, doubts = _score(name, garden, chosen)
        players.append(player)
        warnings += [f"{name}: {doubt}" for doubt in doubts]
    return Sheet(GARDEN_GAME, tuple(players), tuple(warnings))


def _score(name: str, garden: Garden, rules: frozenset[str]) -> tuple[Player, list[str]]:
    path, doubts = path_evidence(garden, "path-network" in rules, "path-diagonal" in rules)
    lines = garden_lines(garden, rules, path)
    if "path" in garden.overrides:
        doubts = []
    return Player(name, lines), garden.problems() + doubts + idle_overrides(lines, garden.overrides)


def garden_lines(garden: Garden, rules: frozenset[str], path: Iterable[Evidence]) -> tuple[Line, ...]:
    """The lines in play. The `path` is given, since it is by far the slowest to find."""
    evidence: dict[str, Iterable[Evidence]] = {
        "plants": plant_evidence(garden, "own-flower" in rules),
        "water": _each(garden, Kind.WATER, "water plot", 3),
        "path": path,
        "gravel": _each(garden, Kind.GRAVEL, "gravel plot", -2),
    }
    if "sculpture" in rules:
        evidence["sculpture"] = _sculpture(garden, "statues-score" in rules)
    if "wildlife" in rules:
        evidence["wildlife"] = _wildlife(garden)
    if "pools" in rules:
        evidence["pools"] = _pools(garden)
    return make_lines(evidence, garden.overrides)


@cache
def line_names(rules: frozenset[str]) -> tuple[str, ...]:
    return tuple(line.name for line in garden_lines(Garden({}), rules, ()))


def _each(garden: Garden, kind: Kind, noun: str, points: int) -> Iterator[Evidence]:
    if cells := garden.cells(kind):
        text = f"{counted(len(cells), noun)} at {points} each."
        yield Evidence(text, points * len(cells), cells=tuple(cells), each=points)


def _sculpture(garden: Garden, statues_score: bool) -> Iterator[Evidence]:
    for gravel in garden.cells(Kind.GRAVEL):
        if statues := garden.beside(gravel, Kind.STATUE):
            yield Evidence("This gravel lies beside a statue, so its -2 becomes +1.", 3, cells=(*statues, gravel))
    if statues_score:
        yield from _each(garden, Kind.STATUE, "statue", 1)
    for statue in garden.cells(Kind.STATUE):
        if not garden.beside(statue, Kind.GRAVEL):
            yield Evidence("This statue has no gravel beside it.", near_miss=True, cells=(statue,))


def _wildlife(garden: Garden) -> Iterator[Evidence]:
    cells = tuple(garden.cells(*WILDLIFE))
    if len(cells) == 1:
        yield Evidence("One bird bath or beehive scores nothing; it takes two.", near_miss=True, cells=cells)
    elif cells:
        points = 3 * (min(len(cells), WILDLIFE_IN_DECK) - 1)
        yield Evidence(f"{len(cells)} bird baths and beehives together give {points}.", points, cells=cells)


def _pools(garden: Garden) -> Iterator[Evidence]:
    for pool in components(garden.cells(Kind.WATER), lambda cell: garden.joined(cell, Kind.WATER)):
        if len(pool) > 1:
            text = f"A pool of {len(pool)} joined water plots adds 2 each."
            yield Evidence(text, 2 * len(pool), cells=tuple(pool), each=2)
        elif garden.beside(pool[0], Kind.WATER):
            text = "This water lies beside more water, but they do not join."
            yield Evidence(text, near_miss=True, cells=tuple(pool))
