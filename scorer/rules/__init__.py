"""Positions and scores of both games. Imports no vision and no Streamlit."""

from scorer.rules.flower import FLOWER_GAME, FLOWER_LINES, Die, Flower
from scorer.rules.flower_score import score_flower
from scorer.rules.garden import GARDEN_GAME, Garden, Kind, Plot, Side
from scorer.rules.garden_score import score_gardens
from scorer.rules.positions import flower_from_json, flower_to_json, garden_from_json, garden_to_json
from scorer.rules.sheet import Evidence, Line, Majority, Player, Sheet
from scorer.rules.sketch import flower_to_text, garden_from_text, garden_to_text
from scorer.rules.switches import ADVANCED, FLOWER_SWITCHES, GARDEN_SWITCHES, Switch

__all__ = [
    "ADVANCED",
    "FLOWER_GAME",
    "FLOWER_LINES",
    "FLOWER_SWITCHES",
    "GARDEN_GAME",
    "GARDEN_SWITCHES",
    "Die",
    "Evidence",
    "Flower",
    "Garden",
    "Kind",
    "Line",
    "Majority",
    "Player",
    "Plot",
    "Sheet",
    "Side",
    "Switch",
    "flower_from_json",
    "flower_to_json",
    "flower_to_text",
    "garden_from_json",
    "garden_from_text",
    "garden_to_json",
    "garden_to_text",
    "score_flower",
    "score_gardens",
]
