"""The path line: paved edges as a graph of grid corners."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from scorer.rules.garden import Cell, Corner, Garden, Side, ends_of
from scorer.rules.graphs import components
from scorer.rules.sheet import Evidence
from scorer.rules.trail import Edge, Junction, adjacency, longest_trail
from scorer.rules.words import counted


def paved_edges(garden: Garden, diagonal: bool) -> frozenset[Edge]:
    """The paved edges. Unless paving meets `diagonal`ly, a corner between two opposite plots is two junctions."""
    strips = [
        (cell, ends_of(cell, edge))
        for cell, plot in garden.plots.items()
        for edge, side in enumerate(plot.sides)
        if side == Side.PATH
    ]
    pavers: defaultdict[Corner, set[Cell]] = defaultdict(set)
    for cell, corners in strips:
        for corner in corners:
            pavers[corner].add(cell)

    def junction(cell: Cell, corner: Corner) -> Junction:
        opposite = (2 * corner[0] - 1 - cell[0], 2 * corner[1] - 1 - cell[1])
        apart = not diagonal and pavers[corner] == {cell, opposite}
        return *corner, int(apart and cell > opposite)

    return frozenset((junction(cell, start), junction(cell, end)) for cell, (start, end) in strips)


def networks(edges: frozenset[Edge]) -> list[frozenset[Edge]]:
    """The connected parts of the paving."""
    links = adjacency(edges)
    parts = map(set, components(links, links.__getitem__))
    return [frozenset(edge for edge in edges if edge[0] in junctions) for junctions in parts]


def path_evidence(garden: Garden, network: bool, diagonal: bool) -> tuple[list[Evidence], list[str]]:
    """The paving that counts and the paving that does not, and any warning."""
    edges = paved_edges(garden, diagonal)
    if not edges:
        return [], []
    pieces = networks(edges)
    warnings = []
    if network:
        used = max(pieces, key=len)
        text = f"The largest network of paths has {counted(len(used), 'plot length')}."
        evidence = [Evidence(text, len(used), edges=_drawn(sorted(used)))]
    else:
        trail = longest_trail(edges)
        steps = list(pairwise(trail.junctions))
        used = frozenset((min(step), max(step)) for step in steps)
        text = f"The longest path runs for {counted(len(steps), 'plot length')}, using no stretch twice."
        route = tuple(junction[:2] for junction in trail.junctions)
        evidence = [Evidence(text, len(steps), route=route, edges=_drawn(steps))]
        if not trail.proven:
            warnings.append(
                f"The paths are too tangled to search in full, so one longer than {len(steps)} may exist; "
                "check the paths or give your own count."
            )
    branches = [edge for paving in pieces if paving & used for edge in paving - used]
    apart = [edge for paving in pieces if not paving & used for edge in paving]
    if branches:
        text = (
            f"The path cannot also take in {counted(len(branches), 'plot length')} of branches without doubling back."
        )
        evidence.append(Evidence(text, near_miss=True, edges=_drawn(sorted(branches))))
    if apart:
        touching = {end[:2] for edge in apart for end in edge} & {end[:2] for edge in used for end in edge}
        why = "; paths that touch only diagonally do not meet" if touching else ""
        text = f"Other paths, of {counted(len(apart), 'plot length')}, do not reach this one{why}."
        evidence.append(Evidence(text, near_miss=True, edges=_drawn(sorted(apart))))
    return evidence, warnings


def _drawn(edges: Iterable[Edge]) -> tuple[tuple[Corner, Corner], ...]:
    return tuple((start[:2], end[:2]) for start, end in edges)
