"""HTML built so that whatever a user typed stays text."""

import json
from collections.abc import Iterable
from html import escape
from typing import Any, TypeAlias

Tap: TypeAlias = tuple[Any, ...]  # a verb, then its arguments
Content: TypeAlias = str | int | Iterable["Content"] | None


class Html(str):
    """Text that is markup already. Any other string is escaped on its way into a tag."""


def join(*children: Content) -> Html:
    return Html("".join(map(_rendered, children)))


def tag(name: str, cls: str = "", /, *children: Content, **attributes: object) -> Html:
    """An element. `aria_label` becomes aria-label; None and False leave an attribute out."""
    written = "".join(
        f' {key.replace("_", "-")}="{_attribute(value)}"'
        for key, value in {"class": cls.strip() or None, **attributes}.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def button(cls: str, tap: Tap, *children: Content, pressed: bool | None = None, **attributes: object) -> Html:
    """A button that sends `tap` to the server."""
    state = None if pressed is None else str(pressed).lower()
    return tag("button", cls, *children, type="button", data_tap=tap, aria_pressed=state, **attributes)


def icon(name: str) -> Html:
    return tag("svg", "icon", tag("use", href=f"#icon-{name}"), aria_hidden="true")


def unseen(text: str) -> Html:
    """Words for a screen reader only."""
    return tag("span", "unseen", text)


def box(*numbers: float) -> str:
    """Numbers as an SVG attribute lists them."""
    return " ".join(f"{number:.6g}" for number in numbers)


def points(pairs: Iterable[Iterable[float]]) -> str:
    return box(*(round(float(number), 1) for pair in pairs for number in pair))


def _rendered(child: Content) -> str:
    if child is None:
        return ""
    if isinstance(child, Html):
        return child
    if isinstance(child, str | int):
        return escape(str(child), quote=False)
    return join(*child)


def _attribute(value: object) -> str:
    if isinstance(value, tuple | dict):
        value = json.dumps(value, separators=(",", ":"))
    elif isinstance(value, float):
        value = box(round(value, 2))
    return "" if value is True else escape(str(value))
