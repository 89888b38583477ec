"""Adding a closer photo to one that is in the game."""

from collections.abc import Sequence

from scorer.history.pictures import for_storage
from scorer.play import Play
from scorer.play.closer import closer
from scorer.play.photos import PhotoFile, decoded
from scorer.play.seat import Seat
from scorer.ui.components.controls import upload_button
from scorer.ui.markup import Content, icon
from scorer.ui.runtime import uploads
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap_with_input


@tap_with_input
def take_closer(context: PageContext, ids: Sequence[str], play: str, seat: str) -> None:
    """It goes to whichever seat it fits, and that which it was asked for is tried first."""
    context.session.screen, context.session.play = "score", play
    for id in ids:
        with context.session.reporting_errors():
            _add(context, PhotoFile(*uploads.take(id)), seat)


def _add(context: PageContext, file: PhotoFile, seat: str) -> None:
    play, photo = context.play, decoded(file)
    seats, deck = sorted(play.seats, key=lambda one: one.id != seat), context.deck_for(play.sample)
    step = closer(play.model, seats, lambda one: context.plays.photo(play, one), photo, deck)

    def edit(now: Play) -> Play:
        return context.entered(now, f"adding {file.name}", *step.actions(now.seat(step.old.id)))

    context.change(play, edit, [for_storage(step.photo)])
    context.set_focus(Focus(step.seat.id))
    context.session.view = ""
    context.session.notices.append("The photos are now one, each part from the clearer. Your answers stay.")


def closer_button(context: PageContext, seat: Seat, cls: str = "") -> Content:
    aim = take_closer(context.play.id, seat.id)
    return upload_button(cls, "camera", aim, icon("camera"), "Add a closer photo") if seat.reading else None
