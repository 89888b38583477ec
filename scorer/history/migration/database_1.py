"""What database 1 left unsaid about a game, worked out from the state that its page saved."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from scorer.play import Unfinished

_STAND_IN = re.compile(r"Gardener \d+|Yellow|Orange|Green|.* \((Gardener \d+|Yellow|Orange|Green)\)", re.DOTALL)
_ODD = (ValueError, TypeError, LookupError, AttributeError)


class Inferred(NamedTuple):
    unfinished: str
    named: list[bool]  # for each player
    own: list[tuple[str, ...]]  # likewise: the lines that they counted themselves


def inferred(state: str, players: list[str]) -> Inferred:
    """A state that cannot be read leaves the game counted, and its players judged by their names."""
    with suppress(*_ODD):
        saved = json.loads(state)
        drafts = [seat["draft"] for seat in saved["seats"]]
        gardens = [draft["position"] for draft in drafts if draft and "position" in draft]
        empty = any(not garden["plots"] and not garden.get("overrides") for garden in gardens)
        own = [tuple(garden.get("overrides", ())) for garden in gardens] or [
            _own_of_colour(drafts, saved["names"], player) for player in players
        ]
        return Inferred(
            Unfinished.UNREAD if None in drafts else Unfinished.EMPTY if empty else "",
            [player in saved["names"].values() for player in players],
            own if len(own) == len(players) else [()] * len(players),
        )
    return Inferred("", [not _STAND_IN.fullmatch(player) for player in players], [()] * len(players))


def _own_of_colour(drafts: list[Any], names: Mapping[str, str], player: str) -> tuple[str, ...]:
    counts = (item for draft in drafts if draft for item in draft.get("overrides", {}).items())
    return next((tuple(lines) for colour, lines in counts if names.get(colour, colour.capitalize()) == player), ())
