"""Positions of both games to and from JSON."""

from collections.abc import Mapping
from typing import Any

from scorer.rules.documents import Record, plain, shown, standardise, whole_number
from scorer.rules.flower import CARD_VALUES, FLOWER_GAME, Die, Flower
from scorer.rules.garden import EDGES, GARDEN_GAME, Cell, Garden, Kind, Plot, Side

POSITION_FORMAT = 1
MAX_PLOTS = 200  # all 48 cards laid out for teaching show 192
MAX_EXTENT = 100
MAX_DICE = 500
MAX_COLOUR_LENGTH = 40
MAX_OVERRIDE = 9999


def garden_to_json(garden: Garden) -> dict[str, Any]:
    plots = []
    for (row, col), plot in sorted(garden.plots.items()):
        sides = {edge: str(side) for edge, side in zip(EDGES, plot.sides, strict=True) if side != Side.OPEN}
        plots.append({"row": int(row), "col": int(col), "kind": str(plot.kind)} | ({"sides": sides} if sides else {}))
    document = {"game": GARDEN_GAME, "format": POSITION_FORMAT, "plots": plots}
    return document | {"overrides": dict(garden.overrides)} if garden.overrides else document


def flower_to_json(flower: Flower) -> dict[str, Any]:
    document = {"game": FLOWER_GAME, "dice": [dict(vars(die)) for die in flower.dice]}
    return document | {"overrides": dict(flower.overrides)} if flower.overrides else document


def garden_from_json(document: Mapping[str, Any], source: str = "The garden") -> Garden:
    """The garden in a parsed position. `source` names it in any refusal."""
    top = _opened(document, source, GARDEN_GAME)
    plots: dict[Cell, Plot] = {}
    places: dict[Cell, str] = {}
    for record in top.items("plots", "plot", MAX_PLOTS):
        cell = record.number("row"), record.number("col")
        if places.setdefault(cell, record.place) != record.place:
            record.refuse(f"lies at row {cell[0]}, col {cell[1]}, as {places[cell]} does", "keep only one of them")
        record.place += f" (row {cell[0]}, col {cell[1]})"
        marks = record.within("sides", f"'sides' of {record.place}")
        sides = tuple(Side.OPEN if marks.blank(edge) else Side(marks.word(edge, Side)) for edge in EDGES)
        plots[cell] = Plot(Kind(record.word("kind", Kind)), sides)
    for axis, numbers in zip(("rows", "columns"), zip(*plots, strict=True), strict=False):
        if (extent := max(numbers) - min(numbers) + 1) > MAX_EXTENT:
            top.refuse(f"spans {extent} {axis}, over the limit of {MAX_EXTENT}", "check for a mistyped row or col")
    return Garden(plots, _overrides(top.within("overrides", "'overrides'")))


def flower_from_json(document: Mapping[str, Any], source: str = "The flower") -> Flower:
    """The dice in a parsed position. `source` names it in any refusal."""
    top = _opened(document, source, FLOWER_GAME)
    dice = tuple(map(_die, top.items("dice", "die", MAX_DICE)))
    by_colour = top.within("overrides", "'overrides'")
    for colour, lines in by_colour.fields.items():
        if lines is not None and not isinstance(lines, dict):
            by_colour.refuse_field(colour, 'the counts by colour, as in {"green": {"seed": 9}}')
    overrides = {
        colour: _overrides(by_colour.within(colour, f"{shown(colour)} in 'overrides'")) for colour in by_colour.fields
    }
    return Flower(dice, {colour: lines for colour, lines in overrides.items() if lines})


def _die(record: Record) -> Die:
    typed = record.fields.get("colour")
    colour = plain(typed).strip(" .,;") if isinstance(typed, str) else ""
    if not 0 < len(colour) <= MAX_COLOUR_LENGTH:
        record.refuse_field("colour", f"a name of up to {MAX_COLOUR_LENGTH} letters, such as yellow, orange or green")
    value = record.number("value", range(1, 7), "its pips, from 1 to 6")
    wanted = "the value of its card (1, 2, 3, 5 or 8), or null for none"
    return Die(colour, value, None if record.blank("garden") else record.number("garden", CARD_VALUES, wanted))


def _opened(document: Mapping[str, Any], source: str, game: str) -> Record:
    top = Record(standardise(document, source), source, "the position")
    if (version := whole_number(top.fields.get("format")) or 0) > POSITION_FORMAT:
        top.refuse(f"is in format {version} and this version reads up to {POSITION_FORMAT}", "update the program")
    if not top.blank("game"):
        top.word("game", [game])
    return top


def _overrides(record: Record) -> dict[str, int]:
    allowed, wanted = range(-MAX_OVERRIDE, MAX_OVERRIDE + 1), f"a whole number from -{MAX_OVERRIDE} to {MAX_OVERRIDE}"
    return {line: record.number(line, allowed, wanted) for line in record.fields if not record.blank(line)}
