"""A dozen questions with one guess, as pictures to be checked at a glance."""

from collections.abc import Callable, Sequence
from functools import partial

from scorer.play import Answer, Question
from scorer.play.actions import Skipped
from scorer.questions.garden.answers import KIND, KIND_ANSWERS, NO_PLOT, cell_of
from scorer.rules import Kind
from scorer.rules.garden import JOINING, Cell
from scorer.rules.words import counted
from scorer.ui.components.questions import Asked, answer_button, reply
from scorer.ui.games.garden.plots import KINDS
from scorer.ui.markup import Content, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, Focus
from scorer.ui.state.taps import tap, within

Item = tuple[str, Cell, str]  # a question's seat, cell and part
_UNTOLD = "?"
_LABELS = {
    _UNTOLD: "Can't tell",
    "path": "Paved",
    "joined": "Joined",
    "apart": "Neither",
    "open": "Open",
    "closed": "Closed",
    NO_PLOT: "No plot",
}
_CLAIMS = {
    "path": "These all look paved.",
    "joined": "These all look joined by vine or water.",
    "apart": "These look neither paved nor joined.",
    "open": "Open: no paving, and any vine or water reaches the edge.",
    "closed": "Closed: no paving, and no vine or water reaches the edge.",
    NO_PLOT: "No plot seems to lie in any of these.",
}


@tap
def resume(context: PageContext, since: int, mends: tuple[tuple[int, str], ...]) -> None:
    """The sheet as it was drawn, if a restart has closed it."""
    if context.focus.task != ASKING:
        context.set_focus(Focus(task=ASKING, task_state=dict(mends), since=since))


@tap
def mend(context: PageContext, since: int, place: int, answers: tuple[str, ...]) -> None:
    """The picture moves on to its next answer, and after the last back to the guess."""
    focus = context.focus
    if since == focus.since:
        mends = focus.task_state = focus.task_state or {}
        mends[place] = answers[(answers.index(mends.get(place, answers[0])) + 1) % len(answers)]


@tap
def reject(context: PageContext, since: int, options: tuple[tuple[int, tuple[str, ...]], ...]) -> None:
    """Each picture that still has the guess gets its next answer."""
    focus = context.focus
    for place, answers in options if since == focus.since else ():
        mends = focus.task_state = focus.task_state or {}
        mends[place] = answers[1] if mends.get(place, answers[0]) == answers[0] else mends[place]


@tap
def submit(
    context: PageContext, since: int, guess: str, own: bool, drawn: bool, items: tuple[Item, ...], rest: str
) -> None:
    """`rest` is the answer for the pictures that were not tapped."""
    mends = (context.focus.task_state if since == context.focus.since else None) or {}
    questions = (Question(*item, own, likely=(guess,), drawn=drawn) for item in items)
    answers = [
        Answer(question, rest if (value := mends.get(place, guess)) == guess else value)
        for place, question in enumerate(questions)
    ]
    skipped = [Skipped(one.question) for one in answers if one.value == _UNTOLD]
    reply(
        context,
        since,
        f"the sheet of {counted(len(items), 'picture')}",
        [one for one in answers if one.value != _UNTOLD],
        *skipped,
    )


def contact_sheet(context: PageContext, group: Sequence[Question], spot: Callable[[Question], Content]) -> Asked:
    first, since, mends = group[0], context.focus.since, context.focus.task_state or {}
    guess, options = (
        str(first.likely[0]),
        tuple(enumerate((*_answers(context, question), *[_UNTOLD] * (not context.on_decks)) for question in group)),
    )
    pictures = [
        button(
            "mended" * ((value := mends.get(place, guess)) != guess),
            mend(since, *options[place]),
            spot(question),
            tag("b", "", _label(value, first.own and "closed" not in options[place][1])) if value != guess else None,
            aria_label=f"Picture {place + 1}: {_label(value)}",
            data_repeats=True,
        )
        for place, question in enumerate(group)
    ]
    items = tuple((question.seat, cell_of(question), question.about) for question in group)
    done = partial(submit, since, guess, first.own, first.drawn, items)
    mended = sum(value != guess for value in mends.values())
    answers = [
        answer_button(reject(since, options), icon("close"), "None of these"),
        answer_button(done(guess), icon("tick"), "Done" if mended else "All right"),
    ]
    claim = _CLAIMS.get(guess) or f"These all look like: {_label(guess).lower()}."
    return Asked(
        "The bright plot, at the arrows" if first.own else "Plots" if first.about == KIND else "Edges, at the arrows",
        join(tag("span", "", claim, tag("small", "", "Tap any that is not, until its label is right."))),
        tag("div", "contact-sheet", pictures),
        answers,
        panel=within(resume(since, tuple(mends.items()))),
        skip=done(_UNTOLD),
    )


def _answers(context: PageContext, question: Question) -> tuple[str, ...]:
    """The guess first, and then the likeliest."""
    likely = tuple(map(str, question.likely))
    if question.about == KIND:
        return tuple(dict.fromkeys((*likely, *KIND_ANSWERS)))
    plot = context.log.standing(context.log.seat(question.seat)).position.plots.get(question.piece)
    return tuple(
        value for value in likely if value != "closed" or value == likely[0] or (plot and plot.kind in JOINING)
    )


def _label(value: str, joins_nothing: bool = False) -> str:
    return "Not paved" if joins_nothing and value == "open" else _LABELS.get(value) or KINDS[Kind(value)]
