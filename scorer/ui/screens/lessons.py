"""Photos of cards that wait to be taught, and the lessons that a deck holds."""

from functools import partial

from scorer.deck import Deck, Lesson
from scorer.errors import InputError
from scorer.play.decks import knows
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
from scorer.ui.components.photo_input import any_photos, photo_buttons, retake_button, sample_buttons
from scorer.ui.components.questions import begin, preloaded, question_view
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, Tap, button, join, tag
from scorer.ui.screens.fix import remove_seat, show_seat
from scorer.ui.screens.steps import NEW_DECK
from scorer.ui.state.context import PageContext
from scorer.ui.state.learning import read_again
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
        if not teaching.seats[0].sample:
            read_again(context)
    if not context.focus.confirming:
        context.set_focus(Focus())
        context.session.scroll_to("nav")


@tap
def teach_new_deck(context: PageContext, seats: tuple[str, ...]) -> None:
    if any(seat.id in seats for seat in context.teaching.seats):
        dispatch(context, teach(seats, context.shelf.start(context.shelf.free_name(NEW_DECK)).folder.name))


@tap
def go_and_score(context: PageContext) -> None:
    context.session.screen, context.session.view = "score", ""
    context.set_focus(Focus())


@tap
def open_lesson(context: PageContext, id: str | None) -> None:
    context.set_focus(Focus(task=_LESSON, task_state=id, page=context.focus.page))


@tap
def forget(context: PageContext, id: str, deck_id: str) -> None:
    context.shelf.with_id(deck_id).remove(id)
    context.session.notices.append("The lesson has been forgotten.")


def teaching_steps(context: PageContext, deck: Deck) -> Html:
    """The photos in turn, then the questions, then the deck. One answer serves all the photos, so they come first."""
    teaching, page, aim = context.teaching, game_page(context).teaching, any_photos(context)
    sample = any(seat.sample for seat in teaching.seats)
    photo = "" if sample else page.next_photo(deck, teaching)
    everything = partial(teach, tuple(one.id for one in teaching.seats), deck.folder.name)
    steps: list[tuple[Tap, str]] = [(begin(), "Check the cards")] if teaching.question else []
    if teaching.seats:
        steps.append((everything(), f"Teach '{SAMPLE_DECK if sample else deck.name}'"))
    elif context.play.begun or not photo:
        steps.append((go_and_score(), "Back to the game" if context.play.begun else "Score a game"))
    buttons = [
        button(
            "quiet" if photo or count else "primary", tap, words, data_busy="Learning" if tap == everything() else None
        )
        for count, (tap, words) in enumerate(steps)
    ]
    more = photo_buttons(photo or "Add more photos", aim, "primary" if photo else "")
    return join(
        tag("p", "", page.invitation if not (teaching.seats or deck.lessons(teaching.game.name)) else ""),
        hint(page.tip) if photo else None,
        (row(more, cls="lead"), row(buttons)) if photo else (row(buttons[0], cls="lead"), row(more, buttons[1:])),
        tag("div", "", contest(context, everything(True)), _other_edition(context, deck, everything(False, True))),
    )


def waiting_view(context: PageContext) -> Html:
    """The photos that wait, one at a time. They are asked about and taught together."""
    teaching, page = context.teaching, game_page(context)
    if not teaching.seats:
        undoing = row(undo_buttons(context)) if teaching.photos else None
        samples = tag("h2", "", "See how it goes on a sample"), sample_buttons(page.teaching.samples)
        return join(undoing, None if knows(teaching.game, context.shelf.current()) else samples)
    asking = question_view(context, page.asked)
    seat = next((seat for seat in teaching.seats if seat.id == context.focus.seat), teaching.seats[0])
    picture = context.picture(seat)
    tabs = [
        button("", show_seat(one.id), f"Photo {count}", pressed=one is seat)
        for count, one in enumerate(teaching.seats, 1)
    ]
    words = "Discard this photo and its corrections?"
    return join(
        asking,
        row(tag("h2", "", f"{counted(len(teaching.seats), 'photo')} to teach"), undo_buttons(context), cls="top"),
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
        preloaded(context) if teaching.question else None,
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
        else hint("Nothing yet. It also learns from each game that you check."),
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
