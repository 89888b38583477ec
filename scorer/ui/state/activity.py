"""Which plays have changed since the server started, so that open pages can follow without reading the disk."""

import itertools
import threading

# Held while the readers are imported: two threads that import one package from different ends can see it half made.
IMPORTING = threading.Lock()
_clock = itertools.count(1)
_changed: dict[str, int] = {}  # by the play's id
_played: dict[str, int] = {}  # of those, the changes that were made in the play itself


def note_change(play: str, *, from_history: bool = False) -> int:
    _changed[play] = revision = next(_clock)
    if not from_history:
        _played[play] = revision
    return revision


def revision(play: str = "") -> int:
    """Grows with each change to that play, or to any."""
    return _changed.get(play, 0) if play else max(list(_changed.values()), default=0)


def latest_first() -> list[str]:
    return sorted(dict(_played), key=_played.__getitem__, reverse=True)
