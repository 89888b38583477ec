"""The advanced lines and house rules that a table can switch on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from scorer.errors import InputError
from scorer.rules.words import listed


@dataclass(frozen=True)
class Switch:
    name: str
    label: str
    help: str
    advanced: bool = False  # an advanced line; otherwise a house rule


GARDEN_SWITCHES = (
    Switch("sculpture", "Sculpture garden", "Gravel beside a statue is worth +1 in place of -2.", advanced=True),
    Switch("wildlife", "Birds and bees", "Two, three or four bird baths and beehives give 3, 6 or 9.", advanced=True),
    Switch("pools", "Reflecting pools", "Water joined to more water is worth 5 in place of 3.", advanced=True),
    Switch("own-flower", "A flower for each fruit", "A flower bears one fruit, where it would bear several."),
    Switch("path-network", "Count the whole path network", "Every branch of the largest network counts."),
    Switch("path-diagonal", "Paths meet diagonally", "Paths on plots that touch only at a corner meet there."),
    Switch("statues-score", "Statues score", "Each statue adds 1 to the sculpture line."),
)
FLOWER_SWITCHES = (
    Switch("split-ties", "Split tied seeds", "Players tied on dice and pips split the pips, rounding down."),
)
ADVANCED = frozenset(switch.name for switch in GARDEN_SWITCHES if switch.advanced)
# What `score_gardens` and `score_flower` accept when called directly. Another game lists its switches itself.
RULE_NAMES = tuple(switch.name for switch in GARDEN_SWITCHES + FLOWER_SWITCHES)


def known_rules(rules: Iterable[str], names: Sequence[str] = RULE_NAMES) -> frozenset[str]:
    """The rules as a set. Another game's are harmless, but a misspelt one would quietly change the score."""
    chosen = frozenset([rules] if isinstance(rules, str) else rules)
    if unknown := sorted(chosen - set(names)):
        raise InputError(f"There is no rule called '{unknown[0]}'; choose from {listed(names, 'or')}.")
    return chosen
