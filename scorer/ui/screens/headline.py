"""Who has won, said only when it is so."""

from scorer.history import Unfinished
from scorer.history.people import person
from scorer.rules.words import listed
from scorer.ui.markup import Html, icon, tag
from scorer.ui.state.context import PageContext


def headline(context: PageContext) -> str:
    sheet, unfinished = context.result.sheet, context.unfinished
    if not sheet.players:
        return "No score yet"
    best, leaders = max(player.total for player in sheet.players), sheet.winners
    if unfinished == Unfinished.UNREAD:
        return "No winner while a photo is unread"
    if len(sheet.players) == 1:
        return f"{leaders[0]} scores {best}" + " so far" * (not context.doubt.settled and not context.table.confirmed)
    if unfinished == Unfinished.EMPTY and not any(player.total for player in sheet.players):
        return "No score yet"
    if unfinished:
        return f"{listed(leaders)} {'lead' if leaders[1:] else 'leads'} so far with {best}"
    return f"{listed(leaders)} {'share the win' if leaders[1:] else 'wins'} with {best}"


def headline_view(context: PageContext) -> Html:
    words = headline(context)
    crown = icon("crown") if context.winners else None
    return tag("div", "headline" + " long" * (len(words) > 24), crown, tag("span", "", words), role="status")


def personal_bests(context: PageContext) -> list[str]:
    """A sentence for each player who has beaten all their earlier games."""
    table = context.table
    if context.unfinished or not table.names or any(seat.sample for seat in table.seats):
        return []
    bests = {person(one.player): one.best for one in context.history.standings(table.game, before=table.played)}
    return [
        f"A new personal best for {player.name}: {player.total}, up from {best}."
        for slot, player in context.result.ranked()
        if slot.key in table.names and (best := bests.get(person(player.name), player.total)) < player.total
    ]
