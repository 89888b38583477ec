"""How each game is set up and how it ends, for so many players under the rules chosen."""

from scorer.rules.flower import DICE_PER_COLOUR
from scorer.rules.garden_score import MAX_GARDENERS
from scorer.rules.switches import ADVANCED


def garden_reminder(players: int, rules: frozenset[str]) -> tuple[str, ...]:
    spare = 4 * (MAX_GARDENERS - players)
    return (
        "Shuffle Sunrise, Noon and Sunset as three separate piles. Every garden begins as one Sunrise card.",
        f"Put {spare} cards of each pile back in the box." if spare else "With four, all the cards stay in.",
        "Make one draw pile: Sunrise on top, then Noon, then Sunset.",
        "Whoever had a strawberry most recently begins, unless you draw for it.",
        "The end: once the draw pile and one compost pile are both used up."
        if rules & ADVANCED
        else "The end: once the draw pile is used up and its last card is laid.",
    )


def flower_reminder(players: int, rules: frozenset[str]) -> tuple[str, ...]:
    return (
        "Lay the cards 1, 2, 3, 5 and 8 in that order as a ring.",
        f"Each of you takes one colour: its pawn and its {DICE_PER_COLOUR} dice. Roll them all and leave them in view.",
        "The start player's pawn goes on the two printed dice of card 1. Turns pass to the left.",
        f"The end: after {DICE_PER_COLOUR} turns each, when all {players * DICE_PER_COLOUR} dice lie on the cards.",
    )
