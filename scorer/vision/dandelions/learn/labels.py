"""Reading the position file that comes with a photo to be taught."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from scorer.errors import InputError
from scorer.rules.documents import Record, standardise
from scorer.rules.flower import CARD_VALUES
from scorer.rules.positions import MAX_DICE, flower_from_json
from scorer.vision.common.arrays import Mask, Points
from scorer.vision.photo.decode import Photo


@dataclass(frozen=True, eq=False)
class FlowerLabel:
    """In pixels of the working picture."""

    cards: Points  # a point on each, in rising order
    dice: Points
    colours: list[str]
    sure: Mask  # of the dice, those that are not marked unsure
    replace: bool  # whether it is to win over lessons that it contradicts


def _point(record: Record, photo: Photo) -> Points:
    size = np.array(photo.pixels.shape[1::-1])
    try:
        point = np.array(record.fields.get("at"), float).reshape(2) / photo.scale
    except (TypeError, ValueError, OverflowError):
        point = np.full(2, np.nan)
    if not (np.abs(point - size / 2) <= 0.6 * size).all():
        record.refuse_field("at", "a point [x, y] in the photo")
    return np.asarray(point)


def parse_label(document: Mapping[str, Any], photo: Photo) -> FlowerLabel:
    source = f"The label of {photo.name}"
    fields = standardise(document, source)
    fields["dice"] = fields.get("dice") or []
    top, dice = Record(fields, source, "the position"), flower_from_json(fields, source).dice
    records = list(top.items("gardens", "garden", 100))
    values = [record.number("value", CARD_VALUES, "the card's value (1, 2, 3, 5 or 8)") for record in records]
    if sorted(values) != list(CARD_VALUES):
        top.refuse("does not list each of the five cards once", "give 'gardens' a point on cards 1, 2, 3, 5 and 8")
    if any(record.fields.get("unsure") for record in records):
        raise InputError(
            f"The values of the cards in {photo.name} are still unsure, and a wrong lesson would spoil later games; "
            "check them in the page, or correct them in the label and remove each card's 'unsure'."
        )
    # A die entered by hand has no place in the photo.
    placed = [pair for pair in zip(dice, top.items("dice", "die", MAX_DICE), strict=True) if not pair[1].blank("at")]
    return FlowerLabel(
        cards=np.array([_point(records[values.index(value)], photo) for value in CARD_VALUES]),
        dice=np.reshape([_point(record, photo) for _, record in placed], (-1, 2)),
        colours=[die.colour for die, _ in placed],
        sure=np.array([not record.fields.get("unsure") for _, record in placed], bool),
        replace=fields.get("replace") is True,
    )
