"""Where things stand, in a sentence."""

from scorer.play import Play, Unfinished


def status(play: Play) -> str:
    several = len(play.places) > 1
    if play.unfinished == Unfinished.EMPTY:
        return "Type what each player has." if play.table.pad else f"A {play.game.noun} is still empty."
    if play.unfinished == Unfinished.INCOMPLETE and play.seems_midgame:
        return "This looks like a game that is not over."
    if play.unfinished == Unfinished.INCOMPLETE:
        faults = (f"{one.player.name} {one.column.fault}." for one in play.places if one.column and one.column.fault)
        return next(faults, f"Some {play.game.pieces} are missing, or too many.")
    if play.purpose:
        doubt = " A score with ? has not been checked." if play.unsure_lines else ""
        return f"This is how the game stands now. It is not kept in the history.{doubt}"
    if play.unsure_lines:
        if play.confirmed:
            return "Accepted as it stood. A score with ? has not been checked."
        doubt = "A score with ? has not been checked" if play.question else "A score with ? is still in doubt"
        if not several:
            return f"{doubt}."
        return f"The winner is certain. {doubt}." if play.assessment.winner_sure else f"{doubt}. The lead may change."
    if any(map(play.warnings, play.seats)):
        return "Something looks odd; see the warning."
    if play.table.guessed:
        return "A name with ? is a guess from the last game."
    if not any(seat.reading for seat in play.seats):
        return "Scored as entered."
    return "The scores are sure. Tap one to see why." if several else "The score is sure. Tap it to see why."
