"""The controls that every screen shares."""

from collections.abc import Iterable, Mapping
from typing import Any

from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.sitting import Sitting
from scorer.ui.table import Seat
from scorer.ui.taps import tap
from scorer.ui.visit import Focus

REVIEW = "review"  # the task of going through the unsure pieces


@tap
def close(sitting: Sitting) -> None:
    sitting.look(Focus(sitting.focus.seat, page=sitting.focus.page))


@tap
def undo(sitting: Sitting, seat: int) -> None:
    sitting.change_seat(seat, Seat.undone)


@tap
def toggle_form(sitting: Sitting) -> None:
    sitting.visit.form = not sitting.visit.form


@tap
def ask(sitting: Sitting, about: str | None) -> None:
    sitting.focus.asking = about


@tap
def turn_to(sitting: Sitting, page: int) -> None:
    sitting.look(Focus(page=page))


def review_next(sitting: Sitting) -> None:
    """Open the unsure piece that matters most."""
    if doubt := sitting.game.next_doubt(sitting.table):
        sitting.look(Focus(*doubt, task=REVIEW))
    else:
        sitting.look(Focus(sitting.focus.seat))
        sitting.visit.news.append("Everything unsure has been checked.")


def dock(sitting: Sitting, title: str, *body: Content, seat: Seat | None = None, above: Content = None) -> Html:
    """The panel at the foot of the screen. It floats, so that opening it moves nothing, and it repeats the totals."""
    totals = () if sitting.teaching else sitting.result.ranked()
    scores = [tag("span", "", tag("bdi", "", player.name), " ", tag("b", "", player.total)) for _, player in totals]
    head = tag(
        "div",
        "dock-head",
        tag("div", "", tag("h2", "", title), tag("p", "totals", scores)),
        button("bare", undo(seat.number), icon("undo"), aria_label="Undo", disabled=not seat.earlier) if seat else None,
        button("bare", close(), icon("close"), aria_label="Close"),
    )
    return tag("section", "dock", tag("div", "", above), head, body, role="dialog", aria_label=title, tabindex=-1)


def onward(sitting: Sitting, accept: Tap, unsure: bool) -> Html:
    """The button that leaves a piece, for the next unsure one during a review."""
    left = sitting.game.unsure(sitting.table) - unsure if sitting.focus.task == REVIEW else 0
    words = "Looks right" if unsure else "Next" if left else "Done"
    return button("primary", accept, icon("tick"), words, tag("small", "", f"{left} more") if left else None)


def undo_button(seat: Seat) -> Html:
    return button("", undo(seat.number), icon("undo"), "Undo", disabled=not seat.earlier)


def form_button(sitting: Sitting) -> Html:
    return button("", toggle_form(), icon("form"), "Form", aria_expanded=str(sitting.visit.form).lower())


def row(*children: Content, cls: str = "") -> Html:
    return tag("div", f"row {cls}", children)


def hint(*children: Content) -> Html:
    return tag("p", "hint", children)


def warnings(sentences: Iterable[str]) -> Html:
    return tag("div", "", (tag("p", "warning", icon("warning"), tag("span", "", one)) for one in sentences))


def field(label: str, value: str, on_change: Tap | None = None, **attributes: object) -> Html:
    control = tag("input", value=value, data_change=on_change, autocomplete="off", **attributes)
    return tag("label", "field", tag("span", "", label), control)


def select(
    label: str, options: Mapping[Any, str], chosen: object, on_change: Tap | None = None, name: str | None = None
) -> Html:
    listed = (tag("option", "", words, value=str(value), selected=value == chosen) for value, words in options.items())
    control = tag("select", "", listed, data_change=on_change, name=name)
    return tag("label", "field", tag("span", "", label), control)


def form(on_submit: Tap, action: str, *fields: Content) -> Html:
    return tag("form", "row fields", fields, tag("button", "", action, type="submit"), data_submit=on_submit)


def switch(label: str, help: str, on: bool, flip: Tap) -> Html:
    words = tag("span", "", label, tag("small", "", help))
    return button("switch", flip, tag("i"), words, role="switch", aria_checked=str(on).lower())


def deletion(sitting: Sitting, about: str, label: str, question: str, delete: Tap, cls: str = "") -> Html:
    """A button that asks before it does what cannot be undone."""
    if sitting.focus.asking != about:
        return button(cls, ask(about), icon("bin"), None if cls == "bare" else label, aria_label=label)
    answers = button("primary", delete, f"Yes, {label.split()[0].lower()}"), button("", ask(None), "Keep")
    return tag("div", "question", tag("p", "", question), row(answers), role="alert")


def pager(page: int, count: int, each: int) -> Html:
    if count <= each:
        return join()
    return row(
        button("", turn_to(page - 1), "Newer", disabled=page <= 0),
        hint(f"{page * each + 1} to {min(count, (page + 1) * each)} of {count:,}"),
        button("", turn_to(page + 1), "Older", disabled=(page + 1) * each >= count),
        cls="pager",
    )


def page_of(sitting: Sitting, count: int, each: int) -> int:
    return max(0, min(sitting.focus.page, (count - 1) // each))
