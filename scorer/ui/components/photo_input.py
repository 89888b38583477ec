"""Getting photos onto the table: from the camera, the gallery or the samples."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.ui.components.controls import upload_button
from scorer.ui.components.images import thumbnail
from scorer.ui.components.reading import Enlarge, read_photo
from scorer.ui.components.seating import add_seat, paired, replace_seat
from scorer.ui.markup import Content, Html, button, icon, tag
from scorer.ui.runtime import uploads
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.table import EARLIEST_YEAR, Seat
from scorer.ui.state.taps import tap, tap_with_input
from scorer.vision.photo.decode import TABLE_SIDE, Photo, decode_photo, open_photo

ONE_SITTING = timedelta(minutes=10)  # within which the photos of one game are taken


@tap_with_input
def take_photos(
    context: PageContext, ids: Sequence[str], screen: str, game: str, retake: tuple[str, int, str] | None
) -> None:
    """The tap says where they were chosen, since the player may have gone elsewhere by the time they arrive."""
    session, seat = context.session, None
    if screen != session.screen or screen == "decks":
        session.screen, session.game = screen, game
    if retake:
        table, number, edition = retake
        session.table = session.table if context.teaching else table
        seat = old if (old := context.table.find(number)) and old.edition == edition else None
    failed: set[int] = set()  # their seats stay for now, so that there is a way on from each
    for id in ids:
        with session.reporting_errors():
            retaken, seat = seat, None  # of several photos, only the first is a retake
            name, data = uploads.take(id)
            enlarge = partial(decode_photo, data, name, side=TABLE_SIDE)
            added = add_photo(
                context, decode_photo(data, name), spared=frozenset(failed), retake=retaken, enlarge=enlarge
            )
            if added.draft is None:
                failed.add(added.number)


def photo_buttons(context: PageContext, words: str, *others: Content, cls: str = "") -> Html:
    """The gallery's, and on a touch screen the camera's."""
    aim = take_photos(context.session.screen, context.game.definition.name, None)
    gallery = upload_button("gallery", "gallery", aim, icon("picture"), words)
    camera = upload_button("camera primary", "camera", aim, icon("camera"), "Camera")
    return tag("div", f"photo-buttons {cls}", gallery, camera, others)


def retake_button(context: PageContext, seat: Seat, cls: str = "") -> Html:
    aim = take_photos(context.session.screen, context.table.game, (context.table.id, seat.number, seat.edition))
    return upload_button(cls, "camera", aim, icon("camera"), "Retake" if seat.photo else "Take a photo of it")


def add_photo(
    context: PageContext,
    photo: Photo,
    *,
    sample: bool = False,
    spared: frozenset[int] = frozenset(),
    retake: Seat | None = None,
    enlarge: Enlarge | None = None,
    told: bool = False,
) -> Seat:
    """Read `photo` into a seat. One that cannot be read gets a seat too, so that there is a way on from it."""
    _refuse_repeat(context, photo)
    if retake:
        context.game.definition.refuse_other_games(photo)
    read = read_photo(context, photo, enlarge, sample=sample, told=told or retake is not None)
    seat, picture = read.seat, read.picture
    if seat.draft is None and retake and retake.draft:
        raise InputError(f"{seat.trouble} The earlier photo stays.")
    if read.game is not context.game:
        if context.table.filled:
            context.session.notices.append(f"This is {read.game.definition.title}; the last game is in the history.")
        context.new_table(read.game.definition.name)
    found = [seat] if seat.draft is None or context.teaching else context.game.split(seat)
    pairs = paired(context, found, retake)
    if not any(old for old, _ in pairs):
        _make_room(context, len(found) > 1 and len(pairs) == len(found) and _is_rematch(context, photo, len(found)))
    _mention_earlier_game(context, seat)
    first = not context.table.filled
    # Kept first, so that a kill leaves no seat without its photo.
    context.history.add_photo(context.table.id, photo.digest, picture.jpeg)
    try:
        placed = [replace_seat(context, old, new) if old else add_seat(context, new, spared) for old, new in pairs]
    finally:  # this photo if it was refused, or the unread one whose place it took
        context.drop_unused_photos()
    if first and not sample:
        _date(context, photo)
    context.set_focus(Focus(placed[0].number))
    return placed[0]


def _date(context: PageContext, photo: Photo) -> None:
    """So that last night's game can be scored today. A camera whose clock was never set is not believed."""
    taken = photo.taken
    if taken and taken.year >= EARLIEST_YEAR and taken < datetime.now(UTC) and not context.teaching:
        context.change(lambda table: replace(table, played=taken))


def _refuse_repeat(context: PageContext, photo: Photo) -> None:
    if any(seat.photo and seat.photo.digest == photo.digest for seat in context.table.filled):
        where = "waits to be taught" if context.teaching else "is in this game"
        raise InputError(f"{photo.name} {where} already, so it was left out; choose another photo.")


def _mention_earlier_game(context: PageContext, seat: Seat) -> None:
    if seat.photo and not seat.sample and not context.teaching:
        games = context.history.games_with_photo(seat.photo.digest)
        if days := [game.played.astimezone() for game in games if game.scores and game.id != context.table.id]:
            context.session.errors.append(
                f"{seat.photo.name} is also in the game of {days[0].day} {days[0]:%B %Y}; "
                "delete one of the two under History if they are the same play."
            )


def starts_next_game(context: PageContext) -> bool:
    """Whether another photo can only mean that another game has been played."""
    table = context.table
    return not context.teaching and (
        table.confirmed or table.pad or (context.game.definition.most_positions == 1 and bool(table.filled))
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


def _is_rematch(context: PageContext, photo: Photo, players: int) -> bool:
    """Whether a photo of several new players shows the next game, rather than the other half of this table."""
    table = context.table
    too_many = len(table.filled) + players > context.game.definition.most_positions
    return bool(table.filled) and (too_many or abs((photo.taken or datetime.now(UTC)) - table.played) > ONE_SITTING)


def _make_room(context: PageContext, rematch: bool = False) -> None:
    if rematch or starts_next_game(context):
        context.new_table(context.table.game)
        context.session.notices.append("This is a new game; the last one is in the history.")
