"""Who has won, said only when it is so."""

from scorer.play.play import Play, Unfinished
from scorer.rules.words import listed


def headline(play: Play) -> str:
    sheet, unfinished = play.sheet, play.unfinished
    if not sheet.players:
        return "No score yet"
    best, leaders = max(player.total for player in sheet.players), sheet.winners
    mark = "?" if not play.is_sure(play.scores.ranked[0].key) else ""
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
