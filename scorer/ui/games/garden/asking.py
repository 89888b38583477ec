"""A question about a plot or an edge as it is put on the screen, in a game or while teaching."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from scorer.history.pictures import Picture
from scorer.play import Question
from scorer.questions.garden.answers import HIDDEN, KIND, KIND_ANSWERS, NO_PLOT
from scorer.rules import Kind, Plot
from scorer.rules.garden import EDGES, JOINING
from scorer.ui.components import questions
from scorer.ui.components.contact_sheet import Choice, contact_sheet
from scorer.ui.components.questions import Asked, answer_button, as_item, show_more, spot
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Content, Html, Tap, box, icon, points, tag
from scorer.ui.state.context import PageContext
from scorer.vision.common.arrays import Points

UNIT = 100  # a plot's longer side in the drawing
SPAN = 1.6 * UNIT  # of the picture
CLEAR = 0.07 * UNIT  # around what is asked, where nothing is drawn
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_LABELS = {
    "path": "Paved",
    "joined": "Joined",
    "apart": "Neither",
    "open": "Open",
    "closed": "Closed",
    NO_PLOT: "No plot",
}
_CLAIMS = {  # by topic
    KIND: "Is each plot what its label says?",
    "path": "These all look paved.",
    "joined": "These all look joined by vine or water.",
    "apart": "These look neither paved nor joined.",
    "unpaved": "These all look unpaved.",
    "own path": "These sides all look paved.",
    "own open other": "These sides all look unpaved.",
    "own open plant": "The vine reaches each of these sides.",
    "own open water": "The water reaches each of these sides.",
    "own closed plant": "No vine and no paving reaches these sides.",
    "own closed water": "These sides all have a shore, and no paving.",
}


def sheet(context: PageContext, group: Sequence[Question], picture: Callable[[Question], Content]) -> Asked:
    def choices(question: Question) -> list[Choice]:
        values = dict.fromkeys(map(str, (*question.likely, *(KIND_ANSWERS if question.about == KIND else ()))))
        labels = _LABELS | (
            {"open": "Not paved", "apart": "Not paved"} if values.keys().isdisjoint(("closed", "joined")) else {}
        )
        return [Choice(value, labels.get(value) or KINDS[Kind(value)]) for value in values]

    first, group = group[0], sorted(group, key=lambda question: str(question.likely[0]))  # like beside like
    whose = (
        "The bright plot, at the arrows" if first.own else "Plots" if first.about == KIND else "Edges, at the arrows"
    )
    return contact_sheet(context, group, whose, _CLAIMS[first.topic], picture, choices, labelled=first.about == KIND)


def words_and_answers(context: PageContext, question: Question, plot: Plot | None) -> tuple[str, Content]:
    words, answers = _words_and_answers(context, question, plot)
    return f"The photo hides this, so look at the table. {words}" if question.topic.startswith(
        HIDDEN
    ) else words, answers


def _words_and_answers(context: PageContext, question: Question, plot: Plot | None) -> tuple[str, Content]:
    """The answers about an edge keep their places from one question to the next."""
    answer = partial(questions.answer, context.focus.since, as_item(context.log, question))
    if question.about == KIND:
        return "What is this plot?" if plot else "Is there a plot here?", _kinds(context, question, answer)
    if question.own:
        joins = plot is not None and plot.kind in JOINING
        words = "What is the bright plot's side at the arrows?"
        choices = [
            ("path", "Paving", "along the edge"),
            ("open", "Open", "to vine or water"),
            ("closed", "Closed", "bare, or a rim"),
        ]
        choices = choices if joins else [choices[0], ("open", "No paving", "")]
    elif "joined" in question.likely:
        words = "Paved, joined or neither?"
        choices = [
            ("path", "Paved", "on either side"),
            ("joined", "Joined", "by vine or water"),
            ("apart", "Neither", ""),
        ]
    else:
        words = "Is it paved between the arrows?"
        choices = [("path", "Paved", "on either side"), ("apart", "Not paved", "")]
    return words, [answer_button(answer(value), None, label, more) for value, label, more in choices]


def _kinds(context: PageContext, question: Question, answer: Callable[[str], Tap]) -> Content:
    everything = context.focus.task_state or question.topic.startswith(HIDDEN)
    buttons = [
        answer_button(answer(value), icon("close"), "No plot")
        if value == NO_PLOT
        else answer_button(answer(value), icon(value), KINDS[Kind(value)])
        for value in map(str, KIND_ANSWERS if everything else question.likely)
    ]
    return buttons if everything else [*buttons, answer_button(show_more(), None, "More kinds")]


def plot_spot(picture: Picture, quad: Points, question: Question, turn: int = 0, close: bool = False) -> Html:
    """`quad` is the plot's corners in the photo, clockwise from its top left as read."""
    quad = np.roll(quad, turn, axis=0)
    lengths = np.linalg.norm(quad - np.roll(quad, -1, axis=0), axis=1)
    size = np.array([lengths[::2].mean(), lengths[1::2].mean()])
    size = (size / size.max()).clip(0.6) * UNIT
    corners = _SQUARE * size
    middle, low, high = size / 2, np.zeros(2), size
    arrows = []
    if question.about != KIND:
        edge = (EDGES.index(question.about) + turn) % 4
        ends = corners[edge], corners[(edge + 1) % 4]
        middle = (ends[0] + ends[1]) / 2
        if not question.own:
            low, high = middle - size / 2, middle + size / 2
        arrows = [_arrow(end, end - middle) for end in ends]
    span = SPAN if not close else size[0] + 0.38 * UNIT if arrows else 1.2 * UNIT
    view = [*(middle - span / 2), span, span]
    # A plot's own side is bright only up to its edge, so that whose paving it is can be seen.
    clear = 0 if question.own else CLEAR
    (left, top), (right, bottom) = low - clear, high + clear
    around = f"M{box(*view[:2])}h{span}v{span}h{-span}zM{box(left, top)}H{right:.1f}V{bottom:.1f}H{left:.1f}z"
    return spot(picture, corners, quad, view, tag("path", "veil", d=around), arrows)


def _arrow(end: Points, outward: Points) -> Html:
    """Beyond the end of an edge, pointing along it."""
    along = outward / np.linalg.norm(outward)
    tip, across = end + along * CLEAR, along[::-1] * (1, -1)
    return tag("polygon", "arrow", points=points([tip, tip + 15 * along + 8 * across, tip + 15 * along - 8 * across]))
