"""Writing to the terminal: results to standard output, and errors and progress to standard error."""

import io
import logging
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from scorer.errors import InputError, UsageError

_QUIET_SECONDS = 5.0  # between lines of progress in a log


class _Progress(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # the work goes on though nobody listens
            if words := record.getMessage():
                complain(words)


def show_progress() -> None:
    """Let long work, such as studying an imported deck, say how far it is."""
    logger = logging.getLogger("scorer.progress")
    logger.handlers, logger.propagate = [_Progress()], False
    logger.setLevel(logging.INFO)


def prepare_streams() -> None:
    """Let any file name be printed, whatever the terminal's encoding, and let either stream be closed."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115 (open until the process ends)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def drop_unwritable_output() -> None:
    """Flush both streams. What cannot be written is dropped, or Python would try it again and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(sentence: str) -> None:
    print(" ".join(sentence.splitlines()), file=sys.stderr)


def sentence_for(error: Exception, subject: str) -> str:
    """What to tell the user about an error. With SCORER_DEBUG set, an unforeseen one is raised instead."""
    if isinstance(error, InputError):
        return str(error)
    if os.environ.get("SCORER_DEBUG"):
        raise error
    if isinstance(error, OSError) and error.strerror:
        return f"{subject} failed because the system reports '{error.strerror}'; put that right and try again."
    return f"{subject} met a fault in this program ({type(error).__name__}); set SCORER_DEBUG=1 for details to report."


def table(rows: Iterable[Sequence[str]], align: Callable[[str, int], str] = str.ljust) -> str:
    """Columns two spaces apart. The first is aligned left and the others by `align`."""
    cells = list(rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(align, row[1:], widths[1:])]).rstrip() for row in cells)


def run_batch(photos: Sequence[Path], verb: str, work: Callable[[Path], str], failed: Callable[[str], str]) -> int:
    """Print what `work` says of each photo, or what `failed` says of its error. Returns the exit status."""
    status, last_told, live = 0, time.monotonic(), sys.stderr.isatty()
    for count, photo in enumerate(photos, 1):
        progress = f"{verb} photo {count} of {len(photos)}..."
        if live:
            print(progress, end="\r", file=sys.stderr, flush=True)
        elif time.monotonic() - last_told > _QUIET_SECONDS:
            complain(progress)
            last_told = time.monotonic()
        error = ""
        try:
            result = work(photo)
        except UsageError:
            raise
        except Exception as fault:  # one photo must not cost the others
            error = sentence_for(fault, str(photo))
            status, result = 1, failed(error)
        finally:
            if live:
                print(" " * len(progress), end="\r", file=sys.stderr, flush=True)
        if error:
            complain(error)
        if result:
            print(result, flush=True)
    return status
