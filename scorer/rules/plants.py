"""The plants line: root, then flowers, then fruit."""

from collections.abc import Collection, Iterator

from scorer.rules.garden import Cell, Garden, Kind
from scorer.rules.graphs import largest_pairing, reach, way_to
from scorer.rules.sheet import Evidence
from scorer.rules.words import counted

PLANT_POINTS = 5


def plant_evidence(garden: Garden, own_flower: bool) -> Iterator[Evidence]:
    """Each plant from root to fruit, then each fruit that does not count."""
    fed = reach(garden.cells(Kind.ROOT), lambda cell: garden.joined(cell, Kind.FLOWER))
    choices = {
        fruit: sorted(fed.keys() & garden.joined(fruit, Kind.FLOWER), key=list(fed).index)
        for fruit in garden.cells(Kind.FRUIT)
    }
    bearer = largest_pairing(choices) if own_flower else {fruit: near[0] for fruit, near in choices.items() if near}
    for fruit, flower in sorted(bearer.items()):
        way = way_to(flower, fed)
        text = f"A root feeds this fruit through {counted(len(way) - 1, 'flower')}."
        yield Evidence(text, PLANT_POINTS, cells=(*way, fruit))
    for fruit, flowers in choices.items():
        if fruit not in bearer:
            text, others = _why_not(garden, fruit, flowers)
            yield Evidence(text, near_miss=True, cells=(*others, fruit))


def _why_not(garden: Garden, fruit: Cell, fed_flowers: Collection[Cell]) -> tuple[str, Collection[Cell]]:
    if fed_flowers:
        return "This fruit has no flower of its own: every flower that could feed it bears another.", fed_flowers
    if flowers := garden.joined(fruit, Kind.FLOWER):
        vine = reach(flowers, lambda cell: garden.joined(cell, Kind.FLOWER))
        return "This fruit's flower reaches no root.", list(vine)[::-1]
    if flowers := garden.beside(fruit, Kind.FLOWER):
        return "This fruit lies beside a flower, but they do not join.", flowers
    if roots := garden.joined(fruit, Kind.ROOT):
        return "This fruit is joined to a root with no flower between them.", roots
    return "This fruit has no flower beside it.", ()
