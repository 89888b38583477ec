"""An evening: its games, its players, and what each game takes over from those before it."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from scorer.errors import InputError
from scorer.history.records import Summary
from scorer.history.saved import from_record
from scorer.history.store import History
from scorer.play import Play, rematch
from scorer.play.actions import Action, Named, Noted, Purpose

DAY_STARTS = timedelta(hours=6)  # so that an evening goes on past midnight
LONGEST_GAME = timedelta(hours=3)  # after which a draw was for no game that is scored now
_DRAW = "draw"  # the setting: the game, the time and the name


def evening_start(moment: datetime) -> datetime:
    """In local time."""
    return datetime.combine((moment.astimezone() - DAY_STARTS).date(), time()) + DAY_STARTS


def evening_of(history: History, moment: datetime) -> list[Summary]:
    """The games of both kinds without a sample, newest first."""
    start = evening_start(moment)
    return [game for game in history.recent(since=start, before=start + timedelta(days=1)) if not game.sample]


def party(games: list[Summary]) -> list[str]:
    """Who played the first of `games` in which everyone has a name."""
    return next(([one.player for one in game.scores] for game in games if all(one.named for one in game.scores)), [])


def note_draw(history: History, game: str, name: str) -> None:
    """A game is beginning. It is kept apart from any play, since any phone may take the photo at its end."""
    history.remember(_DRAW, [game, datetime.now(UTC).isoformat(), name])


def carried_over(history: History, before: Play, after: Play) -> list[Action]:
    """What follows from the play's newest entry."""
    begins = after.begun and not before.begun
    seated = {seat.id for seat in after.seats} != {seat.id for seat in before.seats}
    named = any(isinstance(one, Named) and one.name for one in after.entries[-1].actions)
    if after.sample or after.purpose not in ("", Purpose.STANDING) or not (begins or seated or named):
        return []
    earlier = [game for game in evening_of(history, after.played) if game.id != after.id]
    actions: list[Action] = []
    if begins and not after.purpose:
        actions += [Noted("place", game.place) for game in earlier[:1] if game.place] + _drawn(history, after)
    last = after.table.notes.get("after") or next(
        (
            one.id
            for one in earlier
            if (after.table.pad or one.game == after.game.name) and any(score.named for score in one.scores)
        ),
        "",
    )
    more_players = len(after.places) > len(before.places)
    if last and (begins or (seated and (more_players or after.table.guessed))):
        with suppress(InputError):
            if record := history.load(last):
                actions += rematch.same_names(from_record(record, Play), after)
    others = earlier or [game for game in history.recent(limit=2) if game.id != after.id and not game.sample]
    return [*actions, *rematch.last_name(after.after(*actions), after.party or party(others))]


def _drawn(history: History, play: Play) -> list[Noted]:
    with suppress(ValueError, TypeError):
        game, when, name = history.setting(_DRAW, list[str]())
        if game == play.game.name and timedelta() <= (length := play.played - datetime.fromisoformat(when)):
            history.remember(_DRAW, [])
            notes = [Noted("drawn", name), Noted("minutes", str(round(length.total_seconds() / 60) or ""))]
            return [note for note in notes if note.text and length < LONGEST_GAME]
    return []
