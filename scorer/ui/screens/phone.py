"""Getting a phone in."""

from collections.abc import Sequence
from functools import cache
from urllib.parse import urlsplit

import segno

from scorer.ui.components.controls import hint
from scorer.ui.markup import Html, join, tag
from scorer.ui.runtime.server import FIREWALL


def invitation(links: Sequence[str], table: str = "") -> Html:
    """With the id of a table, the phone joins that game."""
    title = tag("h2", "", "Use a phone")
    if not links:
        words = (
            "Join this computer to the home network, then start the page with ",
            tag("code", "", "scorer app --phone"),
            ".",
        )
        return join(
            title,
            tag("p", "", words),
            hint("It then shows a QR code here. Without it, only this computer can open the page."),
        )
    first, *others = (f"{link}&game={table}" if table else link for link in links)
    return join(
        title,
        tag("img", "qr", src=_code(first), alt="QR code of the link below"),
        tag(
            "p",
            "",
            "Point the camera of a phone on the same network at this code",
            " to join this game." if table else ".",
        ),
        tag("p", "link", first),
        map(_other_address, others),
        hint(FIREWALL),
        hint("Anyone with the link can see and change your games."),
    )


def _other_address(link: str) -> Html:
    """Folded away, so that a camera sees one code at a time."""
    return tag(
        "details",
        "other-address",
        tag("summary", "", f"If that does not open, try {urlsplit(link).hostname}"),
        tag("img", "qr", src=_code(link), alt="QR code of the link below"),
        tag("p", "link", link),
    )


@cache
def _code(link: str) -> str:
    return segno.make(link, micro=False).svg_data_uri(scale=6, border=3, light="#fff", dark="#000")
