"""The panel for one die: its pips, its colour and its card."""

from collections.abc import Callable
from functools import partial

from scorer.play.seat import Seat
from scorer.questions.dandelions.answers import Corrected
from scorer.rules.flower import CARD_VALUES
from scorer.rules.words import counted
from scorer.ui.components.controls import dock, hint, row
from scorer.ui.components.images import cutout, whole_image
from scorer.ui.games.dandelions import actions
from scorer.ui.games.dandelions.actions import NewDie
from scorer.ui.games.dandelions.faces import card_name, described, die_size, estimate_of, face, paint, palette
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import within
from scorer.vision.dandelions.result import Point


def die_dock(context: PageContext, seat: Seat) -> Content:
    estimate = estimate_of(context, seat)
    flower = estimate.corrected
    if isinstance(context.focus.task_state, NewDie):
        return _adding(context, seat, flower, context.focus.task_state)
    if (number := context.focus.piece) not in flower.dice:
        return None
    seen, unsure = flower.dice[number], number in estimate.unsure
    die, change = seen.die, partial(actions.set_fact, seat.id, number)
    zoom = _zoom(context, seat, seen.at, seen.size) if seen.size else None
    return dock(
        context,
        described(die) + ("?" if unsure else ""),
        tag("div", "die-panel", zoom, _pips(die.colour, die.value, partial(change, "value"))),
        _choices(flower, die.colour, die.garden, partial(change, "colour"), partial(change, "garden")),
        row(
            button("", actions.remove(seat.id, number), icon("bin"), "Remove die"),
            button("primary", actions.accept(seat.id, number), icon("tick"), "Looks right" if unsure else "Done"),
        ),
    )


def _adding(context: PageContext, seat: Seat, flower: Corrected, new: NewDie) -> Html:
    zoom = _zoom(context, seat, new.at, die_size(flower, seat.photo.width / 25)) if new.at and seat.photo else None
    own = [seen.die for seen in flower.dice.values() if seen.die.colour == new.colour]
    here = ", ".join(str(die.value) for die in own if die.garden == new.garden) or "none"
    panel = dock(
        context,
        f"Tap the pips to add a die to {card_name(new.garden).lower()}",
        tag("div", "die-panel", zoom, _pips(new.colour, None, partial(actions.add, seat.id))),
        _choices(
            flower,
            new.colour,
            new.garden,
            partial(actions.revise, "colour"),
            partial(actions.revise, "garden"),
        ),
        hint(f"{new.colour.capitalize()} has {counted(len(own), 'die', 'dice')}. On this card: {here}."),
    )
    return tag("div", "", panel, data_seen=within(actions.resume(seat.id, new.colour, new.garden, new.at)))


def _zoom(context: PageContext, seat: Seat, at: Point, size: float) -> Content:
    picture, span = context.picture(seat), 2.4 * size
    view = at[0] - span / 2, at[1] - span / 2, span, span
    return tag("div", "zoom", cutout(view, whole_image(picture)), tag("span", "sight")) if picture else None


def _pips(colour: str, chosen: int | None, choose: Callable[[int], Tap]) -> Html:
    faces = [
        button(
            "",
            choose(value),
            face(colour, value),
            pressed=value == chosen,
            data_repeats=chosen is None,
            aria_label=counted(value, "pip"),
        )
        for value in range(1, 7)
    ]
    return tag("div", "pips", faces, role="group", aria_label="Pips")


def _choices(
    flower: Corrected,
    colour: str,
    card: int | None,
    set_colour: Callable[[str], Tap],
    set_card: Callable[[int | None], Tap],
) -> Html:
    colours = [
        button("", set_colour(one), tag("i", "swatch", style=paint(one)), one.capitalize(), pressed=one == colour)
        for one in palette(flower)
    ]
    cards = [
        button("", set_card(one), one or "None", pressed=one == card, aria_label=card_name(one))
        for one in (*CARD_VALUES, None)
    ]
    return join(row(colours, cls="choices"), row(hint("Card"), cards, cls="choices"))
