"""Taps: a function marked `@tap` is called with its arguments when the button that names it is pressed.

@tap
def turn(context, seat): ...

button("", turn(2), "Turn")
"""

from collections.abc import Callable, Iterable
from typing import Any, Concatenate, ParamSpec

from scorer.errors import InputError
from scorer.ui.markup import Tap
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import Seat, frozen

P = ParamSpec("P")

_SEEN = "seen"
_HANDLERS: dict[str, Callable[..., None]] = {}


def tap(handler: Callable[Concatenate[PageContext, P], None]) -> Callable[P, Tap]:
    return _register(handler)


def tap_with_input(handler: Callable[Concatenate[PageContext, Any, P], None]) -> Callable[P, Tap]:
    """As `tap`, for a handler that first takes what the browser adds: typed text, a form or a point."""
    return _register(handler)


def apply_taps(context: PageContext, taps: Iterable[list[Any]]) -> None:
    """Carry out the numbered taps that have arrived, each once and in order."""
    for number, message, *entered in taps:
        if number > context.session.last_tap:
            context.session.last_tap = number
            if message:  # an empty one only asks what other phones have changed
                dispatch(context, message, *entered)


def seen(seat: Seat) -> Tap:
    """For `data_seen` on an element. A tap inside it is refused once the seat holds another photo or grid."""
    return _SEEN, seat.number, seat.edition


def dispatch(context: PageContext, message: list[Any], *entered: object) -> None:
    verb, *arguments = frozen(message)
    context.session.clear_messages()
    context.focus.confirming = None
    with context.session.reporting_errors():
        if verb == _SEEN:
            number, edition, (verb, *arguments) = arguments
            if context.table.seat(number).edition != edition:
                context.set_focus(Focus(number))
                raise InputError("That photo has just been replaced or read again, so the tap was dropped; look again.")
        if verb in _HANDLERS:  # else the browser still shows an older release's page
            _HANDLERS[verb](context, *entered, *arguments)


def _register(handler: Callable[..., None]) -> Callable[..., Tap]:
    verb = f"{handler.__module__.removeprefix('scorer.ui.')}.{handler.__name__}"
    _HANDLERS[verb] = handler
    return lambda *arguments: (verb, *arguments)
