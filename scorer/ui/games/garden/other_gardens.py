"""The other gardens that lie in the same photo."""

from scorer.rules.words import counted
from scorer.ui.components.controls import row
from scorer.ui.games.garden import actions
from scorer.ui.games.garden.readings import PLACED, found_as, straightened
from scorer.ui.games.garden.window import View, Window
from scorer.ui.markup import Html, button, join, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import Seat, Table
from scorer.vision.garden.result import GardenReading


def unclaimed(table: Table, seat: Seat) -> list[int]:
    """Which of the seat's readings show a garden that nobody at the table has."""
    found = [index for index, reading in enumerate(seat.readings) if PLACED not in reading]
    taken = {found_as(other) for other in table.seats if other.photo == seat.photo}
    return [index for index in found if index not in taken] if len(found) > 1 else []


def offers(context: PageContext, seat: Seat) -> Html:
    picture = context.picture(seat)
    cards = []
    for index in unclaimed(context.table, seat):
        reading = GardenReading.from_json(seat.readings[index])
        jpeg = straightened(picture, reading, View(Window.around(reading.garden.plots))) if picture else None
        words = tag("p", "", f"This photo shows another garden, of {counted(len(reading.garden.plots), 'plot')}.")
        choices = row(
            button("primary", actions.add_garden(seat.number, index), "Add gardener"),
            button("", actions.use_garden(seat.number, index), "Use instead"),
        )
        cards.append(
            tag(
                "div",
                "neighbour",
                tag("img", src=picture_url(jpeg), alt="") if jpeg else None,
                tag("div", "", words, choices),
            )
        )
    return join(cards)
