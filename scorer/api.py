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
from scorer.games import GAMES, STRAWBERRY_SUNSET, Game, game_named, game_of, refuse_too_many
from scorer.play.actions import Named
from scorer.play.advice import asking, best_places, spare_card
from scorer.play.model import model_of
from scorer.play.play import Play
from scorer.play.seat import Seat
from scorer.rules import Sheet
from scorer.rules.documents import load_document, parse_document
from scorer.rules.near_misses import near_misses
from scorer.rules.placing import is_card
from scorer.rules.words import counted
from scorer.vision.photo.formats import MAX_PHOTO_BYTES, PHOTO_SUFFIXES, photo_format

if TYPE_CHECKING:
    from scorer.deck import Deck, Shelf
    from scorer.play.photos import PhotoFile, PhotoReading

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

    Without `game` it is told from the first file, and without `deck` the user's decks read the photos. With `table`,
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
    paths = list(map(Path, files))
    playing, by_file, notices, _ = _seats_of(paths, game_named(game) if game else None, deck, table, also)
    seats = [seat for own in by_file for seat in own]
    names = [
        f"{path.stem}-{count}" if own[1:] else path.stem
        for path, own in zip(paths, by_file, strict=True)
        for count in range(1, len(own) + 1)
    ]
    play = Play.of(playing, rules, seats)
    called = {seat.id: name for seat, name in zip(seats, names, strict=True)}
    play = play.after(*(Named(one.key, called[one.seat] if playing.player else one.key) for one in play.places))
    doubts = [(called[seat.id], doubt) for seat in play.seats if seat.reading for doubt in _doubts(play, seat)]
    added = [f"{name}: {doubt}" for name, doubt in doubts]
    repeated = {*added, *(doubt for _, doubt in doubts)}  # a reading may warn of what the rules warn of too
    others = (warning for warning in play.sheet.warnings if warning not in repeated)
    return play, replace(play.sheet, warnings=(*notices, *added, *others))


def _seats_of(
    paths: Sequence[Path], game: Game[Any] | None, deck: Path | str | None, table: bool, also: Iterable[Path | str]
) -> tuple[Game[Any], list[list[Seat]], list[str], list[PhotoReading]]:
    """The game, which the first file may tell; each file's seats; any notices; the photos."""
    seats, notices, photos = dict[int, list[Seat]](), list[str](), {}
    for place, path in enumerate(paths):
        data = read_limited(path, MAX_PHOTO_BYTES, "photo")
        if photo_format(data) or path.suffix.lower() in PHOTO_SUFFIXES:
            from scorer.play.photos import PhotoFile, read_seats

            photos[place] = found = read_seats(PhotoFile(path.name, data), open_decks(deck), game=game, table=table)
            game, reading = found.game, found.wanted(table)[0].reading
            if reading and not game.size(reading.position):
                raise InputError(f"{path} shows no {game.pieces}; photograph the finished game from above.")
            notices += [notice for notice in found.deck.notices if notice not in notices]
        else:
            document = parse_document(data, str(path))
            game = game or game_of(document, str(path))
            seats[place] = [Seat(position=game.from_json(document, str(path)))]
            notices += near_misses(document, str(path))
        refuse_too_many(game, len(paths), "files")
    if photos:
        from scorer.play.closer import with_closer_photos

        seats |= zip(photos, with_closer_photos(list(photos.values()), table, list(map(photo_file, also))), strict=True)
    elif list(also):
        raise UsageError("A closer photo adds to another photo; name that one too, or leave out --also.")
    assert game
    return game, [seats[place] for place in sorted(seats)], notices, list(photos.values())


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
    from scorer.play.closer import with_closer_photos
    from scorer.play.photos import read_seats
    from scorer.vision.photo.stages import write_stages

    playing, options = game_named(game) if game else None, {}
    if corners is not None or grid is not None:
        playing = playing or next(one for one in GAMES.values() if model_of(one).has_grid)
        options["frame"] = _frame(playing, corners, grid, table)
    found = read_seats(photo_file(photo), open_decks(deck), game=playing, table=table, options=options)
    if stages is not None:
        pictures = model_of(found.game).stages(found.photo, found.deck, found.table, **options)
        write_stages(pictures, Path(photo), Path(stages))
    [seats] = with_closer_photos([found], table, list(map(photo_file, also)))
    readings = Play.of(found.game, found.game.advanced, seats).readings()
    return {"table": readings} if table else readings[0]


def place_card(
    garden: Path | str, card: Path | str | None = None, *, rules: Iterable[str] = (), deck: Path | str | None = None
) -> dict[str, Any]:
    """Every place for one more card, the best first, as `scorer place --json` prints them.

    `garden` is a position file or a photo. Without a `card`, a position file, it is the one beside the garden.
    """
    game, path = STRAWBERRY_SUNSET, Path(garden)
    _, [[seat]], notices, photos = _seats_of([path], game, deck, False, ())
    if card:
        document = load_document(card)
        spare: Seat | None = Seat(position=(position := game.from_json(document, str(card))))
        notices += near_misses(document, str(card))
        if not is_card(position):
            raise InputError(f"{card} is not one card; give four plots, in rows 0 and 1 and columns 0 and 1.")
    elif not photos:
        raise UsageError(f"{path} is no photo, so no card lies beside its garden; name the card's position file too.")
    elif not (spare := spare_card(photos[0], seat)):
        raise InputError(f"No card lies beside the garden in {path}; lay it a card's width away, or name its file.")
    play = Play.of(game, rules).after(*asking(seat, spare))
    if not (places := best_places(play)):
        raise InputError(f"{path} has no plots for a card to cover; give a garden of at least one card.")
    warnings = [*notices, *seat.remarks, *(warning for one in play.seats for warning in play.warnings(one))]
    if play.unsure_lines:
        warnings.append("The garden or the card is unsure, and so is this advice; check them in 'scorer app'.")
    total = play.places[0].player.total
    return {"total": total, "placements": [place.to_json() for place in places], "warnings": warnings}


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


def open_decks(folder: Path | str | None) -> Deck | Shelf:
    """For reading photos: the deck in `folder`, or all the user's decks to choose from."""
    from scorer.deck import Deck, Shelf

    return Shelf() if folder is None else Deck(folder)


def photo_file(path: Path | str) -> PhotoFile:
    from scorer.play.photos import PhotoFile

    return PhotoFile(Path(path).name, read_limited(Path(path), MAX_PHOTO_BYTES, "photo"))


def _doubts(play: Play, seat: Seat) -> list[str]:
    """What a score sheet would otherwise hide."""
    reading, pieces = play.reading(seat), play.game.pieces
    if unsure := sum(bool(piece.get("unsure")) for piece in reading[pieces]):
        doubt = f"Of the {pieces}, {counted(unsure, 'is', 'are')} unsure; check them in 'scorer app'."
    else:
        doubt = f"Nobody has checked these {pieces}, so the score is unsure; answer the questions in 'scorer app'."
    return [*reading["warnings"], doubt] if unsure or not play.estimate(seat).sure else list(reading["warnings"])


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
