"""How much a doubt could change the result."""

from collections.abc import Iterable, Mapping

Totals = Mapping[str, int]  # by player


def score_impact(now: Totals, otherwise: Iterable[Totals]) -> tuple[bool, int]:
    """Whether any of the other readings changes who wins, and the most that one moves a total."""
    others = list(otherwise)
    swings = (abs(other.get(player, 0) - now.get(player, 0)) for other in others for player in {*now, *other})
    return any(_winners(other) != _winners(now) for other in others), max(swings, default=0)


def _winners(totals: Totals) -> set[str]:
    return {player for player, total in totals.items() if total == max(totals.values())}
