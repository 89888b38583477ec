"""Photos of cards that wait to be taught, and the lessons that a deck holds."""

from functools import partial

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules.words import counted
from scorer.ui.components.controls import delete_button, hint, page_of, pager, row
from scorer.ui.components.photo_input import sample_buttons
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import seen, tap

LESSONS_A_PAGE = 10
_LESSON = "lesson"


@tap
def teach(context: PageContext, number: int) -> None:
    seat, deck = context.table.seat(number), context.shelf.current()
    picture = context.picture(seat)
    if picture is None or seat.draft is None:
        raise InputError("That photo is no longer on the disk; discard it and add it again.")
    context.game.teaching_flow.teach(seat.draft, picture.photo, deck)
    context.remove_seat(number)
    context.session.notices.append(f"The deck '{deck.name}' has learned {picture.stored.name}.")
    context.session.scroll_to(".teaching h2")


@tap
def discard(context: PageContext, number: int) -> None:
    context.remove_seat(number)


@tap
def open_lesson(context: PageContext, id: str | None) -> None:
    context.set_focus(Focus(task=_LESSON, task_state=id, page=context.focus.page))


@tap
def forget(context: PageContext, id: str) -> None:
    context.shelf.current().remove(id)
    context.session.notices.append("The lesson has been forgotten.")


def waiting_view(context: PageContext) -> Html:
    """The first photo that waits; the others follow as each is taught."""
    seats = context.table.seats
    if not seats:
        return join(tag("h2", "", "See how it goes on a sample"), sample_buttons(context))
    seat = seats[0]
    picture = context.picture(seat)
    question = "Discard this photo and its corrections?"
    return join(
        tag("h2", "", "Check the labels", f" ({counted(len(seats) - 1, 'more photo')} to come)" if seats[1:] else None),
        tag(
            "div",
            "editor",
            page_game(context).teaching_flow.review(context, seat, seat.draft, picture)
            if picture and seat.draft
            else None,
            data_seen=seen(seat),
        ),
        hint("These are the sample's cards, not yours; teach them to a deck of their own.") if seat.sample else None,
        row(
            delete_button(context, "cards", "Discard", question, discard(seat.number)),
            button("primary", teach(seat.number), icon("tick"), "Teach these cards", data_busy="Learning"),
        ),
    )


def lesson_list(context: PageContext, deck: Deck) -> Html:
    lessons = deck.lessons(context.game.definition.name)[::-1]
    page = page_of(context, len(lessons), LESSONS_A_PAGE)
    shown = lessons[page * LESSONS_A_PAGE : (page + 1) * LESSONS_A_PAGE]
    return join(
        tag("h2", "", "What this deck has learned"),
        tag("div", "list", map(partial(_lesson, context), shown))
        if lessons
        else hint("Nothing yet. Teach it the cards, or confirm a game."),
        pager(page, len(lessons), LESSONS_A_PAGE),
    )


def _lesson(context: PageContext, lesson: Lesson) -> Html:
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
        delete_button(context, lesson.id, "Forget this lesson", question, forget(lesson.id), cls="bare"),
        inside,
    )
