"""A player's totals over time."""

from collections.abc import Sequence
from statistics import fmean

from scorer.history.standings import Result
from scorer.ui.markup import Html, box, points, tag

_LEFT, _RIGHT, _TOP, _BOTTOM = 34, 352, 10, 140
_TREND_POINTS = 24  # with more games than this, each point of the line is the mean of several


def totals_chart(results: Sequence[Result]) -> Html:
    """The oldest first, evenly spaced, so that an evening's games do not fall on one another."""
    totals, count = [one.score.total for one in results], len(results)
    low = min(totals) // 10 * 10
    high = low + max(10, -((low - max(totals)) // 10) * 10)

    def height(total: float) -> float:
        return _BOTTOM - (total - low) / (high - low) * (_BOTTOM - _TOP)

    spots = [(_LEFT + 6 + (n + 0.5) / count * (_RIGHT - _LEFT - 12), height(one)) for n, one in enumerate(totals)]
    step, levels = -(-count // _TREND_POINTS), (low, (low + high) // 2, high)
    trend = (map(fmean, zip(*spots[first : first + step], strict=True)) for first in range(0, count, step))

    def dots(cls: str, won: bool) -> Html:
        path = "".join(
            f"M{x:.1f} {y:.1f}h0" for (x, y), one in zip(spots, results, strict=True) if one.score.won == won
        )
        return tag("path", cls, d=path, stroke_width=8 if count < 60 else 3)

    days = [one.game.played.astimezone() for one in (results[0], results[-1])]
    return tag(
        "svg",
        "chart",
        tag("path", "rules", d="".join(f"M{_LEFT} {height(level):.1f}H{_RIGHT}" for level in levels)),
        (tag("text", "", level, x=_LEFT / 2, y=height(level)) for level in levels),
        (
            tag("text", "", f"{day.day} {day:%b %Y}", x=x, y=_BOTTOM + 16)
            for day, x in zip(days, (_LEFT + 34, _RIGHT - 34), strict=True)
        ),
        dots("lost", False),
        dots("wins", True),
        tag("polyline", "trend", points=points(trend)),
        viewBox=box(0, 0, _RIGHT + 8, _BOTTOM + 26),
        role="img",
        aria_label=f"Totals from {min(totals)} to {max(totals)}; the latest is {totals[-1]}",
    )
