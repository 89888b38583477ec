"""The longest walk of a whole graph, from the best walks of the blocks between its bridges."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

from scorer.rules.graphs import components, reach, way_to
from scorer.rules.trail.plan import Edge, Junction, Links, Stretch, adjacency, plan
from scorer.rules.trail.sweep import Search

ALLOWANCE = 1_000_000  # states; a few seconds
_MUST = Stretch(4096)  # a tail worth more than all paving, which pins one end of the walk


@dataclass(frozen=True)
class Trail:
    junctions: tuple[Junction, ...]  # in walking order
    proven: bool  # false if the allowance ran out before every longer walk was ruled out


@lru_cache(maxsize=64)  # most corrections in the page leave the paving as it was
def longest_trail(edges: frozenset[Edge], allowance: int = ALLOWANCE) -> Trail:
    links = adjacency(edges)
    bridges = _bridges(links)
    inner = {at: [other for other in others if (at, other) not in bridges] for at, others in links.items()}
    search = Search(allowance)
    tails: defaultdict[Junction, list[Stretch]] = defaultdict(list)
    blocks = list(_outwards(links, inner))

    # Whatever lies beyond a bridge is, from this side, a dead end as long as the best walk into it.
    for block, bridge in reversed(blocks):
        if bridge:
            near, far = bridge
            walk = search.best(plan(block, {**tails, far: [*tails[far], _MUST]}), _MUST)
            tails[near].append(Stretch(len(walk.edges) + 1, (*walk.edges, bridge)))

    best = Stretch()
    for block, _ in blocks:
        longest_tails = sorted(tail.gain for at in block for tail in tails[at])[-2:]
        if sum(map(len, block.values())) // 2 + sum(longest_tails) > best.gain:
            best = search.best(plan(block, tails), best)
    return Trail(_in_walking_order(best.edges), search.proven)


def _outwards(links: Links, inner: Links) -> Iterator[tuple[Links, Edge | None]]:
    """Each block with the bridge that leads to it, outwards from the largest block of each network."""
    blocks = sorted(components(inner, inner.__getitem__), key=len, reverse=True)
    block_at = {at: block for block in blocks for at in block}
    seen: set[Junction] = set()
    for centre in blocks:
        if centre[0] not in seen:
            for at, before in reach(centre[:1], links.__getitem__).items():
                if at not in seen:
                    seen.update(block_at[at])
                    yield {member: inner[member] for member in block_at[at]}, (before, at) if before else None


def _bridges(links: Links) -> set[Edge]:
    """The edges, both ways round, that lie on no loop."""
    bridges: set[Edge] = set()
    for network in components(links, links.__getitem__):
        before = reach(network[:1], links.__getitem__)
        ways = {at: set(way_to(at, before)) for at in network}
        # Each edge outside this spanning tree closes a loop through the tree edges on just one of its ends' ways.
        looped = {
            on_loop
            for at in network
            for other in links[at]
            if at < other and before[at] != other and before[other] != at
            for on_loop in ways[at] ^ ways[other]
        }
        for at, previous in before.items():
            if previous and at not in looped:
                bridges |= {(previous, at), (at, previous)}
    return bridges


def _in_walking_order(edges: Collection[Edge]) -> tuple[Junction, ...]:
    """Hierholzer's walk over every one of `edges`."""
    if not edges:
        return ()
    unused = adjacency(edges)
    stack = [min(unused, key=lambda at: (len(unused[at]) % 2 == 0, at))]
    walk = []
    while stack:
        if onward := unused[stack[-1]]:
            other = onward.pop()
            unused[other].remove(stack[-1])
            stack.append(other)
        else:
            walk.append(stack.pop())
    return tuple(reversed(walk))
