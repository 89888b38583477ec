"""`scorer read`"""

import json
import math
import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from scorer.api import read_photo
from scorer.cli.arguments import Commands, add_command, add_deck, add_game
from scorer.cli.deck import report_damage
from scorer.cli.output import run_batch
from scorer.errors import UsageError
from scorer.games import GAMES, Game

MAX_GRID_SIDE = 20  # thirteen cards in a line span 14

_DETAILS = """With --json, each photo gives one line: a position that 'score' and 'teach' accept.
Without it, a garden is shown with a word for each plot; in root=tl|b, the top and
left have a path and the bottom is closed."""


def add_to(commands: Commands) -> None:
    parser = add_command(commands, "read", run, "show the position in each photo", _DETAILS)
    parser.add_argument("photos", nargs="+", type=Path, metavar="PHOTO", help="a photo of a finished game")
    add_game(parser)
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each photo")
    add_deck(parser)
    parser.add_argument(
        "--corners",
        type=_corners,
        metavar="X,Y,X,Y,X,Y,X,Y",
        help="if the garden is not found: the top left, top right, bottom right and bottom left of its grid, in pixels",
    )
    parser.add_argument("--grid", type=_grid, metavar="ROWSxCOLS", help="the size of the grid within --corners")
    parser.add_argument("--stages", type=Path, metavar="DIR", help="write an annotated picture of each stage here")


def run(options: Namespace) -> int:
    if options.also and options.photos[1:]:
        raise UsageError("A closer photo adds to one other; with --also, read one photo at a time.")

    def read(photo: Path) -> str:
        reading = read_photo(
            photo,
            options.game,
            deck=options.deck,
            corners=options.corners,
            grid=options.grid,
            stages=options.stages,
            table=options.table,
            also=options.also,
        )
        if options.json:
            return json.dumps(reading)
        return "\n".join(_described(photo, one, GAMES[one["game"]]) for one in reading.get("table", [reading]))

    status = run_batch(
        options.photos, "Reading", read, lambda error: json.dumps({"error": error}) if options.json else ""
    )
    report_damage(options.deck)
    return status


def _described(photo: Path, reading: Mapping[str, Any], game: Game[Any]) -> str:
    unsure = [
        ", ".join(f"{key} {piece[key]}" for key in game.piece_keys if key in piece)
        for piece in reading[game.pieces]
        if piece.get("unsure")
    ]
    lines = [
        *game.to_text(game.from_json(reading, str(photo))).splitlines(),
        *(f"Unsure: {piece}" for piece in unsure),
        *(f"Warning: {warning}" for warning in reading.get("warnings", ())),
    ]
    return "\n  ".join([str(photo), *lines])


def _corners(text: str) -> list[list[float]]:
    try:
        numbers = [float(word) for word in re.findall(r"[^\s,;()\[\]]+", text)]
    except ValueError:
        numbers = []
    if len(numbers) != 8 or not all(map(math.isfinite, numbers)):
        raise ArgumentTypeError(f"'{text}' is not eight numbers, an x and a y for each corner")
    return [numbers[start : start + 2] for start in range(0, 8, 2)]


def _grid(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[xX\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", text)
    if not match or not all(1 <= int(side) <= MAX_GRID_SIDE for side in match.groups()):
        raise ArgumentTypeError(f"'{text}' is not rows and columns from 1 to {MAX_GRID_SIDE}, such as 5x6")
    return int(match[1]), int(match[2])
