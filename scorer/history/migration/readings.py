"""The readings of saved games 1 and 2. Where those only called a piece unsure, it is given probabilities."""

from collections.abc import Sequence
from typing import Any

from scorer.rules import Kind, Plot, Side, garden_from_json
from scorer.rules.flower import CARD_VALUES
from scorer.vision.dandelions.beliefs import NO_CARD
from scorer.vision.dandelions.result import FlowerReading
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.result import GardenReading, LayoutReading

Json = dict[str, Any]
_MOST_DOUBT = 0.45  # of a plot, which was after all read as the likelier
_UNSURE_DIE, _UNSURE_VALUES = 0.8, 0.5  # the probability of each fact of a die, and of the cards' values
# Warnings that were stored with a reading, and now follow from the answers.
_DERIVED = ("The values of the cards are unsure", "The dice called ", "A die may have been", "A plot may have been")


def garden_reading(old: Json) -> GardenReading:
    doubts = {
        (plot["row"], plot["col"]): (
            min(_MOST_DOUBT, 1 - plot.get("confidence", 1)),
            plot["or"] and Plot(Kind(plot["or"][0]), tuple(map(Side, plot["or"][1:]))),
        )
        for plot in old["plots"]
        if "or" in plot
    }
    beliefs = (
        _with_embeddings(old["beliefs"])
        if "beliefs" in old
        else Beliefs.of_labels(garden_from_json(old).plots, doubts).packed
    )
    return GardenReading.from_json(
        {"cards": []} | old | {"beliefs": beliefs, "warnings": _own(old.get("warnings", ()))}
    )


def layout_reading(draft: Json) -> LayoutReading:
    quads = {tuple(plot["cell"]): plot["quad"] for plot in draft["plots"]}
    return LayoutReading.from_json(
        draft
        | {
            "beliefs": _with_embeddings(draft["beliefs"]),
            "quads": [quads[tuple(cell)] for cell in draft["beliefs"]["cells"]],
        }
    )


def flower_reading(draft: Json, dice: Sequence[Json]) -> FlowerReading:
    """With `dice` in place of its own."""
    old, absent = draft["reading"], draft.get("vouched", {}).get("absent", ())
    colours, numberings = sorted({die["colour"] for die in dice}), old.get("numberings", [])

    def believed(die: Json) -> Json:
        facts = {
            "values": _spread(die["value"], range(1, 7), _UNSURE_DIE),
            "colours": _spread(die["colour"], colours, _UNSURE_DIE),
            "gardens": _spread(die.get("garden") or NO_CARD, (NO_CARD, *CARD_VALUES), _UNSURE_DIE),
        }
        return {"beliefs": {"there": _UNSURE_DIE, **facts} if die.get("unsure") else None} | die

    if not numberings and any(card.get("unsure") for card in old["gardens"]):
        rising = [order[start:] + order[:start] for order in (CARD_VALUES, CARD_VALUES[::-1]) for start in range(5)]
        numberings = _spread(rising[0], rising, _UNSURE_VALUES)
    faint = [die for index, die in enumerate(old.get("faint", ())) if index not in absent]
    now = {"faint": faint, "numberings": numberings, "namings": old.get("namings", ())}
    problems = FlowerReading.from_json(old | now).position.problems()
    warnings = [warning for warning in _own(old["warnings"]) if warning not in problems]
    return FlowerReading.from_json(old | now | {"dice": list(map(believed, dice)), "warnings": warnings})


def _with_embeddings(beliefs: Json) -> Json:
    """Those games stored no embeddings, so their answers update no similar plots."""
    return Beliefs.of_labels({}).packed | beliefs


def _spread(read: Any, choices: Sequence[Any], sure: float) -> list[tuple[Any, float]]:
    return [(choice, sure if choice == read else (1 - sure) / (len(choices) - 1)) for choice in choices]


def _own(warnings: Sequence[str]) -> list[str]:
    return [warning for warning in warnings if not warning.startswith(_DERIVED)]
