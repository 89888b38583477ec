"""Getting photos onto the table: from the camera, the gallery or the samples."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.ui.components.images import thumbnail
from scorer.ui.markup import Html, button, tag
from scorer.ui.runtime.media import picture_url
from scorer.ui.runtime.uploaders import PHOTOS, File, ProgressBar, files_in
from scorer.ui.state.context import PageContext
from scorer.ui.state.pictures import for_storage
from scorer.ui.state.session import Focus, Session
from scorer.ui.state.table import Seat, Table
from scorer.ui.state.taps import tap
from scorer.vision.photo.decode import Photo, decode_photo, open_photo

MAX_WAITING = 48  # photos of cards that wait to be taught: one for each card


def new_files(session: Session, uploader: str, bar: ProgressBar) -> Iterator[File]:
    """Each new file in `uploader`, while `bar` shows the progress. The uploader is then emptied."""
    files = files_in(uploader, session.uploader_generation)
    if not files:
        return
    if not session.handled_files:
        session.clear_messages()
    for done, file in enumerate(files):
        # Another message from the browser can end this run at any Streamlit call, and the next run goes on here.
        if file.file_id not in session.handled_files:
            bar.progress((done + 0.4) / len(files), f"Reading {done + 1} of {len(files)}" if files[1:] else "Reading")
            session.handled_files.add(file.file_id)
            yield file
    session.uploader_generation, session.handled_files = session.uploader_generation + 1, set()
    bar.empty()


def take_photos(context: PageContext, bar: ProgressBar) -> None:
    failed: set[int] = set()  # their seats stay for now, so that there is a way on from each
    for file in new_files(context.session, PHOTOS, bar):
        with context.session.reporting_errors():
            seat = add_photo(context, decode_photo(file.getvalue(), file.name), spared=frozenset(failed))
            if seat.draft is None:
                failed.add(seat.number)


def add_photo(
    context: PageContext, photo: Photo, *, sample: bool = False, spared: frozenset[int] = frozenset()
) -> Seat:
    """Read `photo` into a seat. One that cannot be read gets a seat too, so that there is a way on from it."""
    _make_room(context)
    picture = for_storage(photo)
    seat = Seat(0, photo=picture.stored, sample=sample)
    deck = context.deck_for(seat)
    if context.teaching:
        seat = seat.with_draft(context.game.teaching_flow.read(photo, deck))
    else:
        try:
            seat = context.game.read(seat, photo, deck)
        except InputError as error:
            seat = replace(seat, trouble=str(error))
    context.session.notices += [notice for notice in deck.notices if notice not in context.session.notices]
    # Kept first, so that a kill leaves no seat without its photo.
    context.history.add_photo(context.table.id, photo.digest, picture.jpeg)
    try:
        return add_seat(context, seat, spared)
    finally:  # this photo if it was refused, or the unread one whose place it took
        context.drop_unused_photos()


def add_seat(context: PageContext, seat: Seat, spared: frozenset[int] = frozenset()) -> Seat:
    """Put `seat` in the first free place, which may be that of a photo that failed, unless that is `spared`."""
    game, limit = context.game, _limit(context)
    placed = seat

    def place(table: Table) -> Table:
        nonlocal placed
        free = [number for number in range(1, limit + 1) if number not in {one.number for one in table.filled}]
        if not free:
            what = seat.photo.name if seat.photo else f"Another {game.noun}"
            way_on = "teach or discard those first" if context.teaching else "remove one or start a new game"
            raise InputError(f"{what} was left out, because there are {limit} already; {way_on}.")
        placed = replace(seat, number=min(free, key=lambda number: number in spared))
        return table.with_seat(placed)

    context.change(place)
    if not context.teaching:
        context.history.remember("game", game.definition.name)
    context.set_focus(Focus(placed.number))
    return placed


def starts_next_game(context: PageContext) -> bool:
    """Whether another photo can only mean that another game has been played."""
    table = context.table
    return not context.teaching and (
        table.confirmed or (context.game.definition.most_positions == 1 and bool(table.filled))
    )


@tap
def by_hand(context: PageContext) -> None:
    _make_room(context)
    add_seat(context, Seat(0, context.game.blank()))
    context.session.scroll_to(".editor")


@tap
def try_sample(context: PageContext, name: str) -> None:
    for path in _samples(context):
        if path.name == name:
            add_photo(context, open_photo(path), sample=True)


def sample_buttons(context: PageContext) -> Html:
    buttons = [
        button(
            "sample",
            try_sample(path.name),
            tag("img", src=picture_url(thumbnail(path)), alt=f"Sample {count}"),
            data_busy="Reading the photo",
        )
        for count, path in enumerate(_samples(context), 1)
    ]
    return tag("div", "samples", buttons)


def _samples(context: PageContext) -> list[Path]:
    pattern = context.game.teaching_flow.samples if context.teaching else context.game.samples
    return sorted(samples_folder().glob(pattern))[:4]


def _limit(context: PageContext) -> int:
    return MAX_WAITING if context.teaching else context.game.definition.most_positions


def _make_room(context: PageContext) -> None:
    if starts_next_game(context):
        context.new_table(context.table.game)
        context.session.notices.append("This is a new game; the last one is in the history.")
