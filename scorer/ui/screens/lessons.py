"""Photos of cards that wait to be taught, and the lessons that a deck holds."""

from functools import partial

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.play.lessons import is_foreign
from scorer.rules.words import counted
from scorer.ui.components.controls import (
    contest,
    delete_button,
    hint,
    page_of,
    pager,
    row,
)
from scorer.ui.components.photo_input import retake_button, sample_buttons
from scorer.ui.components.questions import begin, preloaded, question_view
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.screens.finish import NEW_DECK
from scorer.ui.screens.seats import remove_seat, show_seat
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import dispatch, tap

LESSONS_A_PAGE = 10
SAMPLE_DECK = "Sample cards"  # the only deck that the samples' cards are taught to
_LESSON, _FOREIGN = "lesson", "foreign"


@tap
def teach(
    context: PageContext, seats: tuple[str, ...], deck_id: str, insist: bool = False, mixing: bool = False
) -> None:
    """The photos and the deck are those that were on the screen. A photo that is refused goes on waiting.

    Unless they are `mixing`, cards of another edition than the deck's are asked about first.
    """
    teaching, shelf, taught = context.teaching, context.shelf, set()
    if any(seat.sample for seat in teaching.seats):
        deck = shelf.find(SAMPLE_DECK) if SAMPLE_DECK in shelf.names() else shelf.create(SAMPLE_DECK)
    else:
        deck = shelf.with_id(deck_id)
    if not (insist or mixing) and is_foreign(teaching, deck, partial(context.plays.photo, teaching)):
        context.focus.confirming = _FOREIGN
        return
    for seat in (one for one in teaching.seats if one.id in seats):
        try:
            teaching.teach(seat, context.plays.photo(teaching, seat), deck, insist)
            taught.add(seat.id)
        except InputError as refusal:
            context.report(refusal)
    if taught:
        context.change(teaching, lambda latest: latest.without(taught))
        context.session.notices.append(f"The deck '{deck.name}' has learned from {counted(len(taught), 'photo')}.")
    if not context.focus.confirming:
        context.set_focus(Focus())
        context.session.scroll_to(".teaching h2")


@tap
def teach_new_deck(context: PageContext, seats: tuple[str, ...]) -> None:
    if any(seat.id in seats for seat in context.teaching.seats):
        dispatch(context, teach(seats, context.shelf.start(context.shelf.free_name(NEW_DECK)).folder.name))


@tap
def open_lesson(context: PageContext, id: str | None) -> None:
    context.set_focus(Focus(task=_LESSON, task_state=id, page=context.focus.page))


@tap
def forget(context: PageContext, id: str, deck_id: str) -> None:
    context.shelf.with_id(deck_id).remove(id)
    context.session.notices.append("The lesson has been forgotten.")


def waiting_view(context: PageContext, deck: Deck) -> Html:
    """The photos that wait, one at a time. They are asked about and taught together."""
    teaching, page = context.teaching, game_page(context)
    if not teaching.seats:
        undoing = row(undo_buttons(context)) if teaching.photos else None
        return join(undoing, tag("h2", "", "See how it goes on a sample"), sample_buttons(page.teaching.samples))
    left, asking = teaching.assessment.questions_left, question_view(context, page.asked)
    seat = next((seat for seat in teaching.seats if seat.id == context.focus.seat), teaching.seats[0])
    picture = context.picture(seat)
    tabs = [
        button("", show_seat(one.id), f"Photo {count}", pressed=one is seat)
        for count, one in enumerate(teaching.seats, 1)
    ]
    everything = partial(teach, tuple(one.id for one in teaching.seats), deck.folder.name)
    pieces = [(teaching.game.size(one.position), len(one.unsure)) for one in teaching.assessment.estimates]
    total, unsure = map(sum, zip(*pieces, strict=True))
    progress = f"{total - unsure} of {total} {teaching.game.pieces} are plain so far. " if unsure else ""
    progress += "Add all the photos first, since one answer serves them all. You can leave and come back."
    words = "Discard this photo and its corrections?"
    return join(
        asking,
        tag("h2", "", f"{counted(len(teaching.seats), 'photo')} to teach"),
        row(
            button("primary", begin(), f"Answer about {counted(left, 'question')}") if left else None,
            button(
                "" if left else "primary",
                everything(),
                icon("tick"),
                f"Teach '{SAMPLE_DECK if seat.sample else deck.name}'",
                data_busy="Learning",
            ),
            undo_buttons(context),
        ),
        tag("div", "", contest(context, everything(True)), _other_edition(context, deck, everything(False, True))),
        hint(progress if left else "No question is left."),
        hint("These are the sample's cards, not yours, so they go to a deck of their own." if seat.sample else ""),
        tag("div", "tabs many", tabs if tabs[1:] else None),
        tag(
            "div",
            "editor",
            page.teaching.review(context, seat, picture) if picture else None,
            row(
                retake_button(context, seat),
                delete_button(context, f"cards {seat.id}", "Discard", words, remove_seat(seat.id)),
            ),
        ),
        preloaded(context) if left else None,
    )


def _other_edition(context: PageContext, deck: Deck, mix: Tap) -> Content:
    if context.focus.confirming != _FOREIGN:
        return None
    apart = teach_new_deck(tuple(seat.id for seat in context.teaching.seats))
    answers = (
        button("", mix, "They are the same edition", data_busy="Learning"),
        button("", apart, "Start a new deck for them", data_busy="Learning"),
    )
    words = f"These do not look like the cards that '{deck.name}' has learned."
    return tag("div", "question", tag("p", "", words), row(answers), role="alert")


def lesson_list(context: PageContext, deck: Deck) -> Html:
    lessons = deck.lessons(context.game.name)[::-1]
    page = page_of(context, len(lessons), LESSONS_A_PAGE)
    shown = lessons[page * LESSONS_A_PAGE : (page + 1) * LESSONS_A_PAGE]
    return join(
        tag("div", "", game_page(context).teaching.known(context, deck)),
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
            inside = tag("div", "lesson", game_page(context).teaching.lesson(context, deck, lesson))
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
