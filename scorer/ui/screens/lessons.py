"""Photos of cards that wait to be taught, and the lessons that a deck holds."""

from functools import partial

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules.words import counted
from scorer.ui.components.controls import (
    contest,
    delete_button,
    hint,
    minding_contest,
    page_of,
    pager,
    row,
    undo_button,
)
from scorer.ui.components.photo_input import retake_button, sample_buttons
from scorer.ui.components.questions import ASKING, begin, preloaded, question_view
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.screens.seats import show_seat
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import seen, tap

LESSONS_A_PAGE = 10
_LESSON = "lesson"


@tap
def teach(context: PageContext, editions: tuple[str, ...], deck_id: str, insist: bool = False) -> None:
    """The photos and the deck are those that were on the screen. A photo that is refused goes on waiting."""
    table, deck, taught = context.table, context.shelf.with_id(deck_id), []
    for seat in (one for one in table.filled if one.edition in editions):
        with minding_contest(context):
            if (picture := context.picture(seat)) is None:
                raise InputError("That photo is no longer on the disk; discard it and add it again.")
            context.game.teaching_flow.teach(table, seat, picture.photo, deck, insist)
            taught.append(seat)
    focus = context.focus
    for seat in taught:
        context.remove_seat(seat.number)
    if focus.confirming:
        context.set_focus(focus)
    if taught:
        context.session.notices.append(f"The deck '{deck.name}' has learned from {counted(len(taught), 'photo')}.")
    context.session.scroll_to(".teaching h2")


@tap
def discard(context: PageContext, number: int) -> None:
    context.remove_seat(number)


@tap
def open_lesson(context: PageContext, id: str | None) -> None:
    context.set_focus(Focus(task=_LESSON, task_state=id, page=context.focus.page))


@tap
def forget(context: PageContext, id: str, deck_id: str) -> None:
    context.shelf.with_id(deck_id).remove(id)
    context.session.notices.append("The lesson has been forgotten.")


def waiting_view(context: PageContext, deck: Deck) -> Html:
    """The photos that wait, one at a time. They are asked about and taught together."""
    table, flow = context.table, page_game(context).teaching_flow
    if not table.seats:
        return join(tag("h2", "", "See how it goes on a sample"), sample_buttons(context))
    left = flow.questions_left(table)
    asking = question_view(context, flow.question(context), left) if context.focus.task == ASKING else tag("div")
    seat = table.find(context.focus.seat) or table.seats[0]
    picture = context.picture(seat)
    tabs = [
        button("", show_seat(one.number), f"Photo {count}", pressed=one is seat)
        for count, one in enumerate(table.seats, 1)
    ]
    everything = partial(teach, tuple(one.edition for one in table.seats), deck.folder.name)
    words = "Discard this photo and its corrections?"
    return join(
        asking,
        tag("h2", "", f"{counted(len(table.seats), 'photo')} to teach"),
        row(
            button("primary", begin(), f"Answer up to {counted(left, 'question')}") if left else None,
            button("" if left else "primary", everything(), icon("tick"), f"Teach '{deck.name}'", data_busy="Learning"),
            undo_button(context, bare=True),
        ),
        tag("div", "", contest(context, everything(True))),
        hint("Add all the photos first, since one answer serves them all." if left else "No question is left."),
        hint("These are the sample's cards, not yours; teach them to a deck of their own." * seat.sample),
        tag("div", "tabs many", tabs if tabs[1:] else None),
        tag(
            "div",
            "editor",
            flow.review(context, seat, seat.draft, picture) if picture and seat.draft else None,
            row(
                retake_button(context, seat),
                delete_button(context, f"cards {seat.edition}", "Discard", words, discard(seat.number)),
            ),
            data_seen=seen(seat),
        ),
        preloaded(context) if left else None,
    )


def lesson_list(context: PageContext, deck: Deck) -> Html:
    lessons = deck.lessons(context.game.definition.name)[::-1]
    page = page_of(context, len(lessons), LESSONS_A_PAGE)
    shown = lessons[page * LESSONS_A_PAGE : (page + 1) * LESSONS_A_PAGE]
    return join(
        tag("div", "", page_game(context).teaching_flow.known(context, deck)),
        tag("h2", "", "What this deck has learned"),
        tag("div", "list", map(partial(_lesson, context, deck), shown))
        if lessons
        else hint("Nothing yet. Teach it the cards, or confirm a game."),
        pager(page, len(lessons), LESSONS_A_PAGE),
    )


def _lesson(context: PageContext, deck: Deck, lesson: Lesson) -> Html:
    is_open = (context.focus.task, context.focus.task_state) == (_LESSON, lesson.id)
    taught = lesson.taught.astimezone()
    inside: Content = None
    if is_open:
        with context.session.reporting_errors():
            inside = tag("div", "lesson", page_game(context).teaching_flow.lesson(lesson))
    entry = button(
        "entry",
        open_lesson(None if is_open else lesson.id),
        tag("bdi", "", lesson.title),
        tag("small", "", f"{taught.day} {taught:%b %Y, %H:%M}"),
        aria_expanded=str(is_open).lower(),
    )
    question = "Forget all that this photo taught?"
    return tag(
        "div",
        "item",
        entry,
        delete_button(
            context, lesson.id, "Forget this lesson", question, forget(lesson.id, deck.folder.name), cls="bare"
        ),
        inside,
    )
