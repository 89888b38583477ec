"""Ctrl+C at any moment ends the command with status 130 and no traceback."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

INTERRUPTED = 130


@contextmanager
def quiet_interrupts() -> Iterator[None]:
    """For a whole process: after the block, while Python shuts down, Ctrl+C ends it at once."""
    if signal.getsignal(signal.SIGINT) is not signal.default_int_handler:  # as in a background job, which ignores it
        yield
        return
    signal.signal(signal.SIGINT, _interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))


def _interrupt(_: int, frame: FrameType | None) -> None:
    # A library that is interrupted while it loads reports that it is broken, or swallows the interrupt.
    # Leaving at once is safe, since every file is written so as to survive a kill.
    while frame:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            os._exit(INTERRUPTED)
        frame = frame.f_back
    raise KeyboardInterrupt
