"""Where things stand, under the score sheet."""

from collections.abc import Sequence

from scorer.play import Play, Unfinished
from scorer.rules.words import counted
from scorer.ui.components.controls import row
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap


@tap
def show_warnings(context: PageContext, seat: str) -> None:
    context.set_focus(Focus(seat))
    context.session.scroll_to(".editor .warning")


def status_view(context: PageContext, bests: Sequence[str]) -> Html:
    """The first of the personal `bests` has this place."""
    play, step = context.play, None
    warned = [seat.id for seat in play.table.seats for _ in play.warnings(seat)]
    if warned:  # each tap goes on to the next photo that has any
        seats = list(dict.fromkeys(warned))
        following = seats[(seats.index(context.focus.seat) + 1) % len(seats) if context.focus.seat in seats else 0]
        step = button("check", show_warnings(following), icon("warning"), counted(len(warned), "warning"))
    calm = not (warned or play.question or play.unsure_lines or play.awaited) and play.unfinished in (
        None,
        Unfinished.ALONE,
    )
    words = tag("p", "standing", icon("tick") if calm else None, status(play, bool(warned)), role="status")
    if bests:
        words = tag("p", "standing best", icon("crown"), bests[0], role="status")
    return row(words, step, cls="status")


def awaited(play: Play) -> str:
    name, count = play.awaited[0], len(play.party)
    whose = f"{name}'s" if name else "the next"
    return f"Now {whose} {play.game.noun}, {count - len(play.awaited) + 1} of {count}"


def status(play: Play, warned: bool) -> str:
    left, contest, noun = play.assessment.questions_left, len(play.places) > 1, play.game.noun
    questions = counted(left, "question")
    if play.unfinished == Unfinished.UNREAD:
        return "Say what the new photo is." if play.table.waiting else "Retake the unread photo, or remove it."
    if play.unfinished == Unfinished.EMPTY:
        return (
            "Type what each player has, and the pad does the sums." if play.table.pad else f"A {noun} is still empty."
        )
    if play.awaited:
        return f"{awaited(play)}."
    if play.unfinished == Unfinished.INCOMPLETE:
        lacking = f"Some {play.game.pieces} are missing or too many; mend that, or tick the warning."
        return next(
            (f"{one.player.name} {one.column.fault}." for one in play.places if one.column and one.column.fault),
            lacking,
        )
    if left and any(map(play.photo_warnings, play.seats)) and not play.confirmed:
        return "A photo has a warning; take another, or answer the questions."
    if play.unfinished == Unfinished.OPEN:
        return "The winner is open; " + (f"{questions} could decide it." if left else "check the scores marked ?.")
    if (contest and not play.assessment.winner_sure) or (play.confirmed and play.unsure_lines):
        return "Accepted as it stood" + (f", with {questions} unanswered." if left else ".")
    lead = "The winner is certain; " if contest and not warned else ""
    if left:
        return f"{lead}{questions} could move {'a' if contest else 'the'} total."
    if play.unsure_lines:
        return f"{lead}the scores marked ? are unsure.".capitalize()
    if warned:
        return "No question is left, but check the warnings."
    if not any(seat.reading for seat in play.seats):
        return "Scored as entered."
    return "The scores are sure." if contest else "The score is sure."
