"""The winner, and personal bests."""

import re

from scorer.history.people import person
from scorer.play import Play
from scorer.play.verdict import headline
from scorer.ui.markup import Html, icon, tag
from scorer.ui.state.context import PageContext


def headline_view(play: Play) -> Html:
    """Each name keeps its own direction of writing, and cannot turn the words around it."""
    names = sorted((place.player.name for place in play.places), key=len, reverse=True)
    parts = re.split(f"({'|'.join(map(re.escape, names))})", headline(play)) if names else [headline(play)]
    words = (tag("bdi", "", part) if count % 2 else part for count, part in enumerate(parts))
    return tag("div", "headline", icon("crown") if play.winners else None, tag("span", "", words), role="status")


def personal_bests(context: PageContext) -> list[str]:
    """A sentence for each player whose sure total beats all their earlier games that were scored the same way."""
    play = context.play
    if play.unfinished or not play.table.given_names or play.sample:
        return []
    scoring, earlier = (
        play.game.scoring,
        sorted(context.history.bests(play.game.name, play.played), key=lambda one: one[2]),
    )
    bests = {person(name): best for name, rules, best in earlier if scoring(rules.split()) == scoring(play.rules)}
    players = (one.player for one in play.scores.ranked if one.key in play.table.given_names and play.is_sure(one.key))
    return [
        f"{player.name} has a new personal best: {player.total}, up from {best}."
        for player in players
        if (best := bests.get(person(player.name), player.total)) < player.total
    ]
