"""Score pads: what a player counts at the table, and the points that follow from it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorer.rules.flower import CARD_VALUES, COLOURS, DICE_PER_COLOUR, FLOWER_LINES, Die, Flower
from scorer.rules.flower_score import score_flower
from scorer.rules.garden import WILDLIFE_IN_DECK
from scorer.rules.garden_score import MAX_GARDENERS, line_names
from scorer.rules.words import counted

Counts = Mapping[str, int]  # one player's, by the tally's name; under a line's name, points that replace its tallies


class Tally(NamedTuple):
    """A row of a pad."""

    name: str  # saved games hold it, so it never changes
    line: str
    label: str
    things: str  # what is counted
    each: int = 0  # points
    most: int = 99


class Column(NamedTuple):
    """What one player's counts come to."""

    points: Mapping[str, int]  # by line
    fault: str = ""  # what is missing or cannot be, to follow the player's name
    idle: Collection[str] = ()  # the tallies that can stay blank


class Pad(NamedTuple):
    most_players: int
    tallies: Callable[[frozenset[str]], Sequence[Tally]]  # those in play under the rules
    columns: Callable[[Sequence[Counts], frozenset[str]], Iterator[Column]]


_GARDEN = (
    Tally("#plants", "plants", "Plants", "finished plants", 5),
    Tally("#water", "water", "Water", "water plots", 3),
    Tally("#path", "path", "Path", "plot lengths", 1),
    Tally("#gravel", "gravel", "Gravel", "gravel plots", -2),
    Tally("#sculpture", "sculpture", "Sculpture", "gravel by statues", 3),
    Tally("#statues", "sculpture", "Statues", "statues", 1),
    Tally("#wildlife", "wildlife", "Wildlife", "baths and hives", 3, WILDLIFE_IN_DECK),
    Tally("#pools", "pools", "Pools", "joined water plots", 2),
)
_FLOWER = tuple(
    tally
    for card in CARD_VALUES
    for tally in (
        Tally(f"#dice-{card}", "sprout", f"Card {card}", "dice", card, DICE_PER_COLOUR),
        Tally(f"#pips-{card}", "seed", f"Pips on {card}", "pips", most=6 * DICE_PER_COLOUR),
    )
)


def _garden_tallies(rules: frozenset[str]) -> list[Tally]:
    lines = line_names(rules)
    return [one for one in _GARDEN if one.line in lines and (one.name != "#statues" or "statues-score" in rules)]


def _garden_columns(players: Sequence[Counts], rules: frozenset[str]) -> Iterator[Column]:
    for counts in players:
        tallies = [one for one in _garden_tallies(rules) if one.line not in counts]
        given, points = {one.name: counts.get(one.name, 0) for one in tallies}, dict.fromkeys(line_names(rules), 0)
        for tally in tallies:  # the first bird bath or beehive scores nothing
            points[tally.line] += tally.each * max(0, given[tally.name] - (tally.line == "wildlife"))
        faults = {
            "has a blank field; type 0 for none": any(name not in counts for name in given),
            "has more gravel by statues than gravel": given.get("#sculpture", 0) > given.get("#gravel", 99),
            "has more joined water than water": given.get("#pools", 0) > given.get("#water", 99),
            "has 1 joined water plot, but a pool takes two": given.get("#pools") == 1,
        }
        yield Column(points, next((words for words, holds in faults.items() if holds), ""))


def _flower_columns(players: Sequence[Counts], rules: frozenset[str]) -> Iterator[Column]:
    """Only a card's sum of pips matters, so one die stands for it."""
    dice = (
        Die(str(player), 0 if die else counts.get(f"#pips-{card}", 0), card)
        for player, counts in enumerate(players)
        for card in CARD_VALUES
        for die in range(counts.get(f"#dice-{card}", 0))
    )
    scored = {one.name: one.points for one in score_flower(Flower(tuple(dice)), rules).players}
    for player, counts in enumerate(players):
        held, faults, idle = {card: counts.get(f"#dice-{card}", 0) for card in CARD_VALUES}, [], []
        if "sprout" not in counts and (total := sum(held.values())) != DICE_PER_COLOUR:
            faults.append(f"has {counted(total, 'die', 'dice')}, not {DICE_PER_COLOUR}")
        if "sprout" in counts and "seed" not in counts:
            faults.append("has points for sprout only; type their dice instead")
        for card, own in held.items():
            if not own or own < max(one.get(f"#dice-{card}", 0) for one in players):
                idle.append(f"#pips-{card}")
            elif "seed" not in counts and not own <= counts.get(f"#pips-{card}", 0) <= 6 * own:
                faults.append(f"has most dice on card {card}; type their pips, {own} to {6 * own}")
        yield Column(scored.get(str(player), dict.fromkeys(FLOWER_LINES, 0)), next(iter(faults), ""), idle)


GARDEN_PAD = Pad(MAX_GARDENERS, _garden_tallies, _garden_columns)
FLOWER_PAD = Pad(len(COLOURS), lambda _: _FLOWER, _flower_columns)
