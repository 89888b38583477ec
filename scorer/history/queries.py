"""Records to rows and back."""

import json
from collections import defaultdict
from datetime import UTC, datetime
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from scorer.history.people import person
from scorer.history.records import Record, Score, Summary
from scorer.history.schema import DamagedError

DELETED = "deleted:"  # with an id, the setting that says so: other programs know a play by its id, so no other gets it
_GAME = "id, game, played, saved, rules, sample, confirmed, unfinished, place, note, minutes"
_SCORED = "EXISTS (SELECT 1 FROM scores WHERE game_id = id)"


def load(connection: Connection, id: str) -> Record | None:
    state = connection.execute("SELECT CAST(state AS TEXT) FROM states WHERE game_id = ?", (id,)).fetchone()
    found = _summaries(connection, "WHERE id = ?", (id,))
    return Record(found[0], state[0] or "") if state and found else None


def save(connection: Connection, record: Record) -> None:
    game = record.summary
    connection.execute("DELETE FROM games WHERE id = ?", (game.id,))
    times = stamp(game.played), stamp(game.saved or datetime.now(UTC))
    facts = " ".join(game.rules), game.sample, game.confirmed, game.unfinished, game.place, game.note, game.minutes
    connection.execute(
        f"INSERT INTO games ({_GAME}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (game.id, game.game, *times, *facts)
    )
    connection.execute("INSERT INTO states VALUES (?, ?)", (game.id, record.state))
    connection.executemany(
        "INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(game.id, seat, *_row(one)) for seat, one in enumerate(game.scores)],
    )


def _row(one: Score) -> tuple[object, ...]:
    lines, own = json.dumps(dict(one.lines)), " ".join(one.own)
    return one.player, lines, one.total, one.won, one.named, own, one.unsure, one.started


def delete(connection: Connection, id: str) -> None:
    connection.execute("DELETE FROM games WHERE id = ?", (id,))
    remember(connection, DELETED + id, "true")


def accounted_for(connection: Connection) -> set[str]:
    """The ids of the games that are here, or were deleted on purpose."""
    deleted = connection.execute("SELECT name FROM settings WHERE name LIKE ?", (f"{DELETED}%",))
    here = connection.execute("SELECT id FROM games")
    return {*(id for (id,) in here), *(str(name).removeprefix(DELETED) for (name,) in deleted)}


def scored(connection: Connection) -> set[str]:
    return {id for (id,) in connection.execute("SELECT DISTINCT game_id FROM scores")}


def recent(
    connection: Connection, game: str | None, limit: int, since: datetime | None, before: datetime | None
) -> list[Summary]:
    when = "(?3 IS NULL OR played >= ?3) AND (?4 IS NULL OR played < ?4)"
    which = f"WHERE (?1 IS NULL OR game = ?1) AND {when} AND {_SCORED} ORDER BY played DESC LIMIT ?2"
    return _summaries(connection, which, (game, limit, since and stamp(since), before and stamp(before)))


def unsettled(connection: Connection) -> list[Summary]:
    which = "WHERE unfinished IN ('open', 'unsure') AND NOT sample ORDER BY played DESC"
    return _summaries(connection, which, ())


def lengths(connection: Connection) -> dict[str, int]:
    """Of each game's state."""
    return dict(connection.execute("SELECT game_id, length(CAST(state AS BLOB)) FROM states"))


def bests(connection: Connection, game: str, before: datetime) -> list[tuple[str, str, int]]:
    """The best sure total under each name and set of rules."""
    return connection.execute(
        """SELECT player, rules, max(total) FROM scores JOIN games ON id = game_id WHERE game = ? AND played < ?
        AND named AND NOT unsure AND NOT sample AND unfinished = '' GROUP BY player, rules""",
        (game, stamp(before)),
    ).fetchall()


def people(connection: Connection, games: int, without: str) -> list[str]:
    """The names in the latest `games` but one, the latest first, each person once."""
    rows = connection.execute(
        """SELECT player FROM scores JOIN (SELECT id, saved FROM games WHERE id != ? ORDER BY saved DESC LIMIT ?)
        ON id = game_id WHERE named GROUP BY player ORDER BY max(saved) DESC, min(seat)""",
        (without, games),
    )
    names: dict[str, str] = {}
    for (name,) in rows:
        names.setdefault(person(str(name)), str(name))
    return list(names.values())


def games_of(connection: Connection, name: str) -> set[str]:
    rows = connection.execute("SELECT player, game_id FROM scores WHERE named").fetchall()
    spellings = {player for player in {player for player, _ in rows} if person(str(player)) == person(name)}
    return {id for player, id in rows if player in spellings}


def in_progress(connection: Connection, since: datetime) -> list[Summary]:
    which = f"WHERE saved > ? AND unfinished != '' AND NOT sample AND {_SCORED} ORDER BY saved DESC"
    return _summaries(connection, which, (stamp(since),))


def emptied(connection: Connection, before: datetime) -> list[str]:
    which = f"saved < ? AND unfinished = 'empty' AND NOT {_SCORED}"
    return [id for (id,) in connection.execute(f"SELECT id FROM games WHERE {which}", (stamp(before),))]


def setting(connection: Connection, name: str) -> str | None:
    row = connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else None


def remember(connection: Connection, name: str, value: str) -> None:
    connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))


def forget(connection: Connection, name: str) -> None:
    connection.execute("DELETE FROM settings WHERE name = ?", (name,))


@lru_cache(maxsize=32_768, typed=True)  # every look at the history meets all its rows again
def score(player: Any, lines: Any, total: Any, won: Any, named: Any = True, own: Any = "", *marks: Any) -> Score:
    """A row of the scores table, checked, since SQLite gives back whatever the disk holds."""
    try:
        points = dict(json.loads(lines))
    except (ValueError, TypeError) as error:
        raise DamagedError from error
    if not (isinstance(player, str) and all(isinstance(number, int) for number in (total, *points.values()))):
        raise DamagedError
    return Score(player, points, total, bool(won), bool(named), tuple(str(own).split()), *map(bool, marks))


def stamp(time: datetime) -> str:
    """Stamps sort as their times do."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def moment(text: Any) -> datetime:
    try:
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, TypeError, OverflowError, OSError) as error:
        raise DamagedError from error


def _summaries(connection: Connection, which: str, values: tuple[object, ...]) -> list[Summary]:
    """The games that the fixed clause `which` selects, each with its scores."""
    games = connection.execute(f"SELECT {_GAME} FROM games {which}", values)
    rows = connection.execute(
        f"""SELECT game_id, player, lines, total, won, named, own, unsure, started FROM scores
        WHERE game_id IN (SELECT id FROM games {which}) ORDER BY game_id, seat""",
        values,
    )
    scores = defaultdict(list)
    for id, *row in rows:
        scores[id].append(score(*row))
    found = []
    for id, game, played, saved, rules, sample, confirmed, unfinished, place, note, minutes in games:
        if not all(isinstance(text, str) for text in (id, game, rules, unfinished, place, note)) or not isinstance(
            minutes, int
        ):
            raise DamagedError
        facts = tuple(rules.split()), bool(sample), bool(confirmed), unfinished, place, note, minutes
        found.append(Summary(id, game, moment(played), tuple(scores[id]), *facts, moment(saved)))
    return found
