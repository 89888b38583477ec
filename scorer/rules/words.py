"""Small helpers for sentences."""

from collections.abc import Iterable


def counted(count: int, one: str, many: str = "") -> str:
    """Such as "1 plot" or "3 plots"."""
    return f"{count} {one if abs(count) == 1 else many or one + 's'}"


def listed(words: Iterable[object], last: str = "and") -> str:
    """Such as "a, b and c"."""
    *first, final = map(str, words)
    return f"{', '.join(first)} {last} {final}" if first else final


def distinct(names: Iterable[str]) -> list[str]:
    """The names, with a number after any repeat, so that a winner's name means one player."""
    given = list(names)
    taken: list[str] = []
    for name in given:
        free, count = name, 1
        while free in taken or (count > 1 and free in given):
            count += 1
            free = f"{name} ({count})"
        taken.append(free)
    return taken
