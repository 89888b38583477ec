"""How a taught flower is kept in a deck: a picture of it, with its outlines, dice and hues."""

from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from scorer.rules.flower import CARD_VALUES
from scorer.vision.dandelions.cards.shapes import area

FACTS_FORMAT = 1
LESSON_SIDE = 640  # pixels across a lesson's picture


def usable(facts: Mapping[str, Any]) -> bool:
    try:
        outlines = [np.array(outline, float).reshape(len(outline), 2) for outline in facts["outlines"]]
        dice = np.array(facts["dice"], float).reshape(len(facts["dice"]), 2)
        return (
            facts["format"] == FACTS_FORMAT
            and len(outlines) == len(CARD_VALUES)
            and bool((np.abs(np.concatenate([*outlines, dice])) < 100 * LESSON_SIDE).all())
            and all(len(outline) > 2 and area(outline) > 100 for outline in outlines)
            and all(abs(hue) <= 360 for hue in facts["hues"].values())
            and all(0 <= saturation <= 2 and 0 <= value <= 2 for saturation, value in facts.get("tones", {}).values())
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError, cv2.error):
        return False
