"""The photo of the flower, with each card's outline and value and each die's reading drawn on it."""

from collections.abc import Collection, Iterator

import numpy as np

from scorer.history.pictures import Box, Picture
from scorer.play.dice import card_at
from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import Corrected, FlowerEstimate
from scorer.ui.components.controls import close, row, zoomable
from scorer.ui.components.images import whole_image
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.actions import NUMBERING, POINTING, NewDie
from scorer.ui.games.dandelions.faces import estimate_of, initial, paint
from scorer.ui.games.dandelions.tags import clear_spot, tag_places
from scorer.ui.markup import Content, Html, box, button, join, points, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.vision.dandelions.result import Point, SeenCard, SeenDie

PHONE_WIDTH = 366  # marks are sized for a photo shown this wide


def flower_photo(context: PageContext, seat: Seat, picture: Picture) -> Html:
    estimate = estimate_of(context, seat)
    flower, unsure = estimate.corrected, estimate.values_unsure
    focus, view = context.focus, flower_view(flower, picture)
    unit = view[2] / PHONE_WIDTH / (1.6 if context.session.zoomed else 1)
    numbering = focus.task == NUMBERING
    first = card_at(flower.cards, focus.task_state) if numbering and focus.task_state else None
    labels = [
        card_label(
            card,
            "1" if card == first else "?" if numbering else f"{card.value}?" if unsure else str(card.value),
            flower,
            view,
            unsure,
        )
        for card in flower.cards
    ]
    outlines = [
        tag("polygon", layer + (" unsure" if unsure else ""), points=points(card.outline))
        for layer in ("casing", "rule")
        for card in flower.cards
    ]
    new = focus.task_state.at if isinstance(focus.task_state, NewDie) else None
    drawing = tag(
        "svg",
        "",
        whole_image(picture),
        outlines,
        labels,
        None if numbering else _dice(estimate, focus, unit),
        ring_round("chosen", new, 14 * unit) if new else None,
        viewBox=box(*view),
        data_point=actions.touch(seat.id),
        role="img",
        aria_label="The photo with its reading. The same dice are listed by card below.",
    )
    return tag(
        "div",
        "flower",
        _prompt(focus),
        zoomable(context, tag("div", "photo", drawing, style=f"--shape:{view[2] / view[3]:.4f}")),
    )


def still_photo(flower: Corrected, picture: Picture, ringed: Collection[int]) -> Html:
    """With the cards' values, and a ring round the dice at those indexes."""
    view = flower_view(flower, picture)
    rings = [
        ring_round("", seen.at, 0.8 * seen.size) for index, seen in enumerate(flower.dice.values()) if index in ringed
    ]
    labels = [card_label(card, str(card.value), flower, view) for card in flower.cards]
    drawing = tag("svg", "", whole_image(picture), rings, labels, viewBox=box(*view), aria_hidden="true")
    return tag("div", "photo", drawing, style=f"--shape:{view[2] / view[3]:.4f}")


def _prompt(focus: Focus) -> Content:
    words = {POINTING: "Tap where the die lies.", NUMBERING: f"Tap card {2 if focus.task_state else 1}."}.get(
        focus.task or ""
    )
    return tag(
        "div",
        "",
        words and row(tag("p", "prompt", words, role="status"), button("", close(), "Cancel"), cls="pointing"),
    )


def flower_view(flower: Corrected, picture: Picture) -> Box:
    """The flower without the table around it, so that the dice are as large as can be."""
    if not flower.cards:
        return picture.whole
    spots = np.array(
        [point for card in flower.cards for point in (card.at, *card.outline)]
        + [seen.at for seen in flower.dice.values() if seen.size]
    )
    margin = 0.045 * np.ptp(spots, axis=0).max() + 1
    low = np.clip(spots.min(0) - margin, 0, np.array(picture.whole[2:]) - 1)
    high = np.clip(spots.max(0) + margin, low + 1, picture.whole[2:])
    return [float(number) for number in (*low, *(high - low))]


def _dice(estimate: FlowerEstimate, focus: Focus, unit: float) -> Iterator[Html]:
    flower = estimate.corrected
    colours = flower.flower.colours
    places = tag_places({number: seen for number, seen in flower.dice.items() if seen.size}, (16 * unit, 11 * unit))
    for number, seen in flower.dice.items():
        if seen.size:
            ring = "chosen" if number == focus.piece else "unsure" if number in estimate.unsure else ""
            words = f"{initial(seen.die.colour, colours)}{seen.die.value}" + ("?" if number in estimate.unsure else "")
            yield _die(seen, ring, words, places[number], unit)


def _die(seen: SeenDie, ring: str, words: str, place: Point, unit: float) -> Html:
    leader = tag("polyline", "leader", points=points([np.average([seen.at, place], 0, (2, 3)), place]))
    circle = ring_round(ring, seen.at, 0.8 * seen.size) if ring else None
    return tag("g", "die", circle, leader, tab(words, place, unit, 9), style=paint(seen.die.colour))


def ring_round(cls: str, at: Point, radius: float) -> Html:
    """On a wider dark one, to show on pale cards. Safari draws no CSS shadow for a shape."""
    return join(tag("circle", one, cx=at[0], cy=at[1], r=radius) for one in ("ring-edge", f"ring {cls}"))


def card_label(card: SeenCard, words: str, flower: Corrected, view: Box, unsure: bool = False) -> Html:
    """As far out on the card's rim as it hides no die."""
    unit, middle = view[2] / PHONE_WIDTH, np.mean([one.at for one in flower.cards], axis=0)
    outward = (card.at - middle) / max(1e-6, float(np.linalg.norm(card.at - middle)))
    rim = np.array(card.outline or [card.at])
    tip = card.at + outward * float(((rim - card.at) @ outward).max())
    inset = np.array([8 + 4 * len(words), 12]) * unit
    distances = np.linalg.norm(rim - tip, axis=1)  # the far rim is a neighbour's too
    near = rim[distances.argsort()][: (distances < 0.35 * distances.max()).sum()]
    options = np.vstack([tip, tip + 14 * unit * outward, near])
    options = options.clip(np.array(view[:2]) + inset, np.array(view[:2]) + view[2:] - inset)
    at = clear_spot(options, (2 * inset[0], 2 * inset[1]), flower.dice.values())
    return tag("g", "card-value" + (" unsure" if unsure else ""), tab(words, at, unit, 16 if len(words) < 3 else 13))


def tab(words: str, at: Point, unit: float, size: int) -> Html:
    width, height = (0.58 * len(words) + 0.5) * size * unit, 1.2 * size * unit
    return join(
        tag("rect", x=at[0] - width / 2, y=at[1] - height / 2, width=width, height=height, rx=height / 3),
        tag("text", "", words, x=at[0], y=at[1], font_size=size * unit),
    )
