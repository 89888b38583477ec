"""A question about a plot or an edge as it is put on the screen, in a game or while teaching."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import cast

import numpy as np

from scorer.history.pictures import Picture
from scorer.play import Question
from scorer.play.log import Log
from scorer.questions.garden.answers import (
    HIDDEN,
    KIND,
    KIND_ANSWERS,
    NO_PLOT,
    GardenEstimate,
    can_join,
    cell_of,
    edge_answer,
)
from scorer.rules import Garden, Kind
from scorer.rules.garden import EDGES, JOINING, PLANTS, STEPS, beyond
from scorer.ui.components import questions
from scorer.ui.components.contact_sheet import Choice, contact_sheet
from scorer.ui.components.questions import Asked, answer_button, as_item, show_more, spot
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Content, Html, Tap, box, icon, points, tag
from scorer.ui.state.context import PageContext
from scorer.vision.common.arrays import Points

UNIT = 100  # a plot's longer side in the drawing
SPAN = 1.6 * UNIT  # of the picture
_BAND = 0.22 * UNIT  # on each side of an edge, within its frame
_PLAIN = 0.99  # probability; a guess that is this likely may serve as an example
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_SLIVER = " A sliver of a covered card does not count."


def wording(asked: Sequence[Question], log: Log) -> tuple[str, dict[str, str]]:
    """One plain question for all of them, which have one topic, and the label of each answer."""
    first = asked[0]
    if first.about == KIND:
        return "Is each plot what its label says?", {str(kind): label for kind, label in KINDS.items()} | {
            NO_PLOT: "No plot"
        }
    kinds = {plot.kind for one in asked if (plot := _garden(log, one).plots.get(cell_of(one)))}
    what = "the water" if kinds == {Kind.WATER} else "the vine or the water" if Kind.WATER in kinds else "the vine"
    joins = any({"joined", "closed"} & set(one.likely) for one in asked)
    if first.own and joins and first.likely[0] != "path":
        return f"Does {what} reach this side?", {"open": "Yes", "closed": "No", "path": "Path"}
    if first.own:
        return "Has the bright plot a path on this side?", {
            "path": "Yes",
            "closed": "No",
            "open": "Joins" if joins else "No",
        }
    if joins and first.likely[0] != "path":
        return f"Does {what} cross here?", {"joined": "Yes", "apart": "No", "path": "Path"}
    return "Does a path run here?", {"path": "Yes", "apart": "No"} | ({"joined": "Joins"} if joins else {})


def sheet(context: PageContext, group: Sequence[Question], picture: Callable[[Question], Content]) -> Asked:
    words, labels = wording(group, context.log)

    def choices(question: Question) -> list[Choice]:
        values = dict.fromkeys(map(str, (*question.likely, *(KIND_ANSWERS if question.about == KIND else ()))))
        others = {"open": "No"} if question.own and "closed" not in values else {}  # a plot that joins nothing
        return [Choice(value, (labels | others)[value]) for value in values]

    ordered = sorted(group, key=lambda question: str(question.likely[0]))  # like beside like
    asked = contact_sheet(
        context, ordered, "Check the cards" if context.on_decks else "Check the score", words, picture, choices
    )
    if group[0].about == KIND:
        return asked
    help = asked.help + ("" if context.on_decks else _SLIVER)
    return replace(asked, help=help, examples=_examples(context.log, group, labels, picture))


def single(context: PageContext, question: Question, whose: str, picture: Callable[..., Content]) -> Asked:
    """The answers about an edge keep their places from one question to the next."""
    log, hidden = context.log, question.topic.startswith(HIDDEN)
    answer = partial(questions.answer, context.focus.since, as_item(log, question))
    help = "The photo does not show this well, so look at the table." if hidden else ""
    if question.about == KIND:
        words = "What is this plot?" if cell_of(question) in _garden(log, question).plots else "Is there a plot here?"
        return Asked(whose, words, picture(question), _kinds(context, question, answer), help=help)
    words, labels = wording([question], log)
    longer = {"Path": "No, a path runs here", "Joins": "No, it joins here"}
    answers = [
        answer_button(answer(value), None, longer.get(label, label))
        for value, label in labels.items()
        if value in question.likely
    ]
    examples = _examples(log, [question], labels, partial(picture, close=True))
    return Asked(
        whose, words, picture(question), answers, examples=examples, help=help or ("" if context.on_decks else _SLIVER)
    )


def _garden(log: Log, question: Question) -> Garden:
    return cast(Garden, log.estimate(log.seat(question.seat)).position)


def _examples(
    log: Log, asked: Sequence[Question], labels: Mapping[str, str], picture: Callable[[Question], Content]
) -> Html:
    """For each answer, the edge in these photos of which the reader is surest, or that a person has answered."""
    own, kinds = asked[0].own, {plot.kind for one in asked if (plot := _garden(log, one).plots.get(cell_of(one)))}
    family = JOINING - PLANTS if kinds == {Kind.WATER} else PLANTS
    about_joins, best = "Path" in labels.values(), dict[str, tuple[float, Question]]()
    for seat, estimate in zip(log.seats, cast(Sequence[GardenEstimate], log.assessment.estimates), strict=True):
        garden = estimate.position
        for cell, edge in product(estimate.parts.keys() - estimate.hidden if seat.photo else (), range(4)):
            plot, question = garden.plots[cell], Question(seat.id, cell, EDGES[edge], own)
            value = str(plot.sides[edge]) if own else edge_answer(garden, cell, edge)
            joins = plot.kind in family and (own or can_join(garden, cell, edge))
            if (
                question in asked
                or (value != "path" and joins != about_joins)
                or (value == "path" and about_joins and not joins)
            ):
                continue
            other = (1.0,) * 5 if own else estimate.parts.get(beyond(cell, edge), (1.0,) * 5)
            chance = estimate.parts[cell][0] * estimate.parts[cell][1 + edge] * other[0] * other[1 + (edge + 2) % 4]
            label = labels.get(value, "") if about_joins else "Yes" if value == "path" else "No"
            if chance > best.get(label, (_PLAIN,))[0]:
                best[label] = chance, question
    shown = (label for label in ("Yes", "No", "Path") if label in best)
    figures = (tag("figure", "", picture(best[label][1]), tag("figcaption", "", label)) for label in shown)
    return tag("div", "examples", figures, role="group", aria_label="Examples from these cards")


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
    middle, frame = size / 2, None
    if question.about != KIND:
        edge = (EDGES.index(question.about) + turn) % 4
        start, end = corners[edge], corners[(edge + 1) % 4]
        middle, inward = (start + end) / 2, -np.array(STEPS[edge][::-1]) * _BAND
        outward = -inward * (0.25 if question.own else 1)
        outline = points([start + inward, end + inward, end + outward, start + outward])
        frame = [tag("polygon", layer, points=outline) for layer in ("casing", "frame")]
    span = SPAN if not close else size[0] + 0.2 * UNIT if frame else 1.15 * UNIT
    view = [*(middle - span / 2), span, span]
    # A plot's own side is bright only up to its edge, so that whose path it is can be seen.
    around = f"M{box(*view[:2])}h{span}v{span}h{-span}zM{points(corners)}z"
    veil = tag("path", "veil", d=around) if question.own or not frame else None
    return spot(picture, corners, quad, view, veil, frame)
