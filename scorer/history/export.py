"""The history as files for other programs."""

import csv
import io
import json
from collections.abc import Sequence

from scorer.history.records import Score, Summary

FORMAT = 1
# They follow the lines, so that the columns of the first release keep their places.
_LATER = "local_time", "place", "note", "unfinished", "named", "own_counts"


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
            later = [*about, int(score.named), " ".join(score.own)]
            points = [score.lines.get(line, "") for line in lines]
            writer.writerow([*shared, _as_text(score.player), score.total, int(score.won), *points, *later])
    return text.getvalue().encode("utf-8-sig")


def to_json(games: Sequence[Summary]) -> bytes:
    listed = [
        {
            "id": game.id,
            "played": game.played.isoformat(timespec="seconds"),
            "game": game.game,
            "rules": game.rules,
            "sample": game.sample,
            "place": game.place,
            "note": game.note,
            "unfinished": game.unfinished or None,
            "players": list(map(_player, game.scores)),
            "winners": [one.player for one in game.scores if one.won],
        }
        for game in games
    ]
    return json.dumps({"format": FORMAT, "games": listed}, ensure_ascii=False, indent=1).encode()


def _player(score: Score) -> dict[str, object]:
    marks = ({"overridden": score.own} if score.own else {}) | ({} if score.named else {"unnamed": True})
    return {"name": score.player, "lines": dict(score.lines), "total": score.total, **marks}


def _as_text(name: str) -> str:
    # A spreadsheet would run a cell that starts like a formula.
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@")) else name
