"""Where things stand, under the score sheet, and the next thing to do about it."""

from scorer.history import Unfinished
from scorer.rules.words import counted
from scorer.ui.components.controls import row, undo_button
from scorer.ui.components.questions import begin
from scorer.ui.markup import Content, Html, button, icon, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap


@tap
def show_warnings(context: PageContext, seat: int) -> None:
    context.set_focus(Focus(seat))
    context.session.scroll_to(".editor .warning")


def standing_view(context: PageContext) -> Html:
    warned = _warned(context)
    steps: list[Content] = []
    if context.doubt.questions:
        steps.append(button("primary" if context.doubt.winner_open else "check", begin(), "Answer the questions"))
    if warned:  # each tap goes on to the next photo that has any
        following = next((number for number in warned if number > (context.focus.seat or 0)), warned[0])
        steps.append(button("check", show_warnings(following), icon("warning"), counted(len(warned), "warning")))
    calm = not any(steps) and context.doubt.settled and context.unfinished in ("", Unfinished.ALONE)
    words = tag("p", "standing", icon("tick") if calm else None, standing(context, bool(warned)), role="status")
    return tag("div", "next-step", row(words, undo_button(context, bare=True)), row(steps) if any(steps) else None)


def standing(context: PageContext, warned: bool) -> str:
    doubt, table, contest = context.doubt, context.table, len(context.result.slots) > 1
    questions = counted(doubt.questions, "question")
    if context.unfinished == Unfinished.UNREAD:
        return "Retake the unread photo, or remove it."
    if context.unfinished == Unfinished.EMPTY:
        return f"A {context.game.noun} is still empty."
    if doubt.winner_open and contest and table.confirmed:
        return "Accepted as it stood" + (f", with {questions} unanswered." if doubt.questions else ".")
    if doubt.winner_open and contest:
        return "The winner is open; " + (
            f"{questions} could decide it." if doubt.questions else "check what is marked."
        )
    lead = "The winner is certain; " if contest and not warned else ""
    if doubt.questions:
        return f"{lead}{questions} could move {'a' if contest else 'the'} total."
    if not doubt.settled:
        return f"{lead}the scores marked ? are unsure.".capitalize()
    if warned:
        return "No question is left, but check the warnings."
    if not any(seat.readings or seat.photo for seat in table.seats):
        return "Scored as entered."
    return "The scores are sure." if contest else "The score is sure."


def _warned(context: PageContext) -> list[int]:
    """The seat of each warning that nobody has dismissed."""
    return [
        seat.number
        for seat in context.table.seats
        for one in (
            (*context.game.photo_warnings(seat), *context.result.warnings[seat.number])
            if seat.draft
            else [seat.trouble]
        )
        if one not in seat.dismissed
    ]
