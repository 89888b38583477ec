"""Getting photos to a play or a teaching: from the camera, the gallery or the samples."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from pathlib import Path

from scorer.api import photo_file
from scorer.bundled import samples_folder
from scorer.games import GAMES
from scorer.history.pictures import for_storage
from scorer.play import Play, seating
from scorer.play.actions import Noted, Purpose, Seated
from scorer.play.photos import PhotoFile, PhotoReading, Source, decoded, read_cards, read_seats
from scorer.play.rematch import following
from scorer.play.seat import Seat
from scorer.play.seating import ONE_SITTING
from scorer.rules.garden_score import MAX_GARDENERS
from scorer.ui.components.batch_input import add_to_batch
from scorer.ui.components.controls import upload_button
from scorer.ui.components.images import thumbnail
from scorer.ui.markup import Content, Html, Tap, button, icon, join, tag
from scorer.ui.runtime import uploads
from scorer.ui.runtime.media import picture_url
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import REVEAL, Focus
from scorer.ui.state.taps import resumable, tap, tap_with_input
from scorer.vision.photo.decode import digest_of, time_in_file


@resumable
@tap_with_input
def take_photos(
    context: PageContext,
    ids: Sequence[str],
    screen: str,
    game: str,
    retake: tuple[str, str] | None,
    after: str = "",
    follows: bool = False,
    midgame: bool = False,
) -> None:
    """The tap says where they were chosen, since the player may have gone elsewhere by the time they arrive.

    They are of the game `after` the play with that id, if one is given, and of this game if the first `follows`.
    """
    session, old = context.session, None
    if screen != session.screen or screen == "decks":
        session.screen, session.game = screen, game
    if retake:
        session.play = session.play if context.on_decks else retake[0]
        old = next((seat for seat in context.log.table.seats if seat.id == retake[1]), None)
    files: Iterator[PhotoFile] = (PhotoFile(*uploads.take(id)) for id in ids)
    if screen == "score" and not (retake or follows or midgame) and ids[1:]:
        first = list(islice(files, MAX_GARDENERS + 1))
        files = chain(first, files)
        if _are_of_several_games(first):
            return add_to_batch(context, files, len(ids))
    for source in files:
        with session.reporting_errors():
            if not _was_taken(context, source):
                add_photo(
                    context,
                    source,
                    retake=None if follows else old,
                    follows=follows,
                    rematch=after == session.play,
                    midgame=midgame,
                )
            follows = True
    return None


def _are_of_several_games(files: Sequence[PhotoFile]) -> bool:
    times = sorted(filter(None, (time_in_file(file.data) for file in files)))
    return len(files) > MAX_GARDENERS or any(later - earlier > ONE_SITTING for earlier, later in pairwise(times))


def _was_taken(context: PageContext, file: PhotoFile) -> bool:
    """Whether this same tap stored the photo before a restart. If so, the page turns to its play."""
    session, digest = context.session, digest_of(file.data)
    for album in context.history.albums_with(digest) if session.last_tap else ():
        log = context.teaching if context.on_decks else context.plays.open(album, context.game)
        if log.id == album and digest in log.photos_of_tap(session.phone, session.last_tap):
            session.play = session.play if context.on_decks else album
            return True
    return False


@tap
def try_sample(context: PageContext, name: str) -> None:
    for path in samples_folder().glob("*.jpg"):
        if path.name == name:
            add_photo(context, photo_file(path), sample=True, follows=not context.on_decks and context.play.sample)


def add_photo(
    context: PageContext,
    source: Source,
    *,
    retake: Seat | None = None,
    follows: bool = False,
    sample: bool = False,
    told: bool = False,
    rematch: bool = False,
    midgame: bool = False,
) -> None:
    """Unless the game is `told`, the photo decides it. One that cannot be read gets a seat too, and so a way on."""
    deck, game = context.deck_for(sample), context.game
    if context.on_decks:
        seat = replace(read_cards(photo := decoded(source), deck, game), sample=sample)
        context.change(
            context.teaching,
            lambda log: context.entered(log, f"adding {photo.name}", log.adding(seat, retake)),
            [for_storage(photo)],
        )
        context.set_focus(Focus(seat.id))
    else:
        given = game if told or sample or retake else None
        early = midgame or (context.play.purpose == Purpose.STANDING and bool(retake or follows))
        found = read_seats(source, deck if sample else context.shelf, game=given, expected=game, midgame=early)
        if not sample:
            context.use_deck(found.deck)
        deck = found.deck
        _seat(
            context,
            replace(found, seats=tuple(replace(one, sample=sample) for one in found.seats)),
            retake,
            follows,
            rematch,
            midgame,
        )
    context.session.notices += [notice for notice in deck.notices if notice not in context.session.notices]


def _seat(
    context: PageContext, found: PhotoReading, retake: Seat | None, follows: bool, rematch: bool, midgame: bool
) -> None:
    photo, notices, last = found.photo, context.session.notices, context.play
    taken = None if found.seats[0].sample else photo.taken

    def arrival(play: Play) -> Seated | None:
        return seating.arrival(play, found.seats, retake, taken, follows) if play.game is found.game else None

    def edit(play: Play) -> Play:
        seated = arrival(play) or Seated(found.seats)  # it waits if another phone has just ended the game
        words = f"retaking with {photo.name}" if seated.replacing else f"adding {photo.name}"
        return context.entered(play, words, *seating.dating(play, taken), *notes, seated)

    notes = following(last) if rematch and last.game is found.game else []
    notes += [Noted("purpose", Purpose.STANDING)] if midgame else []
    if rematch:
        context.agree_to_names()
    if rematch or (midgame and not follows) or last.purpose in (Purpose.ADVICE, Purpose.BATCH) or arrival(last) is None:
        context.open_play(game=found.game.name)
        what = "a new game" if last.game is found.game else found.game.title
        notices += (
            [f"This is {what}; the last game is in the history."]
            if last.places and not (rematch or last.purpose)
            else []
        )
    before = context.play
    context.session.view = REVEAL if context.session.suspense else ""
    context.change(before, edit, [for_storage(photo)])
    now = {seat.id for seat in context.play.table.seats}
    if whose := [place.player.name for place in before.places if place.seat not in now]:
        of = f" of {whose[0]}'s {before.game.noun}" if before.game.player and not whose[1:] else ""
        notices.append(f"This photo has replaced the earlier one{of}.")
    if placed := [seat.id for seat in found.seats if seat.id in now]:
        context.set_focus(Focus(placed[0]))
    else:
        context.set_focus(Focus(context.focus.seat))
    context.session.scroll_to("nav")
    earlier = [one for one in context.history.games_with_photo(photo.digest) if one.scores and one.id != before.id]
    if earlier and not (found.seats[0].sample or context.play.purpose):
        day = earlier[0].played.astimezone()
        context.session.errors.append(
            f"{photo.name} is also in the game of {day.day} {day:%B %Y}; "
            "delete one of the two under History if they are the same play."
        )


@tap
def by_hand(context: PageContext) -> None:
    if context.play.table.pad:
        context.open_play(game=context.game.name)
    seat, words = Seat(), f"adding a {context.game.noun} by hand"
    context.change(
        context.play, lambda play: context.entered(play, words, *seating.dating(play), seating.placed(play, [seat]))
    )
    context.fix(Focus(seat.id))
    context.session.scroll_to("nav")


@tap
def read_as(context: PageContext, seat: str, game: str) -> None:
    """The photo was of another game."""
    photo = context.plays.photo(context.play, context.play.seat(seat))
    context.do(f"removing {photo.name}", Seated((), (seat,)))
    context.open_play(game=GAMES[game].name)
    add_photo(context, photo, told=True)


def photo_buttons(words: str, aim: Tap, cls: str = "primary") -> Html:
    """On a touch screen the first opens the camera, and a second the gallery. Elsewhere one chooses files."""
    camera = upload_button(cls, "camera", aim, icon("camera"), words)
    return join(camera, upload_button("gallery", "gallery", aim, icon("picture"), tag("small", "", "Gallery")))


def any_photos(context: PageContext) -> Tap:
    """The photos themselves tell where they belong."""
    return take_photos(context.session.screen, context.game.name, None)


def retake_button(context: PageContext, seat: Seat, cls: str = "") -> Content:
    if context.on_decks and seat.corrections:  # Discard asks before it drops them
        return None
    aim = take_photos(context.session.screen, context.game.name, (context.log.id, seat.id))
    return upload_button(cls, "camera", aim, icon("camera"), "Retake" if seat.photo else "Take a photo of it")


def sample_buttons(pattern: str) -> Html:
    def sample(count: int, path: Path) -> Html:
        picture = tag("img", src=picture_url(thumbnail(path)), alt=f"Sample {count}")
        return button("sample", try_sample(path.name), picture, data_busy="Reading the photo")

    return tag(
        "div", "samples", (sample(*numbered) for numbered in enumerate(sorted(samples_folder().glob(pattern))[:4], 1))
    )
