"""The winner, and personal bests."""

from scorer.history.people import person
from scorer.play import Play
from scorer.play.verdict import headline
from scorer.ui.markup import Html, icon, tag
from scorer.ui.state.context import PageContext


def headline_view(play: Play) -> Html:
    words = headline(play)
    crown = icon("crown") if play.winners else None
    return tag("div", "headline" + (" long" if len(words) > 20 else ""), crown, tag("span", "", words), role="status")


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
        f"A new personal best for {player.name}: {player.total}, up from {best}."
        for player in players
        if (best := bests.get(person(player.name), player.total)) < player.total
    ]
