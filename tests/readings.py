"""Seats made without a photo's being read."""

from dataclasses import replace

import numpy as np

from scorer.play.seat import Seat, StoredPhoto
from scorer.rules import Die, garden_from_text
from scorer.rules.flower import CARD_VALUES
from scorer.vision.dandelions.beliefs import DieBeliefs
from scorer.vision.dandelions.result import FlowerReading, SeenCard, SeenDie
from scorer.vision.garden.beliefs import Beliefs
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.result import GardenReading

GRID = Grid(np.diag([99.0, 99, 1]))
CARDS = tuple(SeenCard(value, (value, 0), ()) for value in CARD_VALUES)


def photo(name):
    return StoredPhoto(name, f"{name}.jpg", 1, 800, 600)


def garden_seat(garden, doubts=None, known=True, warnings=(), hidden=(), grid=GRID, **fields):
    """`doubts` has for a cell the chance of being another plot, or none. A deck knows its cards by default."""
    garden = garden_from_text(garden) if isinstance(garden, str) else garden
    beliefs = Beliefs.of_labels(garden.plots, doubts)
    beliefs = replace(beliefs, known=frozenset(garden.plots if known and (hidden or not warnings) else ()))
    return Seat(reading=GardenReading(garden, grid, beliefs, warnings=warnings, hidden=hidden), **fields)


def seen(place, colour, value, garden, **doubts):
    beliefs = DieBeliefs(1, {value: 1}, {colour: 1}, {garden or 0: 1})
    return SeenDie(Die(colour, value, garden), (place * 20, 0), 10, beliefs=replace(beliefs, **doubts))


def flower_seat(changed=None, without=(), known=True, **fields):
    """Yellow (dice 0 to 10) holds card 8 and wins by far. Green (11 to 21) holds card 1, and has one die on card 8."""
    facts = [("yellow", 3, 8)] * 11 + [("green", 2, 8)] + [("green", 2, 1)] * 10
    dice = (seen(n, *one, **(changed or {}).get(n, {})) for n, one in enumerate(facts) if n not in without)
    known = {"known_cards": True, "known_colours": ("green", "yellow")} if known and "warnings" not in fields else {}
    return Seat(reading=FlowerReading(tuple(dice), CARDS, **known, **fields))
