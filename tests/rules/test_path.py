import random
from itertools import pairwise

import pytest

from scorer.rules import Garden, Kind, Plot, Side, garden_from_text, paving, score_gardens
from scorer.rules.trail import longest_trail


def path(garden, *rules):
    return score_gardens([("ann", garden)], rules).players[0].line("path")


def paved(cells, share=1.0, rng=random):
    def sides():
        return tuple(Side.PATH if rng.random() < share else Side.OPEN for _ in range(4))

    return Garden({cell: Plot(Kind.OTHER, sides()) for cell in cells})


def block(rows, cols):
    return [(row, col) for row in range(rows) for col in range(cols)]


def brute_force(garden, diagonal):
    """Every walk, tried straight from the wording of the rule."""
    owners = {}
    for (row, col), plot in garden.plots.items():
        corners = [(row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col), (row, col)]
        for side, ends in zip(plot.sides, pairwise(corners), strict=True):
            if side == Side.PATH:
                owners.setdefault(frozenset(ends), set()).add((row, col))

    def meet(first, second, corner):
        pavers = set().union(*(cells for edge, cells in owners.items() if corner in edge))
        opposite = len(pavers) == len({row for row, _ in pavers}) == len({col for _, col in pavers}) == 2
        return diagonal or not opposite or owners[first] == owners[second]

    onward = {
        (edge, corner): [other for other in owners if corner in other and meet(edge, other, corner)]
        for edge in owners
        for corner in edge
    }

    def walk(edge, corner, used):
        ways = [other for other in onward[edge, corner] if other not in used]
        return max((walk(other, *other - {corner}, used | {other}) for other in ways), default=len(used))

    return max((walk(edge, corner, {edge}) for edge, corner in onward), default=0)


@pytest.mark.parametrize(
    ("text", "walk", "network", "diagonal"),
    [
        ("root", 0, 0, 0),
        ("root=t root=t root=tr", 4, 4, 4),
        ("root=r root=l", 1, 1, 1),
        ("root=trbl", 4, 4, 4),
        ("root=tr root=t", 2, 3, 2),
        ("root=t root root=t root=t", 2, 2, 2),
        ("root=b root / root root=t", 1, 1, 2),
        ("root=b root=b / root root=t", 2, 2, 2),
        ("root=trbl root / root root=trbl", 4, 4, 8),
        ("root=trbl root=trbl", 7, 7, 7),
        ("root=trbl root=trbl / root=trbl root=trbl", 10, 12, 10),
    ],
)
def test_path_under_each_house_rule(text, walk, network, diagonal):
    garden = garden_from_text(text.replace("/", "\n"))
    assert path(garden).points == walk
    assert path(garden, "path-network").points == network
    assert path(garden, "path-diagonal").points == diagonal


@pytest.mark.parametrize("diagonal", [False, True])
def test_the_longest_walk_matches_brute_force(diagonal):
    rng = random.Random(7)
    for _ in range(150):
        rows, cols, plots, share = rng.choice([(3, 3, 5, 0.8), (3, 3, 9, 0.45), (4, 4, 12, 0.4), (2, 6, 9, 0.55)])
        garden = paved(rng.sample(block(rows, cols), plots), share, rng)
        assert path(garden, *["path-diagonal"] * diagonal).points == brute_force(garden, diagonal), garden


def test_the_route_is_a_walk_and_the_rest_of_the_paving_is_a_near_miss():
    rng = random.Random(3)
    for _ in range(20):
        garden = paved(rng.sample(block(7, 7), 40), 0.5, rng)
        walk, *misses = path(garden).evidence
        steps = [frozenset(step) for step in pairwise(walk.route)]
        left = [frozenset(edge) for miss in misses for edge in miss.edges]
        everything = {frozenset(end[:2] for end in edge) for edge in paving.paved_edges(garden, True)}
        assert len(steps) == walk.points and all(miss.near_miss for miss in misses)
        assert len(steps + left) == len(everything) and set(steps + left) == everything


def test_a_fully_paved_garden_of_forty_plots():
    # 93 edges. The 22 odd corners on the rim pair off by 11 edges, or by 12 since two sides have an odd number of
    # them; the walk's two ends save the two-edge pair, which leaves 10 edges out.
    game = score_gardens([("ann", paved(block(5, 8)))])
    assert (game.players[0].total, game.warnings) == (83, ())


def test_a_search_that_runs_out_gives_a_real_walk_and_says_so(monkeypatch):
    garden = paved(block(10, 10), 0.5, random.Random(52))
    exact = path(garden).points
    monkeypatch.setattr(paving, "longest_trail", lambda edges: longest_trail(edges, 0))
    game = score_gardens([("ann", garden)])
    assert 0 < game.players[0].total <= exact
    assert any("too tangled" in warning for warning in game.warnings)
