"""One question, one big picture, one tap."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from scorer.history.pictures import Picture
from scorer.play import Answer, Question
from scorer.play.actions import Action, Skipped
from scorer.play.log import Log
from scorer.questions.common import Piece
from scorer.ui.components.controls import close, hint, row
from scorer.ui.components.images import whole_image
from scorer.ui.components.undo import undo_buttons
from scorer.ui.markup import Content, Html, Tap, box, button, icon, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, Focus
from scorer.ui.state.taps import tap
from scorer.vision.common.arrays import Points

# A question as a tap carries it: its seat, piece, about and own, its guess as a word, and its topic, doubt and turn.
Item = tuple[str, Piece, str, bool, str, str, float, int]

CANNOT_TELL = "the answer 'Can't tell'"
_PRECOMPUTE_AFTER = 0.25  # seconds, by which the question has been sent


@dataclass(frozen=True)
class Asked:
    whose: str  # such as "Ann's garden"
    words: str
    picture: Content
    answers: Content
    locator: Content = None  # a small picture of where the spot lies
    examples: Content = None  # of each answer, from these same cards
    help: str = ""
    panel: Tap | None = None  # for `data_seen`
    skip: Tap | None = None  # for "Can't tell", if that is to do more than skip the question
    undo: Tap | None = None  # while a tap on this question itself can be taken back


def as_item(log: Log, question: Question) -> Item:
    asked = question.topic, question.doubt, question.turn
    return question.seat, question.piece, question.about, question.own, log.model.guess_to_text(question), *asked


def answer_to(log: Log, item: Item, text: str | None) -> Answer:
    """Without a `text`, the guess."""
    seat, piece, about, own, guess, topic, doubt, turn = item
    question, estimate = Question(seat, piece, about, own, (), (), topic, doubt, turn), log.estimate(log.seat(seat))
    question = replace(question, likely=(log.model.answer_from_text(question, guess, estimate).value,))
    return log.model.answer_from_text(question, text or guess, estimate)


@tap
def answer(context: PageContext, since: int, item: Item, text: str) -> None:
    reply(context, since, f"the answer '{text}'", [answer_to(context.log, item, text)])


@tap
def begin(context: PageContext) -> None:
    context.set_focus(Focus(context.focus.seat, task=ASKING))


@tap
def show_more(context: PageContext) -> None:
    """All the answers to the question on show, rather than the likely ones."""
    context.focus.task_state = True


@tap
def skip(context: PageContext, since: int, seat: str, piece: Piece, about: str, own: bool) -> None:
    reply(context, since, CANNOT_TELL, [], Skipped(Question(seat, piece, about, own)))


def reply(context: PageContext, since: int, words: str, answers: Sequence[Answer], *besides: Action) -> None:
    """Answer the questions that were put when the log's clock stood at `since`, whatever another phone has said since.

    There a guess that was let pass gives way to what a person set. Of two that were set, the later counts.
    """
    context.set_focus(Focus(answers[0].question.seat if answers else context.focus.seat, task=ASKING))
    pairs = [(answer, context.log.answer_since(answer.question, since)) for answer in answers]
    new = [answer for answer, old in pairs if old is None or (answer.is_set and answer != old)]
    if new or not answers:
        context.do(words, *besides, *new)
    if any(old and old.is_set and old != answer for answer, old in pairs):
        stands = "Yours counts now, and Undo brings theirs back" if new else "Theirs counts; change it under Fix"
        context.session.notices.append(f"That had just been answered otherwise. {stands}.")


def answer_button(answer: Tap, picture: Content, words: str, more: str = "", cls: str = "") -> Html:
    return button(f"answer {cls}", answer, picture, tag("span", "", words, tag("small", "", more) if more else None))


def question_view(context: PageContext, drawn: Callable[[PageContext, Sequence[Question]], Asked]) -> Html:
    """It covers the page until no question is left."""
    log, focus = context.log, context.focus
    if focus.task != ASKING:
        return tag("div")
    if not focus.group or not {question.seat for question in focus.group} <= {seat.id for seat in log.seats}:
        focus.group, focus.since, focus.task_state = log.assessment.group, log.clock, None
        _precompute(log, focus.group)
    if not focus.group:
        context.set_focus(Focus(focus.seat))
        context.session.scroll_to(".teaching" if context.on_decks else "nav")
        return tag("div")
    asked, first = drawn(context, focus.group), focus.group[0]
    # How many are left depends on the answers, so only those that were asked are counted.
    count = 1 + sum(
        any(isinstance(one, Skipped) or (isinstance(one, Answer) and one.asked) for one in entry.actions)
        for entry in log.entries
    )
    progress = "Answered on another phone" if log.answer_since(first, focus.since) else f"Question {count}"
    head = tag(
        "div",
        "dock-head",
        asked.locator,
        tag("div", "", tag("h2", "", tag("bdi", "", asked.whose))),
        undo_buttons(context, answers_only=True, first=asked.undo),
        button("bare", close(), icon("close"), aria_label="Close"),
    )
    skipping = asked.skip or skip(focus.since, first.seat, first.piece, first.about, first.own)
    body = tag(
        "div",
        "asked",
        tag(
            "div",
            "ask",
            tag("div", "", tag("p", "prompt", asked.words, role="status"), hint(asked.help)),
            asked.examples,
        ),
        tag("div", "spot", asked.picture),
        tag("div", "answers", asked.answers),
        row(tag("p", "hint progress", progress), button("", skipping, "Can't tell"), cls="foot"),
        data_seen=asked.panel,
    )
    return tag("div", "", tag("section", "dock asking", head, body, role="dialog", aria_label="Question", tabindex=-1))


def _precompute(log: Log, group: Sequence[Question]) -> None:
    """Work out the next sheet for the case that all the guesses are right, while the player looks."""
    guessed = [Answer(question, question.likely[0]) for question in group]
    timer = threading.Timer(_PRECOMPUTE_AFTER, lambda: log.after(*guessed).question)
    timer.daemon = True
    timer.start()


def preloaded(context: PageContext) -> Html:
    """The photos, unseen, so that no question waits for its picture."""
    pictures = filter(None, map(context.picture, context.log.seats))
    return tag("div", "unseen", (tag("img", src=picture_url(one.jpeg), alt="") for one in pictures))


def spot(picture: Picture, drawn: Points, photographed: Points, view: Sequence[float], *marks: Content) -> Html:
    """The part `view` of a drawing. Its points `drawn` are the photo's points `photographed`."""
    to_photo = np.linalg.lstsq(np.c_[drawn, np.ones(len(drawn))], photographed, rcond=None)[0]
    to_drawing = np.linalg.pinv(np.c_[to_photo, [0, 0, 1]])[:, :2]
    photo = tag("g", "", whole_image(picture), transform=f"matrix({box(*to_drawing.flat)})")
    return tag("svg", "", photo, marks, viewBox=box(*view), role="img", aria_label="That spot in the photo")
