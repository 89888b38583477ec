"""Getting photos onto the table: from the camera, the gallery or the samples."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.runtime.uploaded_file_manager import UploadedFile

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.ui.markup import Html, button, tag
from scorer.ui.pictures import address, keep, thumbnail
from scorer.ui.sitting import Sitting
from scorer.ui.table import Seat, Table
from scorer.ui.taps import tap
from scorer.ui.visit import Focus, Visit
from scorer.vision.photo.decode import Photo, decode_photo, open_photo
from scorer.vision.photo.formats import MAX_PHOTO_BYTES

MAX_WAITING = 48  # photos of cards that wait to be taught: one for each card


def photo_uploader(visit: Visit, label: str) -> None:
    """It takes any file, since Streamlit would refuse one without a word. taps.js makes the picker offer pictures."""
    key, megabytes = f"photos-{visit.uploads}", MAX_PHOTO_BYTES // 10**6
    st.file_uploader(label, accept_multiple_files=True, key=key, max_upload_size=megabytes)


def uploads(visit: Visit, key: str, bar: DeltaGenerator) -> Iterator[UploadedFile]:
    """Each new file in the uploader `key`, while `bar` shows the progress. The uploader is then emptied."""
    files: list[UploadedFile] = st.session_state.get(f"{key}-{visit.uploads}") or []
    if not files:
        return
    if not visit.taken:
        visit.hush()
    for done, file in enumerate(files):
        # Another message from the browser can end this run at any Streamlit call, and the next run goes on here.
        if file.file_id not in visit.taken:
            bar.progress((done + 0.4) / len(files), f"Reading {done + 1} of {len(files)}" if files[1:] else "Reading")
            visit.taken.add(file.file_id)
            yield file
    visit.uploads, visit.taken = visit.uploads + 1, set()
    bar.empty()


def take_photos(sitting: Sitting, bar: DeltaGenerator) -> None:
    failed: set[int] = set()  # their seats stay for now, so that each can be rescued
    for file in uploads(sitting.visit, "photos", bar):
        with sitting.visit.reporting():
            seat = add_photo(sitting, decode_photo(file.getvalue(), file.name), spared=frozenset(failed))
            if seat.draft is None:
                failed.add(seat.number)


def add_photo(sitting: Sitting, photo: Photo, *, sample: bool = False, spared: frozenset[int] = frozenset()) -> Seat:
    """Read `photo` into a seat. One that cannot be read gets a seat too, so that there is a way on from it."""
    _make_room(sitting)
    picture = keep(photo)
    seat = Seat(0, photo=picture.kept, sample=sample)
    deck = sitting.deck_for(seat)
    if sitting.teaching:
        seat = seat.redrafted(sitting.game.course.read(photo, deck))
    else:
        try:
            seat = sitting.game.read(seat, photo, deck)
        except InputError as error:
            seat = replace(seat, trouble=str(error))
    sitting.visit.news += [notice for notice in deck.notices if notice not in sitting.visit.news]
    # Kept first, so that a kill leaves no seat without its photo.
    sitting.history.add_photo(sitting.table.id, photo.digest, picture.jpeg)
    try:
        return add_seat(sitting, seat, spared)
    finally:  # this photo if it was refused, or the unread one whose place it took
        sitting.drop_unused_photos()


def add_seat(sitting: Sitting, seat: Seat, spared: frozenset[int] = frozenset()) -> Seat:
    """Put `seat` in the first free place, which may be that of a photo that failed, unless that is `spared`."""
    game, limit = sitting.game, _limit(sitting)
    placed = seat

    def place(table: Table) -> Table:
        nonlocal placed
        free = [number for number in range(1, limit + 1) if number not in {one.number for one in table.filled}]
        if not free:
            what = seat.photo.name if seat.photo else f"Another {game.noun}"
            way_on = "teach or discard those first" if sitting.teaching else "remove one or start a new game"
            raise InputError(f"{what} was left out, because there are {limit} already; {way_on}.")
        placed = replace(seat, number=min(free, key=lambda number: number in spared))
        return table.with_seat(placed)

    sitting.change(place)
    if not sitting.teaching:
        sitting.history.remember("game", game.facts.name)
    sitting.look(Focus(placed.number))
    return placed


def starts_next_game(sitting: Sitting) -> bool:
    """Whether another photo can only mean that another game has been played."""
    table = sitting.table
    return not sitting.teaching and (table.confirmed or (sitting.game.facts.most_positions == 1 and bool(table.filled)))


@tap
def by_hand(sitting: Sitting) -> None:
    _make_room(sitting)
    add_seat(sitting, Seat(0, sitting.game.blank()))
    sitting.visit.scroll_to(".editor")


@tap
def try_sample(sitting: Sitting, name: str) -> None:
    for path in _samples(sitting):
        if path.name == name:
            add_photo(sitting, open_photo(path), sample=True)


def sample_buttons(sitting: Sitting) -> Html:
    buttons = [
        button(
            "sample",
            try_sample(path.name),
            tag("img", src=address(thumbnail(path)), alt=f"Sample {count}"),
            data_busy="Reading the photo",
        )
        for count, path in enumerate(_samples(sitting), 1)
    ]
    return tag("div", "samples", buttons)


def _samples(sitting: Sitting) -> list[Path]:
    pattern = sitting.game.course.samples if sitting.teaching else sitting.game.samples
    return sorted(samples_folder().glob(pattern))[:4]


def _limit(sitting: Sitting) -> int:
    return MAX_WAITING if sitting.teaching else sitting.game.facts.most_positions


def _make_room(sitting: Sitting) -> None:
    if starts_next_game(sitting):
        sitting.new_table(sitting.table.game)
        sitting.visit.news.append("This is a new game; the last one is in the history.")
