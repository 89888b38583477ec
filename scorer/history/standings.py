"""Who has done how well. Only named players count, and only in finished games without a sample."""

from collections import Counter, defaultdict
from datetime import datetime
from sqlite3 import Connection

from scorer.history.people import person
from scorer.history.queries import stamp
from scorer.history.records import Rivalry, Standing

_COUNTS = "NOT sample AND unfinished = ''"


def standings(
    connection: Connection, game: str | None, since: datetime | None, before: datetime | None
) -> list[Standing]:
    rows = connection.execute(
        f"""SELECT player, count(*), sum(won), max(total), sum(total) FROM scores JOIN games ON id = game_id
        WHERE (?1 IS NULL OR game = ?1) AND named AND {_COUNTS}
        AND (?2 IS NULL OR played >= ?2) AND (?3 IS NULL OR played < ?3) GROUP BY player ORDER BY max(played) DESC""",
        (game, since and stamp(since), before and stamp(before)),
    )
    spellings = defaultdict(list)
    for row in rows:
        spellings[person(str(row[0]))].append(row)
    found = []
    for alike in spellings.values():
        names, games, wins, bests, points = zip(*alike, strict=True)
        found.append(Standing(str(names[0]), sum(games), sum(wins), max(bests), sum(points) / sum(games)))
    return sorted(found, key=lambda one: (-one.wins, -one.mean, one.player))


def rivalries(connection: Connection, game: str) -> list[Rivalry]:
    """Each two people who have played each other, those with most games first."""
    rows = connection.execute(
        f"""SELECT a.player, b.player, count(*), sum(a.total > b.total), sum(a.total < b.total) FROM games
        CROSS JOIN scores a ON a.game_id = id CROSS JOIN scores b ON b.game_id = id AND b.seat > a.seat
        WHERE game = ? AND a.named AND b.named AND {_COUNTS} GROUP BY a.player, b.player""",
        (game,),
    )
    names: dict[str, str] = {}
    games, ahead = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for first, second, count, more, less in rows:
        one, other = person(str(first)), person(str(second))
        names |= {one: str(first), other: str(second)}
        games.update({(one, other): count, (other, one): count})
        ahead.update({(one, other): more, (other, one): less})
    return [
        Rivalry(names[one], names[other], count, ahead[one, other], ahead[other, one])
        for (one, other), count in games.most_common()
        if (ahead[one, other], other) > (ahead[other, one], one)
    ]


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
