"""Who has won, said only when it is so."""

from scorer.history.people import person
from scorer.play import Play, Unfinished
from scorer.rules.words import listed
from scorer.ui.markup import Html, icon, tag
from scorer.ui.state.context import PageContext


def headline(play: Play) -> str:
    sheet, unfinished = play.sheet, play.unfinished
    if not sheet.players:
        return "No score yet"
    best, leaders = max(player.total for player in sheet.players), sheet.winners
    mark = "?" * (not play.is_sure(play.scores.ranked[0].key))
    if unfinished == Unfinished.UNREAD:
        return "No winner while a photo is unread" if not play.table.waiting else "No winner while a photo waits"
    if len(sheet.players) == 1:
        doubt = play.unsure_lines or unfinished == Unfinished.INCOMPLETE
        return f"{leaders[0]} scores {best}" + (" so far" if doubt and not play.confirmed else mark)
    if unfinished == Unfinished.EMPTY and not any(player.total for player in sheet.players):
        return "No score yet"
    if not play.winners:
        return f"{listed(leaders)} {'lead' if leaders[1:] else 'leads'} so far with {best}"
    return f"{listed(leaders)} {'share the win' if leaders[1:] else 'wins'} with {best}{mark}"


def headline_view(play: Play) -> Html:
    words = headline(play)
    crown = icon("crown") if play.winners else None
    return tag("div", "headline" + " long" * (len(words) > 20), crown, tag("span", "", words), role="status")


def personal_bests(context: PageContext) -> list[str]:
    """A sentence for each player whose sure total beats all their earlier games that were scored the same way."""
    play = context.play
    if play.unfinished or not play.table.names or play.sample:
        return []
    scoring, earlier = (
        play.game.scoring,
        sorted(context.history.bests(play.game.name, play.played), key=lambda one: one[2]),
    )
    bests = {person(name): best for name, rules, best in earlier if scoring(rules.split()) == scoring(play.rules)}
    players = (one.player for one in play.scores.ranked if one.key in play.table.names and play.is_sure(one.key))
    return [
        f"A new personal best for {player.name}: {player.total}, up from {best}."
        for player in players
        if (best := bests.get(person(player.name), player.total)) < player.total
    ]
