"""The other gardens that lie in the same photo."""

from scorer.rules.words import counted
from scorer.ui.controls import row
from scorer.ui.garden import actions
from scorer.ui.garden.draft import Window
from scorer.ui.garden.readings import PLACED, found_as, straightened
from scorer.ui.markup import Html, button, join, tag
from scorer.ui.pictures import address
from scorer.ui.sitting import Sitting
from scorer.ui.table import Seat, Table
from scorer.vision.garden.result import GardenReading


def unseated(table: Table, seat: Seat) -> list[int]:
    """Which of the seat's readings show a garden that nobody at the table has."""
    found = [index for index, reading in enumerate(seat.readings) if PLACED not in reading]
    taken = {found_as(other) for other in table.seats if other.photo == seat.photo}
    return [index for index in found if index not in taken] if len(found) > 1 else []


def offers(sitting: Sitting, seat: Seat) -> Html:
    picture = sitting.picture(seat)
    cards = []
    for index in unseated(sitting.table, seat):
        reading = GardenReading.from_json(seat.readings[index])
        jpeg = straightened(picture, reading, Window.around(reading.garden.plots)) if picture else None
        words = tag("p", "", f"This photo shows another garden, of {counted(len(reading.garden.plots), 'plot')}.")
        choices = row(
            button("primary", actions.add_garden(seat.number, index), "Add gardener"),
            button("", actions.use_garden(seat.number, index), "Use instead"),
        )
        cards.append(
            tag(
                "div",
                "neighbour",
                tag("img", src=address(jpeg), alt="") if jpeg else None,
                tag("div", "", words, choices),
            )
        )
    return join(cards)
