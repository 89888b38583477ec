"""Undo and Redo. Each says what it did, and reopens what that was about."""

from scorer.play import Answer
from scorer.play.actions import Counted, Seated, Skipped
from scorer.play.log import Entry
from scorer.ui.markup import Content, Html, Tap, button, icon, join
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


def undo_buttons(context: PageContext, answers_only: bool = False, first: Tap | None = None) -> Html:
    """Amid the questions it takes back `answers_only`, and before any of those a tap that has made no entry yet."""

    def one(words: str, entry: Entry | None, instead: Tap | None = None) -> Content:
        entry = entry if entry and (not answers_only or isinstance(entry.actions[-1], Answer | Skipped)) else None
        if words == "Redo" and not entry:
            return None
        message = instead or (undo if words == "Undo" else redo)(entry.number if entry else 0)
        title = "Undo the last tap" if instead else entry and f"{words} {entry.words}"
        return button(
            "bare", message, icon(words.lower()), aria_label=words, title=title, disabled=not (entry or instead)
        )

    log, phone = context.log, context.session.phone
    return join(one("Redo", log.to_redo(phone)), one("Undo", log.to_undo(phone), first))


def _reopen(context: PageContext, entry: Entry) -> None:
    focus = context.focus
    match entry.actions[-1]:
        case Skipped(question):
            context.set_focus(Focus(question.seat, task=ASKING))
        case Answer(question) if question.likely or focus.task == ASKING:
            context.set_focus(Focus(question.seat, task=ASKING))
        # A mend of a line stays with that line, and dice are added one after another.
        case Answer(question) if focus.task_state is None and not focus.line:
            context.fix(Focus(question.seat, question.piece))
            context.session.scroll_to(".chosen")
        case Counted(player, line) if places := [one for one in context.play.places if one.key == player and one.seat]:
            context.explain(places[0].seat, player, line)
        case Seated(seats, replacing):
            context.set_focus(Focus(next(iter((*replacing, *(seat.id for seat in seats))), None)))
