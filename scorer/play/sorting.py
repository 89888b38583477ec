"""Sorting an evening's photos into games: by what they show, by their order, and by their times if they have any."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any, cast

from scorer.games import Game
from scorer.play.seat import Seat
from scorer.play.seating import ONE_SITTING, likeness

_HALF_TABLE = timedelta(minutes=3)  # within which the other half of a table is photographed


@dataclass(frozen=True, eq=False)
class Shot:
    """One photo that shows a game."""

    id: str
    game: Game[Any]
    seats: tuple[Seat, ...]
    taken: datetime | None = None


def players(shots: Sequence[Shot]) -> list[Seat]:
    """Each position once, from the photo that shows it best: without a warning, whole, and then the latest."""
    kept: list[Seat] = []
    for shot in shots:
        earlier = list(kept)
        for seat in shot.seats:
            if old := next((one for one in earlier if _is_retake(shot.game, one, seat, True)), None):
                earlier.remove(old)
                kept[kept.index(old)] = max(seat, old, key=partial(_quality, shot.game))
            else:
                kept.append(seat)
    return kept


def into_games(shots: Sequence[Shot]) -> list[list[Shot]]:
    """`shots` are in the order in which they were chosen, and that stands unless all of them have a time."""
    if all(shot.taken for shot in shots):
        shots = sorted(shots, key=lambda shot: cast(datetime, shot.taken))
    runs: list[list[Shot]] = []
    for shot in shots:
        retaken = (run for run in reversed(runs) if _retakes(shot, run, run is runs[-1]))
        if run := next(retaken, None) or (runs[-1] if runs and _goes_on(runs[-1], shot) else None):
            run.append(shot)
        else:
            runs.append([shot])
    parties = Counter(len(shot.seats) for shot in shots if shot.seats[1:])
    return [game for run in runs for game in _split(run, max(parties, key=parties.__getitem__, default=0))]


def _quality(game: Game[Any], seat: Seat) -> tuple[bool, int]:
    assert seat.reading
    return not seat.reading.warnings, game.size(seat.reading.position) if seat.reading.warnings else 0


def _is_retake(game: Game[Any], old: Seat, new: Seat, near: bool) -> bool:
    """A part may agree with a strange garden by chance, so it counts only for a poor photo that is `near` in order."""
    assert old.reading and new.reading
    _, same, alike = likeness(game, old.reading.position, new.reading.position)
    return same or (alike and near and bool(old.reading.warnings or new.reading.warnings))


def _retakes(shot: Shot, run: Sequence[Shot], near: bool) -> bool:
    olds = (seat for one in run if one.game is shot.game for seat in one.seats)
    return any(_is_retake(shot.game, old, new, near) for old in olds for new in shot.seats)


def _goes_on(run: Sequence[Shot], shot: Shot) -> bool:
    """Whether it shows more players of the same game. A long run of single gardens is split afterwards."""
    last = run[-1]
    if last.game is not shot.game or not shot.game.player:
        return False
    pause = abs(shot.taken - last.taken) if shot.taken and last.taken else None
    if all(len(one.seats) == 1 for one in (*run, shot)):
        return pause is None or pause <= ONE_SITTING
    room = len(players(run)) + len(shot.seats) <= shot.game.most_positions
    return room and pause is not None and pause <= _HALF_TABLE


def _split(run: list[Shot], party: int) -> Iterator[list[Shot]]:
    """A run of single gardens, in games of as many as sat at the evening's whole tables, or else in equal games."""
    game, count = run[0].game, len(players(run))
    dated = all(shot.taken for shot in run)
    if any(shot.seats[1:] for shot in run) or (dated and count <= game.most_positions):
        yield run
        return
    sizes = [party, *range(game.most_positions, 1, -1)]
    size = next((one for one in sizes if 0 < one <= game.most_positions and count % one == 0), game.most_positions)
    games: list[list[Shot]] = []
    for shot in run:
        retaken = next((one for one in games if _retakes(shot, one, True)), None)
        if own := retaken or next((one for one in games[-1:] if len(players(one)) < size), None):
            own.append(shot)
        else:
            games.append([shot])
    yield from games
