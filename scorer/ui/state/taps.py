"""Taps: a function marked `@tap` is called with its arguments when the button that names it is pressed.

@tap
def turn(context, seat): ...

button("", turn(seat.id), "Turn")
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Concatenate, ParamSpec, cast

from scorer.history.saved import frozen
from scorer.ui.markup import Tap
from scorer.ui.state.context import PageContext
from scorer.ui.state.learning import learn_once_checked

P = ParamSpec("P")

_WITHIN = "within"
_RESUMABLE: set[str] = set()
_HANDLERS: dict[str, Callable[..., None]] = {}


def tap(handler: Callable[Concatenate[PageContext, P], None]) -> Callable[P, Tap]:
    return _register(handler)


def tap_with_input(handler: Callable[Concatenate[PageContext, Any, P], None]) -> Callable[P, Tap]:
    """As `tap`, for a handler that first takes what the browser adds: typed text, a form or a point."""
    return _register(handler)


def resumable(make_tap: Callable[P, Tap]) -> Callable[P, Tap]:
    """For a handler that makes several entries. It runs again after a restart, and must skip what it has done."""
    _RESUMABLE.add(cast(Callable[..., Tap], make_tap)()[0])
    return make_tap


def apply_taps(context: PageContext, taps: Iterable[list[Any]]) -> None:
    """Carry out the numbered taps that have arrived, each once and in order."""
    for number, message, *entered in taps:
        if number > context.session.last_tap:
            context.session.last_tap = number
            with context.session.reporting_errors():
                learn_once_checked(context)
            # An empty one only asks what other phones have changed. A restart forgets which were carried out.
            if message and (message[0] in _RESUMABLE or not context.log.has_tap(context.session.phone, number)):
                dispatch(context, message, *entered)


def within(panel: Tap) -> Tap:
    """For `data_seen` on a panel. Each tap inside it is preceded by that one, which says what the panel showed."""
    return _WITHIN, panel


def dispatch(context: PageContext, message: Sequence[Any], *entered: object) -> None:
    verb, *arguments = frozen(list(message))
    if verb == _WITHIN:
        dispatch(context, arguments[0])
        return dispatch(context, arguments[1], *entered)
    context.session.clear_messages()
    context.focus.confirming = None
    with context.session.reporting_errors():
        if verb in _HANDLERS:  # else the browser still shows an older release's page
            _HANDLERS[verb](context, *entered, *arguments)
    return None


def _register(handler: Callable[..., None]) -> Callable[..., Tap]:
    verb = f"{handler.__module__.removeprefix('scorer.ui.')}.{handler.__name__}"
    _HANDLERS[verb] = handler
    return lambda *arguments: (verb, *arguments)
