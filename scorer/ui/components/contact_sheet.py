"""A dozen questions of one topic, as pictures to be checked at a glance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorer.play import Question
from scorer.play.actions import Skipped
from scorer.rules.words import counted
from scorer.ui.components.questions import Asked, Item, answer_button, answer_to, as_item, reply
from scorer.ui.markup import Content, button, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, Focus
from scorer.ui.state.taps import tap, within

Mends = dict[int, str]  # by the picture's place on the sheet

_UNTOLD = "?"


class Choice(NamedTuple):
    text: str  # as the game's `answer_from_text` takes it
    label: str


def _mends(context: PageContext, since: int) -> Mends:
    """What the taps on the sheet that was put at `since` have made of its pictures."""
    taps = (context.focus.task_state if since == context.focus.since else None) or ()
    return {place: text for one in taps for place, text in one}


def _note(context: PageContext, since: int, *changes: tuple[int, str]) -> None:
    if since == context.focus.since:
        context.focus.task_state = *(context.focus.task_state or ()), changes


@tap
def resume(context: PageContext, since: int, taps: tuple[tuple[tuple[int, str], ...], ...]) -> None:
    """The sheet as it was drawn, if a restart has closed it."""
    if context.focus.task != ASKING:
        context.set_focus(Focus(task=ASKING, task_state=taps, since=since))


@tap
def mend(context: PageContext, since: int, place: int, answers: tuple[str, ...]) -> None:
    """The picture moves on to its next answer, and after the last back to the guess."""
    now = _mends(context, since).get(place, answers[0])
    _note(context, since, (place, answers[(answers.index(now) + 1) % len(answers)]))


@tap
def reject(context: PageContext, since: int, options: tuple[tuple[int, tuple[str, ...]], ...]) -> None:
    """Each picture that still has the guess gets its next answer."""
    mends = _mends(context, since)
    _note(context, since, *((place, one[1]) for place, one in options if mends.get(place, one[0]) == one[0]))


@tap
def take_back(context: PageContext, since: int, count: int) -> None:
    """The last of so many taps."""
    if since == context.focus.since and len(context.focus.task_state or ()) == count:
        context.focus.task_state = context.focus.task_state[:-1]


@tap
def submit(context: PageContext, since: int, items: tuple[Item, ...], rest_untold: bool) -> None:
    """The pictures that were not tapped have their guess, unless nobody can tell."""
    mends = _mends(context, since)
    answers, skipped = [], []
    for place, item in enumerate(items):
        untold = mends.get(place) == _UNTOLD
        answer = answer_to(context.log, item, None if untold else mends.get(place))
        if untold or (rest_untold and not answer.mends):
            skipped.append(Skipped(answer.question))
        else:
            answers.append(answer)
    reply(context, since, f"the sheet of {counted(len(items), 'picture')}", answers, *skipped)


def contact_sheet(
    context: PageContext,
    group: Sequence[Question],
    whose: str,
    words: str,
    picture: Callable[[Question], Content],
    choices: Callable[[Question], Sequence[Choice]],
    other: Content = None,
) -> Asked:
    """Each question's `choices` begin with its guess. If all guess yes, or all no, one button can mend them all."""
    since, taps = context.focus.since, context.focus.task_state or ()
    mends = _mends(context, since)
    pictures, options, any_mended = [], [], False
    for place, question in enumerate(group):
        labels = dict(choices(question)) | {_UNTOLD: "Can't tell"}
        guess, value = next(iter(labels)), mends.get(place, next(iter(labels)))
        options.append((place, tuple(labels)))
        any_mended |= value != guess
        pictures.append(
            button(
                "" if value == guess else "mended",
                mend(since, *options[place]),
                picture(question),
                tag("b", "", labels[value]),
                aria_label=f"Picture {place + 1}: {labels[value]}",
                data_repeats=True,
            )
        )
    items = tuple(as_item(context.log, question) for question in group)
    alike = {choices(question)[0].label for question in group} in ({"Yes"}, {"No"})
    answers = [
        answer_button(reject(since, tuple(options)), None, "All wrong") if alike else other,
        answer_button(submit(since, items, False), None, "Done" if any_mended else "All correct", cls="primary"),
    ]
    return Asked(
        whose,
        words,
        tag("div", "contact-sheet", pictures),
        answers,
        help="Tap any wrong label until it is right.",
        panel=within(resume(since, taps)),
        skip=submit(since, items, True),
        undo=take_back(since, len(taps)) if taps else None,
    )
