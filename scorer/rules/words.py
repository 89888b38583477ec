"""Small helpers for sentences."""

from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    """Such as "1 plot" or "3 plots"."""
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c"."""
    *first, final = map(str, words)
    return f"{', '.join(first)} {last} {final}" if first else final
