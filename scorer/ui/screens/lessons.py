"""Photos of cards that wait to be taught, and the lessons that a deck holds."""

from functools import partial

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.rules.words import counted
from scorer.ui.controls import deletion, hint, page_of, pager, row
from scorer.ui.intake import sample_buttons
from scorer.ui.markup import Content, Html, button, icon, join, tag
from scorer.ui.sitting import Sitting
from scorer.ui.taps import tap
from scorer.ui.visit import Focus

LESSONS_A_PAGE = 10
_LESSON = "lesson"


@tap
def teach(sitting: Sitting, number: int) -> None:
    seat, deck = sitting.table.seat(number), sitting.shelf.current()
    picture = sitting.picture(seat)
    if picture is None or seat.draft is None:
        raise InputError("That photo is no longer on the disk; discard it and add it again.")
    sitting.game.course.teach(seat.draft, picture.photo, deck)
    sitting.remove_seat(number)
    sitting.visit.news.append(f"The deck '{deck.name}' has learned {picture.kept.name}.")
    sitting.visit.scroll_to(".teaching h2")


@tap
def discard(sitting: Sitting, number: int) -> None:
    sitting.remove_seat(number)


@tap
def open_lesson(sitting: Sitting, id: str | None) -> None:
    sitting.look(Focus(task=_LESSON, work=id, page=sitting.focus.page))


@tap
def forget(sitting: Sitting, id: str) -> None:
    sitting.shelf.current().remove(id)
    sitting.visit.news.append("The lesson has been forgotten.")


def waiting_view(sitting: Sitting) -> Html:
    """The first photo that waits; the others follow as each is taught."""
    seats = sitting.table.seats
    if not seats:
        return join(tag("h2", "", "See how it goes on a sample"), sample_buttons(sitting))
    seat = seats[0]
    picture = sitting.picture(seat)
    question = "Discard this photo and its corrections?"
    return join(
        tag("h2", "", "Check the labels", f" ({counted(len(seats) - 1, 'more photo')} to come)" if seats[1:] else None),
        tag(
            "div",
            "editor",
            sitting.game.course.review(sitting, seat, seat.draft, picture) if picture and seat.draft else None,
        ),
        hint("These are the sample's cards, not yours; teach them to a deck of their own.") if seat.sample else None,
        row(
            deletion(sitting, "cards", "Discard", question, discard(seat.number)),
            button("primary", teach(seat.number), icon("tick"), "Teach these cards", data_busy="Learning"),
        ),
    )


def lesson_list(sitting: Sitting, deck: Deck) -> Html:
    lessons = deck.lessons(sitting.game.facts.name)[::-1]
    page = page_of(sitting, len(lessons), LESSONS_A_PAGE)
    shown = lessons[page * LESSONS_A_PAGE : (page + 1) * LESSONS_A_PAGE]
    return join(
        tag("h2", "", "What this deck has learned"),
        tag("div", "list", map(partial(_lesson, sitting), shown))
        if lessons
        else hint("Nothing yet. Teach it the cards, or confirm a game."),
        pager(page, len(lessons), LESSONS_A_PAGE),
    )


def _lesson(sitting: Sitting, lesson: Lesson) -> Html:
    is_open = (sitting.focus.task, sitting.focus.work) == (_LESSON, lesson.id)
    taught = lesson.taught.astimezone()
    inside: Content = None
    if is_open:
        with sitting.visit.reporting():
            inside = tag("div", "lesson", sitting.game.course.lesson(lesson))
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
        deletion(sitting, lesson.id, "Forget this lesson", question, forget(lesson.id), cls="bare"),
        inside,
    )
