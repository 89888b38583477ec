"""The plain graph searches that the scoring needs."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def reach(starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> dict[Node, Node | None]:
    """Every node that `starts` reach, nearest first, with the one before it on a shortest way there."""
    before: dict[Node, Node | None] = dict.fromkeys(starts)
    queue = list(before)
    for node in queue:
        for other in neighbours(node):
            if other not in before:
                before[other] = node
                queue.append(other)
    return before


def way_to(node: Node, before: Mapping[Node, Node | None]) -> list[Node]:
    """The nodes from the start of a `reach` to `node`."""
    way = [node]
    while (previous := before[way[-1]]) is not None:
        way.append(previous)
    return way[::-1]


def components(nodes: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> list[list[Node]]:
    seen: set[Node] = set()
    found = []
    for node in nodes:
        if node not in seen:
            found.append(list(reach([node], neighbours)))
            seen.update(found[-1])
    return found


def largest_pairing(choices: Mapping[Node, Sequence[Node]]) -> dict[Node, Node]:
    """As many keys as possible, each paired with one of its choices that no other has."""
    holder: dict[Node, Node] = {}

    def place(key: Node, tried: set[Node]) -> bool:
        for choice in choices[key]:
            if choice not in tried:
                tried.add(choice)
                if choice not in holder or place(holder[choice], tried):
                    holder[choice] = key
                    return True
        return False

    for key in choices:
        place(key, set())
    return {key: choice for choice, key in holder.items()}
