"""Plays for the BG Stats app: a link that hands one over, and its .bgsplay file. Nothing here calls another host."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote
from uuid import UUID, uuid5

from scorer.games import GAMES
from scorer.history.people import person
from scorer.history.records import Score, Summary
from scorer.rules import FLOWER_GAME, GARDEN_GAME

LINK = "https://app.bgstatsapp.com/createPlay.html?data="
_SOURCE = "Tabletop scorer"
_BOARD_GAME_GEEK = {GARDEN_GAME: (315021, 2020), FLOWER_GAME: (347883, 2022)}  # id and year
_NAMESPACE = UUID("5d1c8b0e-6f0b-4d3a-9a55-0b7c1f6e2a41")  # never change it: equal ids keep a play from doubling
_ANONYMOUS, _NOWHERE = "Anonymous player", "No location"


def play_link(game: Summary) -> str:
    players = [
        {"name": one.player if one.named else _ANONYMOUS, "sourcePlayerId": _key(game, one), "score": one.total}
        | _outcome(game, one)
        for one in game.scores
    ]
    play = {
        "sourceName": _SOURCE,
        "sourcePlayId": _uuid("plays", game.id),
        "playDate": _time(game.played.astimezone(UTC)),
        "location": game.place,
        **({"durationMin": game.minutes} if game.minutes else {}),
        "comments": _comments(game),
        "game": {"sourceGameId": game.game} | _game(game.game),
        "players": players,
    }
    return LINK + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")


def to_bgsplay(games: Sequence[Summary]) -> bytes:
    """The finished games. Samples are no plays."""
    plays = [game for game in games if game.counts]
    now = _time(datetime.now().astimezone())
    lists: dict[str, dict[str, dict[str, Any]]] = {"players": {}, "locations": {}, "games": {}}

    def reference(kind: str, key: str, facts: dict[str, Any]) -> int:
        entry = {"id": len(lists[kind]) + 1, "uuid": _uuid(kind, key), "modificationDate": now} | facts
        return int(lists[kind].setdefault(key, entry)["id"])

    def player_score(game: Summary, seat: int, one: Score) -> dict[str, Any]:
        facts = {"name": one.player if one.named else _ANONYMOUS, "isAnonymous": not one.named}
        who = reference("players", _key(game, one), facts)
        return {"playerRefId": who, "score": str(one.total), "seatOrder": seat, "newPlayer": False} | _outcome(
            game, one
        )

    def play(game: Summary) -> dict[str, Any]:
        facts = _game(game.game) | {"cooperative": False, "usesTeams": False}
        if game.game in _BOARD_GAME_GEEK:
            facts |= {"bggName": facts["name"], "bggYear": _BOARD_GAME_GEEK[game.game][1]}
        place = game.place or _NOWHERE
        return {
            "uuid": _uuid("plays", game.id),
            "gameRefId": reference("games", game.game, facts),
            "locationRefId": reference("locations", person(place), {"name": place}),
            "playDate": _time(game.played.astimezone()),
            "entryDate": now,
            "modificationDate": now,
            "durationMin": game.minutes,
            "ignored": False,
            "manualWinner": False,
            "rounds": 0,
            "usesTeams": False,
            "scoringSetting": 0,
            "board": "",
            "comments": _comments(game),
            "expansionPlays": [],
            "playerScores": [player_score(game, seat, one) for seat, one in enumerate(game.scores, 1)],
        }

    document: dict[str, Any] = {
        "about": f"Plays from {_SOURCE}, to import in BG Stats.",
        "plays": list(map(play, plays)),
    }
    document |= {kind: list(entries.values()) for kind, entries in lists.items()}
    # The file must say whose log it is. The named player with the most plays is the likeliest owner.
    named = Counter(_key(game, one) for game in plays for one in game.scores if one.named)
    owner = max(lists["players"], key=lambda key: named[key], default=None)
    me = lists["players"][owner]["id"] if owner else 0
    return json.dumps(document | {"userInfo": {"meRefId": me}}, ensure_ascii=False, indent=1).encode()


def _game(name: str) -> dict[str, Any]:
    known = {"bggId": _BOARD_GAME_GEEK[name][0]} if name in _BOARD_GAME_GEEK else {}
    return {"name": GAMES[name].title if name in GAMES else name, **known, "highestWins": True, "noPoints": False}


def _outcome(game: Summary, one: Score) -> dict[str, Any]:
    rank = 1 + sum(other.total > one.total for other in game.scores)
    return {"rank": rank, "winner": one.won, "startPlayer": one.started}


def _key(game: Summary, one: Score) -> str:
    """No person's key has a space. The unnamed of one game are different players, and the same few in every game."""
    if one.named:
        return person(one.player)
    count = [other for other in game.scores if not other.named].index(one)
    return "no name" + (f" {count + 1}" if count > 0 else "")


def _comments(game: Summary) -> str:
    """The app has no field for a score sheet."""

    def lines(one: Score) -> str:
        each = (f"{line} {points}" + (" (own count)" if line in one.own else "") for line, points in one.lines.items())
        return f"{one.player} {one.total}{' (unsure)' if one.unsure else ''}: {', '.join(each)}"

    rules = f"Rules: {', '.join(game.rules)}." if game.rules else ""
    return "\n".join(filter(None, [game.note, rules, *map(lines, game.scores)]))


def _uuid(kind: str, key: str) -> str:
    return str(uuid5(_NAMESPACE, f"{kind}/{key}")).upper()


def _time(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(" ", "seconds")
