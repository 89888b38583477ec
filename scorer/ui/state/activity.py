"""Which tables have changed since the server started, so that open pages can follow without reading the disk."""

import itertools

_clock = itertools.count(1)
_changed: dict[str, int] = {}  # by the table's id


def note_change(table: str) -> int:
    _changed[table] = revision = next(_clock)
    return revision


def revision(table: str = "") -> int:
    """Grows with each change to that table, or to any."""
    return _changed.get(table, 0) if table else max(list(_changed.values()), default=0)


def latest_first() -> list[str]:
    return sorted(dict(_changed), key=_changed.__getitem__, reverse=True)
