"""The controls that every screen shares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from scorer.errors import ContradictionError
from scorer.play.actions import Purpose
from scorer.play.seat import Seat
from scorer.ui.components.undo import undo_buttons
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.runtime.media import download_url, picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import CONTEST, NAMING, REVEAL, Focus
from scorer.ui.state.taps import tap


@tap
def close(context: PageContext) -> None:
    """Whatever is on top: a panel, or else the view."""
    focus = context.focus
    if focus.line or not (focus.task or focus.task_state or focus.piece is not None) or context.session.view == REVEAL:
        return _show_view(context, "")
    return context.set_focus(Focus(focus.seat, page=focus.page))


@tap
def show_view(context: PageContext, name: str) -> None:
    _show_view(context, name)


def _show_view(context: PageContext, name: str) -> None:
    context.session.view = name
    context.set_focus(Focus(context.focus.seat))
    context.session.scroll_to("nav")


@tap
def fix_seat(context: PageContext, seat: str) -> None:
    context.fix(Focus(seat))
    context.session.scroll_to("nav")


@tap
def show_line(context: PageContext, seat: str, key: str, line: str, reason: int | None = None) -> None:
    context.explain(seat, key, line, reason)


@tap
def toggle_zoom(context: PageContext) -> None:
    context.session.zoomed = not context.session.zoomed


@tap
def dismiss_warning(context: PageContext, seat: str, sentence: str) -> None:
    context.do("checking a warning", context.log.dismissal(context.log.seat(seat), sentence))


@tap
def toggle_form(context: PageContext) -> None:
    context.session.form_open = not context.session.form_open


@tap
def ask(context: PageContext, about: str | None) -> None:
    context.focus.confirming = about


@tap
def ask_name(context: PageContext, key: str) -> None:
    context.set_focus(Focus(context.focus.seat, task=NAMING, task_state=key))


@tap
def turn_to(context: PageContext, page: int) -> None:
    context.set_focus(Focus(page=page))


def dock(context: PageContext, title: str, *body: Content, undoable: bool = True, cls: str = "") -> Html:
    """The panel at the foot of the screen. It floats, so that opening it moves nothing, and it repeats the totals."""
    head = tag(
        "div",
        "dock-head",
        tag("div", "", tag("h2", "", title), totals(context)),
        undo_buttons(context) if undoable else None,
        button("bare", close(), icon("close"), aria_label="Close"),
    )
    return tag("section", f"dock {cls}", head, body, role="dialog", aria_label=title, tabindex=-1)


def view(context: PageContext, title: Content, *body: Content, cls: str = "") -> Html:
    """A screen in place of the result, to which its main button leads back."""
    head = tag("div", "view-head", tag("div", "", tag("h2", "", title), totals(context)), undo_buttons(context))
    return tag("section", f"view {cls}", head, body, main_button(button("primary", show_view(""), "Done")), tabindex=-1)


def main_button(*buttons: Content) -> Html:
    """It stays at the foot of the screen."""
    return tag("div", "main", buttons)


def totals(context: PageContext) -> Html:
    hidden = context.on_decks or context.session.view == REVEAL or context.play.purpose not in ("", Purpose.STANDING)
    places = () if hidden else context.play.scores.ranked
    each = (total(one.player.name, one.player.total, not context.play.is_sure(one.key)) for one in places)
    return tag("p", "totals", each)


def total(name: str, points: int, unsure: bool, *before: Content) -> Html:
    return tag("span", "", before, tag("bdi", "", name), " ", tag("b", "", points, "?" if unsure else ""))


def table(title: str, heads: Iterable[str], rows: Iterable[Sequence[Content]]) -> Content:
    """Figures under a heading. Each row begins with what it is about."""
    body = [
        tag("tr", "", tag("th", "", what, scope="row"), (tag("td", "", one) for one in cells)) for what, *cells in rows
    ]
    head = tag("thead", "", tag("tr", "", (tag("th", "", words, scope="col") for words in heads)))
    figures = tag("table", "sheet standings", head, tag("tbody", "", body), aria_label=title)
    return (tag("h2", "", title), tag("div", "sheet-frame", figures)) if body else None


def zoomable(context: PageContext, picture: Content, cls: str = "") -> Html:
    """A picture that loses its marks while a finger rests on it, and slides in its frame when it is zoomed."""
    return tag("div", f"window {cls}" + (" zoomed" if context.session.zoomed else ""), picture)


def zoom_button(context: PageContext) -> Html:
    return button("", toggle_zoom(), icon("zoom"), "Zoom", pressed=context.session.zoomed)


def form_button(context: PageContext) -> Html:
    return button("", toggle_form(), icon("form"), "Form", aria_expanded=str(context.session.form_open).lower())


def row(*children: Content, cls: str = "") -> Html:
    return tag("div", f"row {cls}", children)


def columns(first: Content, second: Content, third: Content) -> Html:
    """One column on a phone. On a laptop the second stands beside the other two."""
    return tag("div", "columns", tag("div", "first", first), tag("div", "second", second), tag("div", "third", third))


def upload_button(cls: str, source: str, aim: Tap, *children: Content) -> Html:
    """`source` is "camera", "gallery", "file" or "history". The handler of `aim` is given the ids of the uploads."""
    return tag("button", cls, children, type="button", data_upload=source, data_aim=aim)


def download_link(words: str, name: str, mime: str, make: Callable[[], bytes]) -> Html:
    return tag("a", "button", words, href=download_url(name, mime, make), download=name, data_outgoing=name)


def hint(*children: Content) -> Html:
    return tag("p", "hint", children)


def warnings(sentences: Iterable[str]) -> Html:
    return tag("div", "", (tag("p", "warning", icon("warning"), tag("span", "", one)) for one in sentences))


def photo_warnings(context: PageContext, seat: Seat) -> Html:
    return warnings(context.log.photo_warnings(seat))


def problems(context: PageContext, seat: Seat) -> Html:
    """What is odd about a position. Each goes once someone says that the table really is so."""
    shown = (
        tag(
            "div",
            "warning",
            icon("warning"),
            tag("span", "", one),
            button("", dismiss_warning(seat.id, one), "It really is so"),
        )
        for one in context.play.problems(seat)
    )
    return tag("div", "", shown)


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


def delete_button(context: PageContext, about: str, label: str, words: str, delete: Tap, cls: str = "") -> Html:
    """A button that asks, in `words`, before it does what cannot be undone."""
    if context.focus.confirming != about:
        return button(cls, ask(about), icon("bin"), None if cls == "bare" else label, aria_label=label)
    return question(words, delete, f"Yes, {label.split()[0].lower()}")


def question(words: str, yes: Tap, label: str, *other: Content, busy: str | None = None, shown: Content = None) -> Html:
    answers = button("primary", yes, label, data_busy=busy), other, button("", ask(None), "Keep")
    return tag("div", "question", shown, tag("p", "", words), row(answers), role="alert")


def contest(context: PageContext, insist: Tap) -> Html:
    if context.focus.confirming != CONTEST:
        return join()
    refusal: ContradictionError = context.focus.task_state
    figures = (
        tag("figure", "", tag("img", src=picture_url(jpeg), alt=""), tag("figcaption", "", caption))
        for jpeg, caption in refusal.pictures
    )
    words = f"{refusal.cause}. Is this photo right, and the deck wrong?"
    return question(words, insist, "Yes, teach it anyway", busy="Learning", shown=tag("div", "disputed", figures))


def pager(page: int, count: int, each: int) -> Html:
    if count <= each:
        return join()
    return row(
        button("", turn_to(page - 1), "Newer", disabled=page <= 0),
        hint(f"{page * each + 1} to {min(count, (page + 1) * each)} of {count:,}"),
        button("", turn_to(page + 1), "Older", disabled=(page + 1) * each >= count),
        cls="pager",
    )


def page_of(context: PageContext, count: int, each: int) -> int:
    return max(0, min(context.focus.page, (count - 1) // each))
