"""Who has won, said only when it is so."""

from scorer.play.actions import Purpose
from scorer.play.play import Play, Unfinished
from scorer.play.seat import Seat
from scorer.rules.words import listed


def seat_title(play: Play, seat: Seat) -> str:
    """Such as "Ann's garden"."""
    if play.purpose == Purpose.ADVICE:
        return "The card" if seat.number == 2 else f"The {play.game.noun}"
    if play.purpose == Purpose.BATCH and seat.photo:
        return seat.photo.name
    player = play.scores.player(str(seat.number)) if play.game.player else None
    return f"{player.name}'s {play.game.noun}" if player else f"The {play.game.noun}"


def headline(play: Play) -> str:
    sheet, unfinished = play.sheet, play.unfinished
    if not sheet.players:
        return "No score yet"
    best, leaders = max(player.total for player in sheet.players), sheet.winners
    mark = "?" if not play.is_sure(play.scores.ranked[0].key) else ""
    if unfinished == Unfinished.UNREAD:
        return "What is the new photo?" if play.table.waiting else "A photo could not be read"
    if len(sheet.players) == 1:
        doubt = play.unsure_lines or unfinished in (Unfinished.INCOMPLETE, Unfinished.NO_GAME)
        return f"{leaders[0]} scores {best}" + (" so far" if doubt and not play.confirmed else mark)
    if unfinished == Unfinished.EMPTY and not any(player.total for player in sheet.players):
        return "No score yet"
    if not play.winners:
        return f"{listed(leaders)} {'lead' if leaders[1:] else 'leads'} so far with {best}"
    return f"{listed(leaders)} {'share the win' if leaders[1:] else 'wins'} with {best}{mark}"
