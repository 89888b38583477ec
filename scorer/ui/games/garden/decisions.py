"""What a person has decided about the plots of one photo, by answering or by correcting."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from scorer.rules import Plot
from scorer.rules.garden import EDGES, Cell
from scorer.ui.state.table import Document

KIND, NO_PLOT = "kind", "none"


class Decision(NamedTuple):
    cell: Cell
    about: str  # KIND, or one of EDGES
    own: bool  # the plot's own side, rather than the edge as seen with both plots
    value: str
    order: int = 0  # of two that clash, the later counts


Decisions = tuple[Decision, ...]


def decided(decisions: Decisions, *new: Decision) -> Decisions:
    """With `new` as the latest, each in place of any about the same thing."""
    if [one[:4] for one in decisions[-len(new) :]] == [one[:4] for one in new]:
        return decisions
    last, replaced = max((one.order for one in decisions), default=0), {one[:3] for one in new}
    kept = (one for one in decisions if one[:3] not in replaced)
    return (*kept, *(one._replace(order=order) for order, one in enumerate(new, last + 1)))


def all_of(cell: Cell, plot: Plot | None) -> list[Decision]:
    """That the cell holds just this."""
    if plot is None:
        return [Decision(cell, KIND, False, NO_PLOT)]
    sides = (Decision(cell, edge, True, side.value) for edge, side in zip(EDGES, plot.sides, strict=True))
    return [Decision(cell, KIND, False, plot.kind.value), *sides]


def decisions_from_json(rows: Iterable[Any]) -> Decisions:
    return tuple(Decision((cell[0], cell[1]), *rest) for cell, *rest in rows)


def decisions_to_json(decisions: Decisions) -> list[Any]:
    return [[list(cell), *rest] for cell, *rest in decisions]


def decision_facts(decisions: Decisions) -> dict[str, Any]:
    """For Undo."""
    return {
        f"decided {row} {col} {about} {own:d}": [value, order] for (row, col), about, own, value, order in decisions
    }


def decisions_in(facts: Document) -> Decisions:
    found = (
        Decision((int(words[1]), int(words[2])), words[3], words[4] == "1", *value)
        for name, value in facts.items()
        if (words := name.split())[0] == "decided"
    )
    return tuple(sorted(found, key=lambda one: one.order))


def differences(read: Mapping[Cell, Plot], now: Mapping[Cell, Plot], checked: Collection[Cell]) -> Decisions:
    """What a person must have decided to make `now` of `read`, having also accepted the cells `checked`."""
    found: list[Decision] = []
    for cell in sorted({*read, *now, *checked}):
        before = all_of(cell, read.get(cell)) if cell not in checked else []
        found += [one for one in all_of(cell, now.get(cell)) if one not in before]
    return decided((), *found)
