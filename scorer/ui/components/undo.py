"""Undo and Redo. Each says what it did, and reopens what that was about."""

from scorer.play import Answer
from scorer.play.actions import Counted, Seated, Skipped
from scorer.play.log import Entry
from scorer.ui.markup import Html, button, icon, join
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, Focus
from scorer.ui.state.taps import tap


@tap
def undo(context: PageContext, number: int) -> None:
    """The number is that of the entry that was on show, so a tap that comes twice takes back one."""
    phone = context.session.phone
    if (entry := context.log.to_undo(phone)) and entry.number == number:
        _reopen(context, entry)
        context.change(context.log, lambda log: log.undo(phone))
        context.session.notices.insert(0, f"Undone: {entry.words}.")


@tap
def redo(context: PageContext, number: int) -> None:
    phone = context.session.phone
    if (entry := context.log.to_redo(phone)) and entry.number == number:
        _reopen(context, entry)
        context.change(context.log, lambda log: log.redo(phone))
        context.session.notices.insert(0, f"Done again: {entry.words}.")


def undo_buttons(context: PageContext) -> Html:
    def one(words: str, entry: Entry | None) -> Html:
        message = (undo if words == "Undo" else redo)(entry.number if entry else 0)
        title = entry and f"{words} {entry.words}"
        return button("bare", message, icon(words.lower()), aria_label=words, title=title, disabled=not entry)

    log, phone = context.log, context.session.phone
    return join(one("Undo", log.to_undo(phone)), one("Redo", log.to_redo(phone)))


def _reopen(context: PageContext, entry: Entry) -> None:
    focus = context.focus
    match entry.actions[-1]:
        case Skipped(question):
            context.set_focus(Focus(question.seat, task=ASKING))
        case Answer(question) if question.likely or focus.task == ASKING:
            context.set_focus(Focus(question.seat, task=ASKING))
        case Answer(question) if focus.task_state is None:  # else dice are being added, one after another
            context.set_focus(Focus(question.seat, question.piece))
            context.session.scroll_to(".chosen")
        case Counted(player, line) if places := [one for one in context.play.places if one.key == player and one.seat]:
            context.set_focus(Focus(places[0].seat, line=(player, line)))
        case Seated(seats, replacing):
            context.set_focus(Focus(next(iter((*replacing, *(seat.id for seat in seats))), None)))
