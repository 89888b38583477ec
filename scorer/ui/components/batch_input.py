"""Taking in an evening's photos at once."""

import logging
from collections.abc import Iterable, Sequence

from scorer.errors import InputError
from scorer.games import STRAWBERRY_SUNSET
from scorer.history.batch import MAX_BATCH, Batch
from scorer.play.photos import PhotoFile, read_seats
from scorer.ui.runtime import uploads
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import resumable, tap, tap_with_input
from scorer.vision.photo.decode import digest_of

_progress = logging.getLogger("scorer.progress")


@resumable
@tap_with_input
def take_batch(context: PageContext, ids: Sequence[str]) -> None:
    add_to_batch(context, (PhotoFile(*uploads.take(id)) for id in ids), len(ids))


@tap
def open_batch(context: PageContext) -> None:
    _open(context)


def _open(context: PageContext) -> None:
    """The page shows the batch while it is on the play in which the gardens are checked together."""
    if (batch := Batch(context.history)).items:
        context.session.screen = "score"
        context.open_play(batch.id, STRAWBERRY_SUNSET.name)
        context.session.scroll_to("nav")


def add_to_batch(context: PageContext, files: Iterable[PhotoFile], count: int) -> None:
    """A photo that is there already is passed over, so the same ones can be sent again after a restart."""
    try:
        for number, file in enumerate(files, 1):
            _progress.info("Reading photo %d of %d", number, count)
            if (batch := Batch(context.history)).has(digest_of(file.data)):
                continue
            if len(batch.items) >= MAX_BATCH:
                raise InputError(
                    f"At most {MAX_BATCH} photos can wait; score these, then choose those from {file.name} on."
                )
            with context.session.reporting_errors():
                found = read_seats(file, context.shelf)
                context.use_deck(found.deck)
                Batch(context.history).add(context.plays, found)
    finally:
        _progress.info("")
        _open(context)
