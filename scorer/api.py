"""Scoring, reading and teaching from files: what the commands do, as functions.

Vision and decks are imported where they are first needed, so that scoring a position file starts at once.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from scorer.errors import InputError, UsageError
from scorer.files import read_limited, write_atomically
from scorer.games import GAMES, Corners, Game, game_named, game_of, rules_for
from scorer.rules import Sheet
from scorer.rules.documents import load_document, parse_document
from scorer.rules.near_misses import near_misses
from scorer.rules.words import counted, listed
from scorer.vision.photo.formats import MAX_PHOTO_BYTES, PHOTO_SUFFIXES, photo_format

if TYPE_CHECKING:
    from scorer.deck import Deck


def score_files(
    *files: Path | str, rules: Iterable[str] = (), game: str | None = None, deck: Path | str | None = None
) -> Sheet:
    """One game from position files or photos. Photos need `game`; without `deck`, the current deck reads them."""
    if not files:
        raise UsageError("There is nothing to score; name a position file or a photo.")
    playing = game_named(game) if game else None
    named, doubts, notices = [], [], []
    for path in map(Path, files):
        data = read_limited(path, MAX_PHOTO_BYTES, "photo")
        if photo_format(data) or path.suffix.lower() in PHOTO_SUFFIXES:
            document = _read_for_score(data, path, game, deck)
            doubts += [(path.stem, doubt) for doubt in document["warnings"]]
            notices += [notice for notice in open_deck(deck).notices if notice not in notices]
        else:
            document = parse_document(data, str(path))
            notices += near_misses(document, str(path))
        playing = playing or game_of(document, str(path))
        named.append((path.stem, playing.from_json(document, str(path))))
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
    game: str,
    *,
    deck: Path | str | None = None,
    corners: Corners | None = None,
    grid: tuple[int, int] | None = None,
    stages: Path | str | None = None,
) -> dict[str, Any]:
    """The position in a photo, with its doubts, as `scorer read --json` prints it.

    `corners` (four x, y pairs) and `grid` (rows, columns) place a garden's grid by hand.
    `stages` is a folder to write an annotated picture of each stage to.
    """
    from scorer.vision.photo.decode import encode_jpeg, open_photo

    playing = game_named(game)
    hints = _hints(playing, corners, grid)
    opened, learned = open_photo(photo), open_deck(deck)
    with _naming(opened.name):
        if stages is not None:
            for count, (stage, pixels) in enumerate(playing.reader.stages(opened, learned, **hints).items(), 1):
                write_atomically(Path(stages) / f"{Path(photo).stem}-{count}-{stage}.jpg", encode_jpeg(pixels))
        return playing.read(opened, learned, **hints)[0].to_json()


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


def _read_for_score(data: bytes, path: Path, game: str | None, deck: Path | str | None) -> dict[str, Any]:
    """The likeliest reading, with warnings for what a score sheet would otherwise hide."""
    from scorer.vision.photo.decode import decode_photo

    photo = decode_photo(data, path.name)
    if game is None:
        raise UsageError(f"{path} is a photo, so its game must be named; add --game {listed(GAMES, 'or')}.")
    playing = game_named(game)
    with _naming(photo.name):
        first, *others = playing.read(photo, open_deck(deck))
    reading = first.to_json()
    if not reading[playing.pieces]:
        raise InputError(f"{path} shows no {playing.pieces}; photograph the finished game from above.")
    doubts = list(reading.get("warnings", ()))
    if unsure := sum(bool(piece.get("unsure")) for piece in reading[playing.pieces]):
        doubts.append(f"Of the {playing.pieces}, {counted(unsure, 'is', 'are')} unsure; check them in 'scorer app'.")
    if others:
        doubts.append(f"The photo shows {len(others) + 1} positions and one was scored; photograph each alone.")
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
