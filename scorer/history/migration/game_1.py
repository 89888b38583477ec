"""Saved game 1 as saved game 2. It kept each seat's corrected position, and no word of who decided what."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from scorer.questions.garden.answers import plot_is
from scorer.rules import Kind, Plot, Side, garden_from_json, garden_to_json
from scorer.rules.garden import Cell, turn_cell
from scorer.vision.garden.beliefs import Beliefs

Json = dict[str, Any]
_UNSURE_PLOT = 0.4  # the chance of error given to a plot that was only called unsure


def as_game_2(state: Json, id: str, confirmed: bool) -> Json:
    seats, uses = [], Counter[str]()
    for old in state["seats"]:
        digest, draft = old["photo"]["digest"] if old["photo"] else "", old["draft"]
        seat = old | {"edition": f"{id}-{old['number']}-{digest}", "lesson": "", "dismissed": []}
        if confirmed and digest and draft is not None and not old["sample"]:  # a lesson went by its photo
            seat["lesson"] = digest + (f"-{uses[digest]}" if uses[digest] > 0 else "")
            uses[digest] += 1
        drafts = [one for one in (*old["earlier"], draft) if one]
        if draft and "position" in draft:
            seat["draft"] = _garden(draft, old["readings"])
        elif draft and "plots" in draft:
            seat["draft"] = _layout(draft, drafts[0])
        elif draft:
            first = next(one for one in drafts if one["reading"]["gardens"] == draft["reading"]["gardens"])
            seat["first"] = dict(zip(first["numbers"], first["reading"]["dice"], strict=True))
        seats.append(seat)
    return {"pad": False, "names": state["names"], "seats": seats, "steps": []}


def _garden(draft: Json, readings: list[Json]) -> Json:
    """The cells themselves were turned."""
    back, (top, left, rows, cols) = -draft["turn"], draft["window"]
    garden = garden_from_json(draft["position"]).turned(back)
    (top, bottom), (left, right) = map(
        sorted, zip(turn_cell((top, left), back), turn_cell((top + rows - 1, left + cols - 1), back), strict=True)
    )
    decisions = []
    if draft["reading"] is not None:
        reading = readings[draft["reading"]]
        marked = {(plot["row"], plot["col"]) for plot in reading["plots"] if plot.get("unsure")}
        checked = marked - {turn_cell((row, col), back) for row, col in draft["unsure"]}
        decisions = _decisions(garden_from_json(reading).plots, garden.plots, checked)
    window = [top, left, bottom - top + 1, right - left + 1]
    return draft | {
        "position": garden_to_json(garden),
        "window": window,
        "shown": draft["turn"],
        "decisions": decisions,
    }


def _layout(draft: Json, first: Json) -> Json:
    def labels(plots: list[Json]) -> dict[Cell, Plot]:
        return {tuple(one["cell"]): Plot(Kind(one["kind"]), tuple(map(Side, one["sides"]))) for one in plots}

    read = labels(first["plots"])
    marked, still = ({tuple(one["cell"]) for one in which["plots"] if one["unsure"]} for which in (first, draft))
    doubts = {
        cell: (_UNSURE_PLOT, Plot(Kind.GRAVEL if read[cell].kind == Kind.OTHER else Kind.OTHER, read[cell].sides))
        for cell in marked
    }
    kept = labels([one for one in draft["plots"] if not one["left_out"]])
    return draft | {
        "beliefs": Beliefs.of_labels(read, doubts).packed,
        "decisions": _decisions(read, kept, marked - still),
    }


def _decisions(read: Mapping[Cell, Plot], now: Mapping[Cell, Plot], checked: Collection[Cell]) -> list[Any]:
    """What a person must have said to make `now` of `read`, having also accepted the cells `checked`."""
    return [
        [cell, answer.question.about, answer.question.own, answer.value]
        for cell in sorted({*read, *now, *checked})
        for answer in plot_is("", cell, now.get(cell))
        if cell in checked or answer not in plot_is("", cell, read.get(cell))
    ]
