"""The history as files for other programs, and for another computer."""

import base64
import csv
import io
import json
from collections.abc import Sequence
from contextlib import suppress

from scorer.errors import InputError
from scorer.history.records import Score, Summary
from scorer.history.saved import from_record, to_state, without_removed
from scorer.history.store import History
from scorer.play import Play

FORMAT = 2
PART_BYTES = 150_000_000  # of games and photos in one file, which is held in memory several times over
# They follow the lines, so that the columns of the first release keep their places.
_LATER = "local_time", "place", "note", "unfinished", "named", "own_counts", "unsure", "started", "minutes"


def to_csv(games: Sequence[Summary]) -> bytes:
    """A row for each player of each game. The byte-order mark makes spreadsheets read it as UTF-8."""
    lines = list(dict.fromkeys(line for game in games for score in game.scores for line in score.lines))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "played", "game", "rules", "sample", "player", "total", "won", *lines, *_LATER])
    for game in games:
        shared = [game.id, game.played.isoformat(timespec="seconds"), game.game, " ".join(game.rules), int(game.sample)]
        local = game.played.astimezone().replace(tzinfo=None).isoformat(" ", "seconds")
        about = [local, _as_text(game.place), _as_text(game.note), game.unfinished]
        for score in game.scores:
            later = [
                *about,
                int(score.named),
                " ".join(score.own),
                int(score.unsure),
                int(score.started),
                game.minutes or "",
            ]
            points = [score.lines.get(line, "") for line in lines]
            writer.writerow([*shared, _as_text(score.player), score.total, int(score.won), *points, *later])
    return text.getvalue().encode("utf-8-sig")


def to_json(games: Sequence[Summary], history: History) -> bytes:
    """Each game's figures, then all that reopens it: its log and its photos."""
    listed = [
        {
            "id": game.id,
            "played": game.played.isoformat(timespec="seconds"),
            "game": game.game,
            "rules": game.rules,
            "sample": game.sample,
            "place": game.place,
            "note": game.note,
            "minutes": game.minutes or None,
            "confirmed": game.confirmed,
            "unfinished": game.unfinished or None,
            "players": list(map(_player, game.scores)),
            "winners": [one.player for one in game.scores if one.won],
        }
        | _to_reopen(game, history)
        for game in games
    ]
    return json.dumps({"format": FORMAT, "games": listed}, ensure_ascii=False, indent=1).encode()


def _to_reopen(game: Summary, history: History) -> dict[str, object]:
    """Nothing that was removed or undone. A game that cannot be opened goes out as its figures alone."""
    with suppress(InputError):
        if record := history.load(game.id):
            play = without_removed(from_record(record, Play))
            photos = ((digest, jpeg) for digest, jpeg in history.photos(game.id).items() if digest in play.photos)
            return {
                "saved": to_state(play),
                "photos": {digest: base64.b64encode(jpeg).decode() for digest, jpeg in photos},
            }
    return {"saved": None, "photos": {}}


def in_parts(history: History) -> list[list[Summary]]:
    """All the games, as few files as are each small enough to be imported."""
    parts, sizes, room = list[list[Summary]](), history.sizes(), 0
    for game in history.recent():
        if (room := room - (size := sizes.get(game.id, 0))) < 0 or not parts:
            parts, room = [*parts, []], PART_BYTES - size
        parts[-1].append(game)
    return parts


def _player(score: Score) -> dict[str, object]:
    marks = {"overridden": score.own, "unnamed": not score.named, "unsure": score.unsure, "started": score.started}
    shown = {name: mark for name, mark in marks.items() if mark}
    return {"name": score.player, "lines": dict(score.lines), "total": score.total, **shown}


def _as_text(name: str) -> str:
    # A spreadsheet would run a cell that starts like a formula.
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
