"""The order in which the junctions of a block are decided."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

Junction = tuple[int, int, int]  # row, column, and which part of a corner that is split in two
Edge = tuple[Junction, Junction]
Links = Mapping[Junction, Sequence[Junction]]

_SWEEPS = ((1, 0), (0, 1), (1, 1), (1, -1))  # directions to sweep in, as rows and columns


@dataclass(frozen=True)
class Stretch:
    """Some edges and what they are worth."""

    gain: int = 0
    edges: tuple[Edge, ...] = ()

    def __add__(self, other: "Stretch") -> "Stretch":
        return Stretch(self.gain + other.gain, self.edges + other.edges)


@dataclass(frozen=True)
class Step:
    """Deciding one junction: which edges to later junctions to take, and how many of the walk's ends lie here.

    A junction holds a slot, one bit of a state, from its first decided edge until its own step.
    """

    slot: int
    onward: tuple[tuple[int, Edge], ...]  # the slot at the far end of each edge
    endings: tuple[tuple[int, Stretch], ...]  # a number of ends, and the tails that they run out along


def adjacency(edges: Iterable[Edge]) -> dict[Junction, list[Junction]]:
    links: dict[Junction, list[Junction]] = {}
    for start, end in sorted(edges):
        links.setdefault(start, []).append(end)
        links.setdefault(end, []).append(start)
    return links


def plan(links: Links, tails: Mapping[Junction, Sequence[Stretch]]) -> list[Step]:
    """The steps for a block. `tails` are the dead ends that leave each junction."""
    sweeps = [sorted(links, key=lambda at: (down * at[0] + right * at[1], at)) for down, right in _SWEEPS]
    orders = sweeps + [_creep(links, sweep[end]) for sweep in sweeps for end in (0, -1)]
    slots: dict[Junction, int] = {}
    done: set[Junction] = set()

    def slot_of(junction: Junction) -> int:
        if junction not in slots:
            slots[junction] = next(slot for slot in count() if slot not in slots.values())
        return slots[junction]

    steps = []
    for junction in min(orders, key=lambda order: _cost(links, order)):
        slot = slot_of(junction)
        del slots[junction]
        done.add(junction)
        onward = tuple((slot_of(other), (junction, other)) for other in links[junction] if other not in done)
        steps.append(Step(slot, onward, _endings(len(links[junction]), tails.get(junction, ()))))
    return steps


def _endings(degree: int, tails: Sequence[Stretch]) -> tuple[tuple[int, Stretch], ...]:
    if tails:
        first, second, *_ = [*sorted(tails, key=lambda tail: -tail.gain), Stretch()]
        return (0, Stretch()), (1, first), (2, first + second)
    # A longest walk never ends where it could go on, so it ends only at odd junctions.
    return ((0, Stretch()), (1, Stretch())) if degree % 2 else ((0, Stretch()),)


def _creep(links: Links, start: Junction) -> list[Junction]:
    """An order that always takes the junction opening the fewest new ones; it follows bends that a sweep cannot."""
    order, waiting, seen = [], [start], {start}
    while waiting:
        junction = min(waiting, key=lambda at: sum(other not in seen for other in links[at]))
        waiting.remove(junction)
        order.append(junction)
        waiting += [other for other in links[junction] if other not in seen]
        seen.update(links[junction])
    return order


def _cost(links: Links, order: Iterable[Junction]) -> int:
    seen: set[Junction] = set()
    cost = 0
    for done, junction in enumerate(order, 1):
        seen.update(links[junction], [junction])
        cost += 3 ** (len(seen) - done)
    return cost
