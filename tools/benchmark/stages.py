"""The stages of each reader, and the parameters that switch each one off."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from scorer.rules import FLOWER_GAME, GARDEN_GAME
from scorer.vision.dandelions.parameters import DandelionsParameters
from scorer.vision.garden.parameters import GardenParameters


@dataclass(frozen=True)
class Stage:
    off: Mapping[str, object]  # values by "section.parameter"
    needs_deck: bool = False  # an empty deck never comes to it


READERS = {GARDEN_GAME: GardenParameters(), FLOWER_GAME: DandelionsParameters()}
STAGES = {
    GARDEN_GAME: {
        "other-scales": Stage({"search.scales": GardenParameters().search.scales[:1]}),
        "close-up": Stage({"refine.rounds": 0}),
        "table-colour": Stage({"occupancy.colour_weight": 0}),
        "poses": Stage({"poses.max_disagreement": 0}),
        "plot-turns": Stage({"networks.turns": ()}),
        "motif-network": Stage({"networks.max_plots": 0}),
        "consensus": Stage({"networks.consensus_share": 0}),
        "no-vines": Stage({"fusion.few_vines": 0}),
        "taught-light": Stage({"lighting.same_plot": math.inf}, needs_deck=True),
        "probes": Stage({"probe.fitted": False}, needs_deck=True),
        "re-ranker": Stage({"rerank.learned": False}, needs_deck=True),
        "whole-cards": Stage({"identity.by_card": False}, needs_deck=True),
        "mirror": Stage({"decks.unmirrored": -math.inf}, needs_deck=True),
    },
    FLOWER_GAME: {
        "rims": Stage({"cards.min_band": math.inf}),
        "second-search": Stage({"proposals.second_search": False}),
        "die-turns": Stage({"dice.augmentations": ()}),
        "finder-score": Stage({"dice.score_power": 0}),
        "one-size": Stage({"dice.min_for_plane": math.inf}),
        "eleven": Stage({"count.max_tipped": -1}),
        "stray-colour": Stage({"count.max_stray": 0}),
        "printed-dice": Stage({"count.max_printed": -1}),
        "die-sides": Stage({"colours.side_reach": 0}),
        "coloured-pips": Stage({"colours.vivid_ink": math.inf}),
        "burnt-channels": Stage({"colours.burnt_gain": 0}),
        "set-sizes": Stage({"colours.min_for_count": math.inf}),
        "any-light": Stage({"lighting.warmths": (0, 0.1, 0.1), "lighting.rises": ()}),
        "two-lamps": Stage({"lighting.rises": ()}),
        "number-place": Stage({"numbers.same_place": math.inf}),
        "mirror": Stage({"numbers.unmirrored": 0}),
        "taught-art": Stage({"matching.art_weight": 0}, needs_deck=True),
    },
}


def without(game: str, *stages: str) -> Any:
    """The parameters of the game's reader with those stages switched off."""
    params: Any = READERS[game]
    for key, value in (pair for stage in stages for pair in STAGES[game][stage].off.items()):
        section, name = key.split(".")
        params = replace(params, **{section: replace(getattr(params, section), **{name: value})})
    return params
