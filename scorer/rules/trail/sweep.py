"""The best walk through one block, by dynamic programming over its half-decided junctions."""

from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from scorer.rules.trail.outlook import POSSIBLE, outlook
from scorer.rules.trail.plan import Step, Stretch

# The slots that the walk has reached, as a bit set for each piece of it; the odd slots; the ends used.
_State = tuple[tuple[int, ...], int, int]
_History: TypeAlias = "tuple[Stretch, _History] | None"
_Choice = tuple[int, int, Stretch]  # the slots reached, the ends used, the edges taken

_FIRST_BEAM = 16
_WIDENING = 6


class Search:
    """Searches that share one allowance of work, counted in states so that every machine gives the same answer."""

    def __init__(self, allowance: int) -> None:
        self.allowance = allowance
        self.proven = True

    def best(self, steps: Sequence[Step], best: Stretch) -> Stretch:
        """The best walk that `steps` allow, or `best` if none gains more.

        Each sweep keeps only the most hopeful states, and the next keeps more, until nothing dropped could have won.
        """
        slots, tables = outlook(steps)
        beam = _FIRST_BEAM
        while True:
            best, dropped = self._sweep(steps, slots, tables, best, beam)
            if dropped <= best.gain:
                return best
            if self.allowance <= 0:
                self.proven = False
                return best
            beam *= _WIDENING

    def _sweep(
        self, steps: Sequence[Step], slots: int, tables: Sequence[Sequence[int]], best: Stretch, beam: int
    ) -> tuple[Stretch, int]:
        """The best walk found, and the most that any state dropped from the beam could have gained."""
        heeded = (1 << slots) - 1
        states: dict[_State, tuple[int, int, _History]] = {((), 0, 0): (0, 0, None)}  # hope, gain, history
        dropped = 0
        for step, table in zip(steps, tables, strict=True):
            here, choices = 1 << step.slot, _choices(step)
            following: dict[_State, tuple[int, int, _History]] = {}
            for (pieces, odd, ends), (_, gain, history) in states.items():
                for reached, more_ends, taken in choices[odd >> step.slot & 1]:
                    new_odd, new_ends, new_gain = odd & ~here ^ reached, ends + more_ends, gain + taken.gain
                    if new_ends > 2:
                        continue
                    hope = new_gain + table[new_ends << slots | new_odd & heeded] - POSSIBLE
                    if hope <= best.gain:
                        continue
                    new_pieces = _join(pieces, here, reached, bool(more_ends))
                    if new_pieces is not None:
                        state = new_pieces, new_odd, new_ends
                        if state not in following or following[state][1] < new_gain:
                            following[state] = hope, new_gain, ((taken, history) if taken.gain else history)
                    elif pieces in ((), (here,)) and new_gain > best.gain:
                        best = _unwind((taken, history))
            self.allowance -= len(states)
            states = following
            room = beam if self.allowance > 0 else _FIRST_BEAM
            if len(states) > room:
                # Each separate piece is a join still owed, which the outlook does not see.
                ranked = sorted(states.items(), key=lambda item: len(item[0][0]) - item[1][0])
                dropped = max(dropped, max(hope for _, (hope, _, _) in ranked[room:]))
                states = dict(ranked[:room])
        return best, dropped


def _choices(step: Step) -> tuple[list[_Choice], list[_Choice]]:
    """What may be done at a junction that has an even number of edges so far, and at one with an odd number."""
    choices: tuple[list[_Choice], list[_Choice]] = [], []
    for size in range(len(step.onward) + 1):
        for onward in combinations(step.onward, size):
            taken = Stretch(size, tuple(edge for _, edge in onward))
            for ends, tails in step.endings:
                choices[(size + ends) % 2].append((sum(1 << slot for slot, _ in onward), ends, taken + tails))
    return choices


def _join(pieces: tuple[int, ...], here: int, reached: int, ends_here: bool) -> tuple[int, ...] | None:
    """The pieces once junction `here` is left by edges to `reached`; None if that finishes one for good."""
    joined, visited, others = reached, ends_here, []
    for piece in pieces:
        if piece & (here | reached):
            joined |= piece & ~here
            visited = True
        else:
            others.append(piece)
    if not joined:
        return None if visited else pieces
    return tuple(sorted([*others, joined])) if others else (joined,)


def _unwind(history: _History) -> Stretch:
    walk = Stretch()
    while history:
        taken, history = history
        walk += taken
    return walk
