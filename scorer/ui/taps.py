"""Taps: a function marked `@tap` is called with its arguments when the button that names it is pressed.

@tap
def undo(sitting, seat): ...

button("", undo(2), "Undo")
"""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec

from scorer.ui.markup import Tap
from scorer.ui.sitting import Sitting

P = ParamSpec("P")

_HANDLERS: dict[str, Callable[..., None]] = {}


def tap(handler: Callable[Concatenate[Sitting, P], None]) -> Callable[P, Tap]:
    return _register(handler)


def entry(handler: Callable[Concatenate[Sitting, Any, P], None]) -> Callable[P, Tap]:
    """As `tap`, for a handler that first takes what the browser adds: typed text, a form or a point."""
    return _register(handler)


def carry_out(sitting: Sitting, message: list[Any], *entered: object) -> None:
    verb, *arguments = _frozen(message)
    sitting.visit.hush()
    sitting.focus.asking = None
    with sitting.visit.reporting():
        if verb in _HANDLERS:  # else the browser still shows an older release's page
            _HANDLERS[verb](sitting, *entered, *arguments)


def _register(handler: Callable[..., None]) -> Callable[..., Tap]:
    verb = f"{handler.__module__.removeprefix('scorer.ui.')}.{handler.__name__}"
    _HANDLERS[verb] = handler
    return lambda *arguments: (verb, *arguments)


def _frozen(value: Any) -> Any:
    """JSON brings tuples back as lists."""
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
