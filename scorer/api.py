"""Scoring, reading and teaching from files: what the commands do, as functions.

Vision and decks are imported where they are first needed, so that scoring a position file starts at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorer.errors import InputError, UsageError
from scorer.files import read_limited
from scorer.games import GAMES, Game, game_named, game_of
from scorer.play.actions import Named
from scorer.play.model import model_of
from scorer.play.play import Play, refuse_too_many
from scorer.play.seat import Seat
from scorer.rules import Sheet
from scorer.rules.documents import load_document, parse_document
from scorer.rules.near_misses import near_misses
from scorer.rules.words import counted
from scorer.vision.photo.formats import MAX_PHOTO_BYTES, PHOTO_SUFFIXES, photo_format

if TYPE_CHECKING:
    from scorer.deck import Deck
    from scorer.play.sighting import PhotoFile

Corners = Sequence[Sequence[float]]


def score_files(
    *files: Path | str,
    rules: Iterable[str] = (),
    game: str | None = None,
    deck: Path | str | None = None,
    table: bool = False,
    also: Iterable[Path | str] = (),
) -> Sheet:
    """One game from position files or photos.

    Without `game` it is told from the first file, and without `deck` the current deck reads the photos. With `table`,
    a photo holds every player's garden. Each photo in `also` shows a part of another more clearly.
    """
    return scored_play(files, rules, game, deck, table, also)[1]


def scored_play(
    files: Sequence[Path | str],
    rules: Iterable[str],
    game: str | None,
    deck: Path | str | None,
    table: bool,
    also: Iterable[Path | str],
) -> tuple[Play, Sheet]:
    """The sheet of `score_files`, after the play that it comes from."""
    if not files:
        raise UsageError("There is nothing to score; name a position file or a photo.")
    playing = game_named(game) if game else None
    seats: list[Seat] = []
    names, notices, sightings = [], [], []
    for path in map(Path, files):
        data = read_limited(path, MAX_PHOTO_BYTES, "photo")
        if photo_format(data) or path.suffix.lower() in PHOTO_SUFFIXES:
            from scorer.play.sighting import PhotoFile, sight

            sighting = sight(PhotoFile(path.name, data), learned := open_deck(deck), game=playing, table=table)
            playing, found = sighting.game, sighting.wanted(table)
            sightings.append(sighting)
            if found[0].reading and not playing.size(found[0].reading.position):
                raise InputError(f"{path} shows no {playing.pieces}; photograph the finished game from above.")
            notices += [notice for notice in learned.notices if notice not in notices]
        else:
            document = parse_document(data, str(path))
            playing = playing or game_of(document, str(path))
            found = [Seat(position=playing.from_json(document, str(path)))]
            notices += near_misses(document, str(path))
        refuse_too_many(playing, len(files), "files")
        seats += found
        names += [path.stem + f"-{count}" * (len(found) > 1) for count in range(1, len(found) + 1)]
    assert playing
    if closer := list(map(photo_file, also)):
        from scorer.play.closer import seats_with

        if not sightings:
            raise UsageError("A closer photo adds to another photo; name that one too, or leave out --also.")
        joined = {seat.id: seat for seat in seats_with(sightings, table, closer, open_deck(deck))}
        seats = [joined.get(seat.id, seat) for seat in seats]
    play = Play.of(playing, rules, seats)
    called = {seat.id: name for seat, name in zip(seats, names, strict=True)}
    play = play.after(*(Named(one.key, called[one.seat] if playing.player else one.key) for one in play.places))
    doubts = [(called[seat.id], doubt) for seat in play.seats if seat.reading for doubt in _doubts(play, seat)]
    added = [f"{name}: {doubt}" for name, doubt in doubts]
    repeated = {*added, *(doubt for _, doubt in doubts)}  # a reading may warn of what the rules warn of too
    others = (warning for warning in play.sheet.warnings if warning not in repeated)
    return play, replace(play.sheet, warnings=(*notices, *added, *others))


def read_photo(
    photo: Path | str,
    game: str | None = None,
    *,
    deck: Path | str | None = None,
    corners: Corners | None = None,
    grid: tuple[int, int] | None = None,
    stages: Path | str | None = None,
    table: bool = False,
    also: Iterable[Path | str] = (),
) -> dict[str, Any]:
    """The position in a photo, with its doubts, as `scorer read --json` prints it.

    `corners` (four x, y pairs) and `grid` (rows, columns) place a garden's grid by hand.
    `stages` is a folder to write an annotated picture of each stage to.
    With `table`, the result is {"table": [...]}: each player's position, going round the table.
    Each photo in `also` shows a part of it more clearly.
    """
    from scorer.play.closer import seats_with
    from scorer.play.sighting import sight
    from scorer.vision.photo.stages import write_stages

    playing, options = game_named(game) if game else None, {}
    if corners is not None or grid is not None:
        playing = playing or next(one for one in GAMES.values() if model_of(one).has_grid)
        options["frame"] = _frame(playing, corners, grid, table)
    sighting = sight(photo_file(photo), learned := open_deck(deck), game=playing, table=table, options=options)
    if stages is not None:
        pictures = model_of(sighting.game).stages(sighting.photo, learned, sighting.table, **options)
        write_stages(pictures, Path(photo), Path(stages))
    seats = seats_with([sighting], table, list(map(photo_file, also)), learned)
    readings = Play.of(sighting.game, sighting.game.advanced, seats).readings()
    return {"table": readings} if table else readings[0]


def teach_photo(photo: Path | str, *, deck: Path | str | None = None) -> list[str]:
    """Teach the deck what the position file beside the photo says is in it. Returns any warnings about that file."""
    from scorer.vision.photo.decode import open_photo

    opened, path = open_photo(photo), _label_beside(Path(photo))
    label = load_document(path)
    game = game_of(label, str(path))
    game.from_json({game.pieces: []} | label, str(path))  # so that a fault in it is laid at the label's door
    try:
        model_of(game).teach_label(opened, label, open_deck(deck))
    except InputError as error:
        if path.name in str(error) or opened.name in str(error):
            raise
        raise InputError(f"{opened.name}: {error}") from error
    return near_misses(label, str(path))


def open_deck(folder: Path | str | None) -> Deck:
    """The deck in `folder`, or the user's current one."""
    from scorer.deck import Deck, Shelf

    return Shelf().current() if folder is None else Deck(folder)


def photo_file(path: Path | str) -> PhotoFile:
    from scorer.play.sighting import PhotoFile

    return PhotoFile(Path(path).name, read_limited(Path(path), MAX_PHOTO_BYTES, "photo"))


def _doubts(play: Play, seat: Seat) -> list[str]:
    """What a score sheet would otherwise hide."""
    reading, pieces = play.readings()[play.seats.index(seat)], play.game.pieces
    if unsure := sum(bool(piece.get("unsure")) for piece in reading[pieces]):
        doubt = f"Of the {pieces}, {counted(unsure, 'is', 'are')} unsure; check them in 'scorer app'."
    else:
        doubt = f"Nobody has checked these {pieces}, so the score is unsure; answer the questions in 'scorer app'."
    return [*reading["warnings"], doubt] if unsure or not play.standing(seat).sure else list(reading["warnings"])


def _frame(game: Game[Any], corners: Corners | None, grid: tuple[int, int] | None, table: bool) -> object:
    from scorer.vision.garden.grid import Frame

    if table:
        raise UsageError("Corners place one garden; leave out either --table or --corners and --grid.")
    if not model_of(game).has_grid:
        raise UsageError(f"{game.title} has no grid; leave out --corners and --grid.")
    if corners is None or grid is None:
        raise UsageError("A grid placed by hand needs its corners and its size; give both --corners and --grid.")
    return Frame(corners, *grid)


def _label_beside(photo: Path) -> Path:
    for suffix in (".json", ".JSON"):
        if photo.with_suffix(suffix).exists():
            return photo.with_suffix(suffix)
    raise InputError(
        f"{photo} has no {photo.stem}.json beside it to say what it shows; "
        "correct the output of 'scorer read --json' and save it under that name."
    )
