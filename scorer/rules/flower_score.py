"""Scoring Dandelions."""

from collections.abc import Iterable, Iterator, Mapping

from scorer.rules.flower import CARD_VALUES, FLOWER_GAME, FLOWER_LINES, Flower
from scorer.rules.sheet import Evidence, Majority, Player, Sheet, idle_overrides, make_lines
from scorer.rules.switches import known_rules
from scorer.rules.words import counted, listed


def score_flower(flower: Flower, rules: Iterable[str] = frozenset()) -> Sheet:
    """One game, with a player for each colour. Each line has evidence for every card that the player has dice on."""
    split = "split-ties" in known_rules(rules)
    colours = flower.colours
    evidence: dict[str, dict[str, list[Evidence]]] = {colour: {line: [] for line in FLOWER_LINES} for colour in colours}
    for card in CARD_VALUES:
        held = {colour: dice for colour in colours if (dice := _dice_on(flower, card, colour))}
        for colour, dice in held.items():
            text = f"{counted(len(dice), 'die', 'dice')} on card {card}, at {card} each."
            evidence[colour]["sprout"].append(Evidence(text, card * len(dice), card=card, dice=dice))
        if held:
            for colour, seed in _seeds(flower, card, held, split):
                evidence[colour]["seed"].append(seed)
    players = [Player(colour, make_lines(evidence[colour], flower.overrides.get(colour, {}))) for colour in colours]
    lines = {player.name: player.lines for player in players}
    warnings = flower.problems() + [
        f"{colour}: {warning}"
        for colour, overrides in flower.overrides.items()
        for warning in idle_overrides(lines.get(colour, ()), overrides)
    ]
    return Sheet(FLOWER_GAME, tuple(players), tuple(warnings))


def _dice_on(flower: Flower, card: int, colour: str) -> tuple[int, ...]:
    return tuple(index for index, die in enumerate(flower.dice) if die.garden == card and die.colour == colour)


def _seeds(
    flower: Flower, card: int, held: Mapping[str, tuple[int, ...]], split: bool
) -> Iterator[tuple[str, Evidence]]:
    pips = {colour: sum(flower.dice[index].value for index in dice) for colour, dice in held.items()}
    most = max(map(len, held.values()))
    leaders = [colour for colour, dice in held.items() if len(dice) == most]
    lowest = min(pips[colour] for colour in leaders)
    winners = [colour for colour in leaders if pips[colour] == lowest]
    points = lowest // len(winners) if split else lowest
    dice_each, pips_each = counted(most, "die", "dice"), counted(lowest, "pip")
    if len(leaders) == 1:
        majority, reason = Majority.MOST_DICE, f"{winners[0]} has the most dice ({most}) and scores {pips_each}"
    elif len(winners) == 1:
        majority = Majority.LOWEST_PIPS
        reason = (
            f"{listed(leaders)} tie with {dice_each} each, and {winners[0]} wins with the lowest total, {pips_each}"
        )
    else:
        majority = Majority.SHARED
        outcome = f"they split the pips for {points} each" if split else f"each scores {points}"
        reason = f"{listed(winners)} tie with {dice_each} and {pips_each} each, so {outcome}"
    for colour, dice in held.items():
        won = colour in winners
        shortfall = counted(pips[colour], "pip") if colour in leaders else counted(len(dice), "die", "dice")
        text = f"On card {card}, {reason}" + ("." if won else f"; {colour} has {shortfall} there.")
        yield colour, Evidence(text, points if won else 0, not won, card=card, dice=dice, majority=majority)
