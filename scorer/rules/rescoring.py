"""What a garden's lines gain or lose when a few of its plots change."""

from collections.abc import Mapping
from functools import lru_cache

from scorer.rules.garden import Cell, Garden, Plot
from scorer.rules.garden_score import garden_lines
from scorer.rules.paving import networks, paved_edges
from scorer.rules.trail import Edge, Junction, adjacency, longest_trail

Edit = tuple[tuple[Cell, Plot | None], ...]  # None takes the plot away
_FEW_LOOPS = 4


class Rescorer:
    """It remembers each edit, since most gardens of a game stay as they are from one sheet to the next."""

    def __init__(self, plots: Mapping[Cell, Plot], rules: frozenset[str]) -> None:
        self._plots, self.rules = plots, rules
        self.points = self._points(plots, path=True, others=True)
        self._gains: dict[tuple[Edit, bool, bool], dict[str, int]] = {}

    def gains(self, edit: Edit, *, path: bool = True, others: bool = True) -> dict[str, int]:
        """Of the lines that change. The caller may know that the `path`, or all the `others`, cannot."""
        if (key := (edit, path, others)) not in self._gains:
            plots = {cell: plot for cell, plot in {**self._plots, **dict(edit)}.items() if plot}
            gains = {line: points - self.points[line] for line, points in self._points(plots, path, others).items()}
            self._gains[key] = {line: gain for line, gain in gains.items() if gain}
        return self._gains[key]

    def _points(self, plots: Mapping[Cell, Plot], path: bool, others: bool) -> dict[str, int]:
        garden, rules = Garden(plots), self.rules
        points = {line.name: line.points for line in garden_lines(garden, rules, ())} if others else {}
        points.pop("path", None)
        if path:
            length = len if "path-network" in rules else _longest_walk
            points["path"] = max(map(length, networks(paved_edges(garden, "path-diagonal" in rules))), default=0)
        return points


def rescorer(garden: Garden, rules: frozenset[str]) -> Rescorer:
    return _rescorer(frozenset(garden.plots.items()), rules)


@lru_cache(maxsize=256)
def _rescorer(plots: frozenset[tuple[Cell, Plot]], rules: frozenset[str]) -> Rescorer:
    return Rescorer(dict(plots), rules)


@lru_cache(maxsize=4096)
def _longest_walk(network: frozenset[Edge]) -> int:
    """Where the paving has few loops, trying every walk is several times quicker than the rules' own search."""
    links = adjacency(network)
    # A walk that cannot be extended ends at junctions with an odd number of edges (Euler).
    if len(ends := [at for at, others in links.items() if len(others) % 2]) <= 2:
        return len(network)
    if len(network) - len(links) >= _FEW_LOOPS:
        return len(longest_trail(network).junctions) - 1

    def onwards(at: Junction) -> int:
        best = 0
        for other in tuple(links[at]):
            links[at].remove(other)
            links[other].remove(at)
            best = max(best, 1 + onwards(other))
            links[at].append(other)
            links[other].append(at)
        return best

    return max(map(onwards, ends))
