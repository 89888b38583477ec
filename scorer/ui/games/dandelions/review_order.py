"""Which unsure die to show first."""

from dataclasses import replace

from scorer.rules import score_flower
from scorer.ui.games.dandelions.draft import FlowerDraft, removed, with_die
from scorer.ui.state.score_impact import Totals, score_impact


def impacts(draft: FlowerDraft, rules: frozenset[str]) -> dict[int, tuple[bool, int]]:
    """For each unsure die, whether it could change the winner and the points at stake; the weightiest first."""

    def totals(other: FlowerDraft) -> Totals:
        return {player.name: player.total for player in score_flower(other.flower, rules).players}

    def impact(number: int) -> tuple[bool, int]:
        die = draft.dice[number].die
        others = [replace(die, value=value) for value in (1, 6)]
        others += [replace(die, colour=colour) for colour in draft.flower.colours]
        return score_impact(
            totals(draft), map(totals, [removed(draft, number), *(with_die(draft, number, one) for one in others)])
        )

    found = {number: impact(number) for number, seen in draft.dice.items() if seen.unsure}
    return dict(sorted(found.items(), key=lambda item: item[1], reverse=True))
