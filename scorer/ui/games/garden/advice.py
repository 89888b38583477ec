"""Where a card would score most: the best three places as pictures, and any other that the player tries."""

import json
import math
from collections.abc import Sequence

from scorer.games import STRAWBERRY_SUNSET
from scorer.history.pictures import for_storage
from scorer.play.actions import Turned
from scorer.play.advice import asking, best_places, card_of, choosing, spare_card
from scorer.play.log import NOBODY
from scorer.play.photos import PhotoFile, read_seats
from scorer.rules import Garden
from scorer.rules.garden import Cell
from scorer.rules.placing import CARD_CELLS, Placement, laid
from scorer.ui.components.controls import hint, row, select, warnings
from scorer.ui.components.images import image
from scorer.ui.components.photo_input import photo_buttons
from scorer.ui.components.questions import begin
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.garden.drawing import Drawing
from scorer.ui.games.garden.known_cards import card_buttons, cards_of
from scorer.ui.games.garden.straightening import straightened
from scorer.ui.games.garden.window import View, Window, view_of
from scorer.ui.markup import Content, Html, Tap, button, join, tag
from scorer.ui.runtime import uploads
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input

_CHOOSING = "choosing"  # the task of picking one of the deck's cards

Where = tuple[int, int, bool]  # the row and column of a placement, and whether it is upside down


@tap_with_input
def take_photo(context: PageContext, ids: Sequence[str]) -> None:
    found = read_seats(PhotoFile(*uploads.take(ids[0])), context.shelf, game=STRAWBERRY_SUNSET)
    [garden] = found.wanted(table=False)
    card = spare_card(found, garden)
    context.use_deck(found.deck)
    context.session.screen = "score"
    context.open_play(game=STRAWBERRY_SUNSET.name)
    context.change(context.play, lambda play: play.after(*asking(garden, card), by=NOBODY), [for_storage(found.photo)])
    context.session.scroll_to("nav")


@tap
def list_cards(context: PageContext) -> None:
    context.set_focus(Focus(task=_CHOOSING))


@tap
def choose(context: PageContext, number: int) -> None:
    actions, photo = choosing(context.play, cards_of(context.shelf.current()), number)
    context.change(context.play, lambda play: context.entered(play, "choosing a card", *actions), [for_storage(photo)])
    context.set_focus(Focus())
    context.session.scroll_to("nav")


@tap
def turn_card(context: PageContext, seat: str) -> None:
    context.do("turning the card", Turned(seat, ((context.play.seat(seat).turn or 0) + 1) % 4))


@tap
def try_place(context: PageContext, where: Where) -> None:
    context.set_focus(Focus(task_state=where))


@tap_with_input
def try_listed(context: PageContext, text: str) -> None:
    context.set_focus(Focus(task_state=tuple(json.loads(text))))


@tap_with_input
def try_at(context: PageContext, at: Sequence[float], turned: bool) -> None:
    """The legal place that has the card's middle nearest to the tap."""
    row, col = _drawing(context).point(*at[:2])
    places = ((one.row, one.col, turned) for one in best_places(context.play))
    context.set_focus(
        Focus(task_state=min(places, key=lambda one: math.dist(one[:2], (row - 1, col - 1)), default=None))
    )


def advice_view(context: PageContext) -> Html:
    play, places = context.play, best_places(context.play)
    if not places or context.focus.task == _CHOOSING:
        return _card_choice(context)
    now, mark = play.places[0].player, "?" if play.unsure_lines else ""
    tried = next((one for one in places if _where(one) == context.focus.task_state), places[0])
    view = _drawing(context).view
    options = {
        json.dumps(_where(one)): f"{one.total - now.total:+}: {view.place(_top_left(view, one)).lower()}, {_way(one)}"
        for one in places
    }
    doubt = "The garden or the card has not been checked, so this advice is unsure. " if mark else ""
    return join(
        row(
            tag("div", "headline", f"The best place gives {places[0].total - now.total:+}{mark}", role="status"),
            undo_buttons(context),
            cls="top",
        ),
        hint(doubt, f"The garden has {now.total}{mark} now. This looks only one card ahead."),
        (warnings(play.warnings(seat)) for seat in play.seats),
        row(button("primary", begin(), "Check the cards"), cls="lead") if play.question else None,
        tag(
            "div",
            "places",
            (
                _figure(context, one, f"{title}: ")
                for title, one in zip(("Best", "Second", "Third"), places, strict=False)
            ),
        ),
        tag("h2", "", "Try another place"),
        hint("Tap where the middle of the card should lie."),
        tag("div", "trial", _figure(context, tried, "", try_at(tried.turned))),
        row(
            select("Place", options, json.dumps(_where(tried)), try_listed()),
            button("", try_place((tried.row, tried.col, not tried.turned)), "Other way up"),
            cls="fields wide",
        ),
        row(
            button("quiet", turn_card(play.seats[1].id), "The card is shown sideways"),
            button("quiet", list_cards(), "Another card"),
        ),
    )


def _where(place: Placement) -> Where:
    return place.row, place.col, place.turned


def _way(place: Placement) -> str:
    return "upside down" if place.turned else "as it lies"


def _top_left(view: View, place: Placement) -> Cell:
    """On the screen."""
    return min(((place.row + down, place.col + right) for down, right in CARD_CELLS), key=view.shown)


def _drawing(context: PageContext) -> Drawing:
    """With room for a card all round."""
    seat = context.play.seats[0]
    view = view_of(context.play, seat)
    (top, left), (bottom, right) = view.as_read.ends
    return Drawing(context, seat, View(Window.around([(top - 1, left - 1), (bottom + 1, right + 1)]), view.turn))


def _figure(context: PageContext, place: Placement, title: str, touch: Tap | None = None) -> Html:
    """The garden with the card laid on it, and what each line gains or loses."""
    play, drawing, card = context.play, _drawing(context), card_of(context.play)
    assert card
    plots, before = laid(card, *_where(place)), play.places[0].player
    drawing.garden = Garden({**drawing.garden.plots, **plots})
    corners = (place.row, place.col), (place.row + 2, place.col + 2)
    (left, right), (top, bottom) = map(sorted, zip(*map(drawing.at, corners), strict=True))
    face: Content = [drawing.plot(*one) for one in plots.items()]
    seat = play.seats[1]
    if (picture := context.picture(seat)) and seat.reading:
        turn = ((seat.turn or 0) + 2 * place.turned + drawing.view.turn) % 4
        photo = image(straightened(picture, seat.reading, View(Window(0, 0, 2, 2), turn)), (-1, -1, 4, 4))
        size = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        face = tag("svg", "", photo, viewBox="0 0 2 2", preserveAspectRatio="none", **size)
    lines = play.game.score(drawing.garden, play.rules).players[0].lines
    frame = (drawing.around(cls, *corners) for cls in ("casing", "laid"))
    gains = [f"{line} {gain:+}" for line, points in place.points.items() if (gain := points - before.points[line])]
    words = f"{title}{place.total - before.total:+}" + ("?" if play.unsure_lines else "")
    return tag(
        "figure",
        "figure",
        drawing.svg(face, frame, drawing.points(lines), label=f"The card on the garden, {_way(place)}", touch=touch),
        tag("figcaption", "", tag("b", "", words), " ", ", ".join(gains) or "no line changes", role="status"),
    )


def _card_choice(context: PageContext) -> Html:
    known = card_buttons(context.shelf.current(), choose)
    cause = "" if context.focus.task == _CHOOSING else "No whole card was found beside the garden. "
    return join(
        row(tag("div", "headline", "Which card?"), undo_buttons(context), cls="top"),
        hint(cause, "Lay it a card's width from the garden and take a photo", ", or tap it below." if known else "."),
        row(photo_buttons("Take a photo with the card", take_photo()), cls="lead"),
        tag("div", "card-grid known", known),
    )
