"""The most that the remaining steps can gain when only parity is heeded, not whether the walk holds together.

The table for one step has an entry for each number of ends used (0 to 2) and each set of odd slots. It is held in
one Python integer, 16 bits an entry, so that a whole table is worked on at once without importing NumPy.
"""

import sys
from array import array
from collections.abc import Sequence
from functools import reduce

from scorer.rules.trail.plan import Step

MAX_SLOTS = 15  # the parity of further slots is not heeded, which only makes the outlook more hopeful
POSSIBLE = 1 << 14  # added to every entry from which parity can be met; greater than any gain
_BITS = 16


class _Lanes:
    """Arithmetic on every entry of a table at once."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self.size = 3 << slots
        self.ones = int.from_bytes(b"\1\0" * self.size, "little")
        self._tops = self.ones << (_BITS - 1)
        self._even = [
            int.from_bytes((b"\xff\xff" * (1 << slot) + b"\0\0" * (1 << slot)) * (self.size >> (slot + 1)), "little")
            for slot in range(slots)
        ]

    def larger(self, first: int, second: int) -> int:
        ahead = ((first | self._tops) - second) & self._tops
        return second ^ ((first ^ second) & (ahead - (ahead >> (_BITS - 1))))

    def flipped(self, table: int, slot: int) -> int:
        """The table as seen after one more edge at `slot`."""
        if slot >= self.slots:
            return table
        return (table >> (_BITS << slot)) & self._even[slot] | (table & self._even[slot]) << (_BITS << slot)

    def ended(self, table: int, ends: int) -> int:
        """The table as seen after using up `ends` more ends."""
        return table >> (ends * _BITS << self.slots)

    def by_parity(self, even: int, odd: int, slot: int) -> int:
        """One table from two, chosen by the parity at `slot`, which is then cleared."""
        if slot >= self.slots:
            return self.larger(even, odd)
        return even & self._even[slot] | (odd & self._even[slot]) << (_BITS << slot)

    def entries(self, table: int) -> Sequence[int]:
        entries = array("H", table.to_bytes(2 * self.size, "little"))
        if sys.byteorder == "big":
            entries.byteswap()
        return entries


def outlook(steps: Sequence[Step]) -> tuple[int, list[Sequence[int]]]:
    """The number of slots heeded, and the table after each step, indexed by `ends << slots | odd`."""
    lanes = _Lanes(min(MAX_SLOTS, 1 + max(step.slot for step in steps)))
    table = POSSIBLE * lanes.ones
    tables = []
    for step in reversed(steps):
        tables.append(lanes.entries(table))
        even, odd = table, 0  # by the number of onward edges taken
        for slot, _ in step.onward:
            even, odd = (
                lanes.larger(even, lanes.flipped(odd, slot) + lanes.ones) if odd else even,
                lanes.larger(odd, lanes.flipped(even, slot) + lanes.ones),
            )
        even, odd = (
            reduce(
                lanes.larger,
                (lanes.ended(pair[ends % 2], ends) + tails.gain * lanes.ones for ends, tails in step.endings),
            )
            for pair in ((even, odd), (odd, even))
        )
        table = lanes.by_parity(even, odd, step.slot)
    return lanes.slots, tables[::-1]
