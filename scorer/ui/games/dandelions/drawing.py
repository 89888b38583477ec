"""The flower with who took each card drawn on it, and one card enlarged."""

from collections.abc import Collection, Sequence

import numpy as np

from scorer.play.dice import card_at
from scorer.play.scoring import Place
from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import corrected
from scorer.rules import Evidence
from scorer.rules.flower import CARD_VALUES
from scorer.ui.components.controls import fix_seat
from scorer.ui.components.images import whole_image
from scorer.ui.games.dandelions.faces import initial, paint
from scorer.ui.games.dandelions.photo import card_label, flower_view, ring_round
from scorer.ui.markup import Content, box, button, points, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap_with_input


@tap_with_input
def touch(context: PageContext, at: Sequence[float], seat: str) -> None:
    """A tap on a card says who took it, or what it gave to the line that is being explained."""
    card, shown = card_at(corrected(context.play.seat(seat)).cards, (at[0], at[1])), context.focus.line
    reasons = (
        ((place.key, line.name), count, item)
        for place in context.play.places
        for line in place.player.lines
        for count, item in enumerate(line.evidence)
        if card and item.card == card.value
    )
    ranked = sorted(reasons, key=lambda one: (one[0] != shown, one[0][1] != "seed", one[2].near_miss))
    for about, count, _ in ranked[:1]:
        context.explain(seat, *about, count)


def drawing(context: PageContext, places: Sequence[Place], lines: Collection[str], tappable: bool) -> Content:
    """With the seed, each card has the colour of whoever took it. A line that is alone has its dice ringed."""
    seat = context.play.seat(places[0].seat)
    flower, picture = corrected(seat), context.picture(seat)
    line = "seed" if "seed" in lines else next(iter(lines), None)
    scored = [
        (place, item) for place in places if line for item in place.player.line(line).evidence if not item.near_miss
    ]

    def words(card: int, whole: bool = True) -> str:
        own = [(place, item) for place, item in scored if item.card == card]
        if len(own) != 1:
            return f"{card}: shared" if own and line == "seed" else str(card)
        name = own[0][0].player.name
        name = name if whole else initial(name, (one.player.name for one in context.play.places))[:3]
        return f"{card}: {name}\N{LEFT-TO-RIGHT MARK} +{own[0][1].points}"

    if not (picture and flower.cards):
        return tag("ul", "takers", (tag("li", "", f"Card {words(card)}") for card in CARD_VALUES))
    view, marks = flower_view(flower, picture), []
    for card in flower.cards:
        takers = [paint(place.key) for place, item in scored if item.card == card.value]
        outline = [tag("polygon", layer, points=points(card.outline)) for layer in ("casing", "run")]
        label = card_label(card, words(card.value, False), flower, view)
        marks.append((outline, label, takers[0] if len(takers) == 1 else None))
    counted = {index for _, item in scored for index in item.dice} if len(lines) == 1 else ()
    return tag(
        "svg",
        "drawing",
        whole_image(picture),
        (tag("g", "taken", outline, style=style) for outline, _, style in marks if style),
        (
            ring_round("", seen.at, 0.8 * seen.size)
            for index, seen in enumerate(flower.dice.values())
            if index in counted
        ),
        (tag("g", "taken" if style else "", label, style=style) for _, label, style in marks),
        viewBox=box(*view),
        style=f"--shape:{view[2] / view[3]:.3f}",
        data_point=touch(seat.id) if tappable else None,
        role="img",
        aria_label="The cards. " + "; ".join(map(words, CARD_VALUES)),
    )


def close_up(context: PageContext, seat: Seat, reason: Evidence) -> Content:
    flower, picture = corrected(seat), context.picture(seat)
    outlines = (np.array(card.outline) for card in flower.cards if card.value == reason.card and card.outline)
    shown = None
    if picture and (outline := next(outlines, None)) is not None:
        dice = (seen for index, seen in enumerate(flower.dice.values()) if index in reason.dice)
        rings = (ring_round("", seen.at, 0.8 * seen.size) for seen in dice)
        span = np.ptp(outline, axis=0).max()
        view = box(*((outline.min(0) + outline.max(0) - span) / 2), span, span)
        shown = tag("svg", "drawing", whole_image(picture), rings, viewBox=view, role="img", aria_label="That card")
    return shown, tag(
        "div", "", tag("p", "", reason.text, role="status"), button("", fix_seat(seat.id), "Fix the dice")
    )
