"""Scoring, reading and teaching from files: what the commands do, as functions.

Vision and decks are imported where they are first needed, so that scoring a position file starts at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorer.errors import InputError, UsageError
from scorer.files import read_limited, write_atomically
from scorer.games import GAMES, Corners, Game, Reading, game_in, game_named, game_of, read_any, rules_for
from scorer.rules import Sheet
from scorer.rules.documents import load_document, parse_document
from scorer.rules.near_misses import near_misses
from scorer.rules.words import counted
from scorer.vision.photo.formats import MAX_PHOTO_BYTES, PHOTO_SUFFIXES, photo_format

if TYPE_CHECKING:
    from scorer.deck import Deck
    from scorer.vision.photo.decode import Photo


def score_files(
    *files: Path | str,
    rules: Iterable[str] = (),
    game: str | None = None,
    deck: Path | str | None = None,
    table: bool = False,
) -> Sheet:
    """One game from position files or photos.

    Without `game` it is told from the first file, and without `deck` the current deck reads the photos. With `table`,
    a photo holds every player's garden.
    """
    if not files:
        raise UsageError("There is nothing to score; name a position file or a photo.")
    playing = game_named(game) if game else None
    named, doubts, notices = [], [], []
    for path in map(Path, files):
        data = read_limited(path, MAX_PHOTO_BYTES, "photo")
        if photo_format(data) or path.suffix.lower() in PHOTO_SUFFIXES:
            playing, documents = _read_for_score(data, path, playing, deck, table)
            doubts += [(name, doubt) for name, document in documents for doubt in document["warnings"]]
            notices += [notice for notice in open_deck(deck).notices if notice not in notices]
        else:
            documents = [(path.stem, parse_document(data, str(path)))]
            notices += near_misses(documents[0][1], str(path))
        playing = playing or game_of(documents[0][1], str(path))
        named += [(name, playing.from_json(document, str(path))) for name, document in documents]
        if len(files) > playing.most_positions:
            raise UsageError(
                f"{len(files)} files are too many for one game of {playing.title}; "
                f"give at most {playing.most_positions} at a time."
            )
    assert playing
    sheet = playing.score(named, rules_for(playing, rules))
    added = [f"{name}: {doubt}" for name, doubt in doubts]
    repeated = {*added, *(doubt for _, doubt in doubts)}  # a reader may warn of what the rules warn of too
    return replace(
        sheet, warnings=(*notices, *added, *(warning for warning in sheet.warnings if warning not in repeated))
    )


def read_photo(
    photo: Path | str,
    game: str | None = None,
    *,
    deck: Path | str | None = None,
    corners: Corners | None = None,
    grid: tuple[int, int] | None = None,
    stages: Path | str | None = None,
    table: bool = False,
) -> dict[str, Any]:
    """The position in a photo, with its doubts, as `scorer read --json` prints it.

    `corners` (four x, y pairs) and `grid` (rows, columns) place a garden's grid by hand.
    `stages` is a folder to write an annotated picture of each stage to.
    With `table`, the result is {"table": [...]}: each player's position, going round the table.
    """
    from scorer.vision.photo.decode import TABLE_SIDE, WORKING_SIDE, encode_jpeg, open_photo

    playing = game_named(game) if game else None
    if corners is not None or grid is not None:
        if table:
            raise UsageError("Corners place one garden; leave out either --table or --corners and --grid.")
        playing = playing or next(one for one in GAMES.values() if one.grid_hints)
    hints = _hints(playing, corners, grid) if playing else {}
    opened, learned = open_photo(photo, side=TABLE_SIDE if table else WORKING_SIDE), open_deck(deck)
    with _naming(opened.name):
        if stages is not None:
            pictures = (playing or game_in(opened)).reader.stages(opened, learned, **hints)
            for count, (stage, pixels) in enumerate(pictures.items(), 1):
                write_atomically(Path(stages) / f"{Path(photo).stem}-{count}-{stage}.jpg", encode_jpeg(pixels))
        documents = [reading.to_json() for reading in _read(opened, playing, learned, table, **hints)[1]]
    return {"table": documents} if table else documents[0]


def teach_photo(photo: Path | str, *, deck: Path | str | None = None) -> list[str]:
    """Teach the deck what the position file beside the photo says is in it. Returns any warnings about that file."""
    from scorer.vision.photo.decode import open_photo

    opened, path = open_photo(photo), _label_beside(Path(photo))
    label = load_document(path)
    game = game_of(label, str(path))
    game.from_json({game.pieces: []} | label, str(path))  # so that a fault in it is laid at the label's door
    with _naming(path.name, opened.name):
        game.reader.teach(opened, label, open_deck(deck))
    return near_misses(label, str(path))


def open_deck(folder: Path | str | None) -> Deck:
    """The deck in `folder`, or the user's current one."""
    from scorer.deck import Deck, Shelf

    return Shelf().current() if folder is None else Deck(folder)


def _read(
    photo: Photo, game: Game[Any] | None, deck: Deck, table: bool, **hints: Any
) -> tuple[Game[Any], Sequence[Reading]]:
    if game is None:
        return read_any(photo, deck, table)
    return game, game.read(photo, deck, table, **hints)


def _read_for_score(
    data: bytes, path: Path, game: Game[Any] | None, deck: Path | str | None, table: bool
) -> tuple[Game[Any], list[tuple[str, dict[str, Any]]]]:
    """The game, and by its player's name the likeliest reading, or every one at the `table`."""
    from scorer.vision.photo.decode import TABLE_SIDE, WORKING_SIDE, decode_photo

    photo = decode_photo(data, path.name, side=TABLE_SIDE if table else WORKING_SIDE)
    with _naming(photo.name):
        playing, readings = _read(photo, game, open_deck(deck), table)
    documents = [_with_doubts(reading.to_json(), playing, path) for reading in readings]
    if table and len(documents) > 1:
        return playing, [(f"{path.stem}-{count}", document) for count, document in enumerate(documents, 1)]
    if len(documents) > 1:
        documents[0]["warnings"].append(
            f"The photo shows {len(documents)} positions and one was scored; add --table to score all."
        )
    return playing, [(path.stem, documents[0])]


def _with_doubts(reading: dict[str, Any], playing: Game[Any], path: Path) -> dict[str, Any]:
    """With warnings for what a score sheet would otherwise hide."""
    if not reading[playing.pieces]:
        raise InputError(f"{path} shows no {playing.pieces}; photograph the finished game from above.")
    doubts = list(reading.get("warnings", ()))
    if unsure := sum(bool(piece.get("unsure")) for piece in reading[playing.pieces]):
        doubts.append(f"Of the {playing.pieces}, {counted(unsure, 'is', 'are')} unsure; check them in 'scorer app'.")
    return reading | {"warnings": doubts}


def _hints(game: Game[Any], corners: Corners | None, grid: tuple[int, int] | None) -> dict[str, Any]:
    if corners is None and grid is None:
        return {}
    if game.grid_hints is None:
        raise UsageError(f"{game.title} has no grid; leave out --corners and --grid.")
    if corners is None or grid is None:
        raise UsageError("A grid placed by hand needs its corners and its size; give both --corners and --grid.")
    return game.grid_hints(corners, grid)


def _label_beside(photo: Path) -> Path:
    for suffix in (".json", ".JSON"):
        if photo.with_suffix(suffix).exists():
            return photo.with_suffix(suffix)
    raise InputError(
        f"{photo} has no {photo.stem}.json beside it to say what it shows; "
        "correct the output of 'scorer read --json' and save it under that name."
    )


@contextmanager
def _naming(*names: str) -> Iterator[None]:
    """Put the last of `names` before any refusal that mentions none of them."""
    try:
        yield
    except InputError as error:
        if any(name in str(error) for name in names):
            raise
        raise InputError(f"{names[-1]}: {error}") from error
