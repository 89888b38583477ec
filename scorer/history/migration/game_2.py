"""Saved game 2 as a log. It kept each seat's draft, and for Undo the steps that changed the drafts' facts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from scorer.history.migration.game_1 import as_game_2
from scorer.history.migration.readings import Json, flower_reading, garden_reading, layout_reading
from scorer.history.records import Summary
from scorer.play import Answer, Play, Question, actions
from scorer.play.log import ANYONE, NOBODY, Entry, SomeLog
from scorer.play.seat import Seat, StoredPhoto
from scorer.questions.dandelions.answers import About
from scorer.questions.garden.answers import plot_is
from scorer.rules import Die, garden_from_json


class _Fact(NamedTuple):
    names: tuple[str, ...]  # how the names of its changes begin in the steps
    words: str
    actions: list[actions.Action]


def upgraded(log: SomeLog, summary: Summary, state: Json) -> SomeLog:
    """Each thing that people said becomes an entry that any phone may undo, in the order of the steps."""
    state = as_game_2(state, log.id, summary.confirmed) if state["format"] == 1 else state
    steps, is_play = state["steps"], isinstance(log, Play)
    timed: list[tuple[float, str, list[actions.Action]]] = []

    def add(owner: str, facts: Iterator[_Fact], since: float = 0) -> None:
        answered = since  # of two answers that clash the later counts, so these keep their order
        for names, words, done in facts:
            when = max([since, *(step["number"] for step in steps if _changes(step, owner, names))])
            if names[0].startswith("decided"):
                when = answered = max(when, answered)
            timed.append((when, words, done))

    places: dict[int, tuple[float, tuple[str, ...]]] = {}  # when each was last left, and by what if it was retaken
    gone = [(old, step) for step in steps for old in step["seats"]]
    for old, step in [*gone, *((old, None) for old in state["seats"])] if not state["pad"] else ():
        seat, facts = _seat(old, steps)
        since, replacing = places.get(seat.number, (0, ()))
        timed.append((since, "a retake" if replacing else "adding a photo", [actions.Seated((seat,), replacing)]))
        add(seat.id, (one for one in facts if not (step and isinstance(one.actions[0], actions.Counted))), since)
        if step:
            places[seat.number] = step["number"], (seat.id,) if step["replacing"] else ()
        if step and not step["replacing"]:
            timed.append((step["number"], "a removal", [actions.Seated((), (seat.id,))]))
    for old in state["seats"] if state["pad"] else ():
        add(old["edition"], _counts(str(old["number"]), old["draft"], ""))
    if is_play:
        add(
            "names",
            (_Fact((key,), f"the name {name}", [actions.Named(key, name)]) for key, name in state["names"].items()),
        )
    start: list[actions.Action] = [actions.Switched(rule, True) for rule in summary.rules]
    start += [actions.Noted("played", summary.played.isoformat()), actions.Noted("place", summary.place)]
    start += [actions.Noted("note", summary.note), actions.PadSized(len(state["seats"]) if state["pad"] else 0)]
    entries = [Entry(1, tuple(start) if is_play else (), by=NOBODY)]
    entries += [
        Entry(n, tuple(done), words) for n, (_, words, done) in enumerate(sorted(timed, key=lambda one: one[0]), 2)
    ]
    log = replace(log, entries=tuple(entries))
    return _finished(log, summary, state["seats"]) if isinstance(log, Play) else log  # type: ignore[return-value]


def _finished(play: Play, summary: Summary, seats: list[Json]) -> Play:
    lessons = tuple((old["edition"], old["lesson"]) for old in seats if old["lesson"])
    if summary.confirmed or lessons:  # a game that was corrected after it had been confirmed still has its lessons
        confirmation = actions.Confirmed("", lessons, play.entries_to_confirm if summary.confirmed else ())
        play = play.after(confirmation, words="confirming the game", by=ANYONE if summary.confirmed else NOBODY)
    if summary.unfinished or not summary.scores:
        return play
    drafts = {} if play.table.pad else {old["edition"]: old["draft"] for old in seats}
    return play.finalised(
        {id: play.game.from_json(one.get("position") or one["reading"], "The game") for id, one in drafts.items()}
    )


def _changes(step: Json, owner: str, names: tuple[str, ...] = ("",)) -> list[Any]:
    return [change for change in step["changes"] if change[0] == owner and f"{change[1]} ".startswith(names)]


def _seat(old: Json, steps: list[Json]) -> tuple[Seat, list[_Fact]]:
    id, draft, photo = old["edition"], old["draft"], old["photo"] and StoredPhoto(**old["photo"])
    seat = Seat(id, number=old["number"], photo=photo, trouble=old["trouble"], sample=old["sample"])
    facts = [
        _Fact((f"checked: {one}",), "checking a warning", [actions.Dismissed(id, one)]) for one in old["dismissed"]
    ]
    if draft is None:
        return seat, []
    if "position" in draft:
        reading = None if draft["reading"] is None else garden_reading(old["readings"][draft["reading"]])
        return replace(seat, reading=reading), [*_garden(id, old["number"], draft), *facts]
    if "plots" in draft:
        return replace(seat, reading=layout_reading(draft)), [*_decisions(id, draft), *facts]
    now = dict(zip(draft["numbers"], draft["reading"]["dice"], strict=True))
    first = old["first"] if "first" in old else _rewound(now, id, steps)
    flower = flower_reading(draft, list(first.values()))
    return replace(seat, reading=flower), [*_flower(id, draft, first, now), *facts]


def _garden(id: str, number: int, draft: Json) -> Iterator[_Fact]:
    garden, (top, left, rows, cols) = garden_from_json(draft["position"]), draft["window"]
    window = actions.Grown(id, (top, left)), actions.Grown(id, (top + rows - 1, left + cols - 1))
    yield _Fact(("turn ",), "turning the garden", [actions.Turned(id, draft["shown"]), *window])
    yield from _counts(str(number), garden.overrides, "count ")
    yield from _decisions(id, draft)
    for (row, col), plot in garden.plots.items() if draft["reading"] is None else ():
        yield _Fact((f"kind {row} {col} ", f"side {row} {col} "), "a plot", [*plot_is(id, (row, col), plot)])


def _decisions(id: str, draft: Json) -> Iterator[_Fact]:
    for (row, col), about, own, value, *_ in draft["decisions"]:
        answer = Answer(Question(id, (row, col), about, own), value)
        yield _Fact((f"decided {row} {col} {about} {own:d} ",), f"the answer '{value}'", [answer])


def _counts(player: str, lines: Any, prefix: str) -> Iterator[_Fact]:
    for line, points in lines.items():
        yield _Fact((f"{prefix}{line} ",), f"the count of {points} for {line}", [actions.Counted(player, line, points)])


def _rewound(dice: dict[int, Json], id: str, steps: list[Json]) -> dict[int, Json]:
    """The dice before the latest steps, as far back as those changed nothing but dice."""
    dice = {number: dict(die) for number, die in dice.items()}
    for step in reversed(steps):
        if _changes(step, id, ("reading ", "vouched ")):
            break
        for _, name, before, _ in _changes(step, id, ("die ",)):
            _, number, fact = name.split()
            dice.setdefault(int(number), {})[fact] = before
    whole = {
        number: {key: fact for key, fact in die.items() if fact is not None} for number, die in sorted(dice.items())
    }
    return {number: die for number, die in whole.items() if {"at", "colour", "value"} <= die.keys()}


def _flower(id: str, draft: Json, first: dict[int, Json], now: dict[int, Json]) -> Iterator[_Fact]:
    vouched, places = draft.get("vouched", {}), {number: place for place, number in enumerate(first)}
    if vouched.get("values"):
        values = tuple(card["value"] for card in draft["reading"]["gardens"])
        yield _Fact(("vouched values ",), "the cards' values", [Answer(Question(id, None, About.VALUES), values)])
    for name in vouched.get("names", ()):
        yield _Fact(("vouched names ",), f"the colour {name}", [Answer(Question(id, name, About.NAME), name)])
    for number in sorted({*first, *now}):
        before, after = ({key: fact for key, fact in dice.get(number, {}).items() if fact} for dice in (first, now))
        if before != after:
            at = (*after["at"], after.get("size", 0)) if after else ()
            question = Question(id, places.get(number, 10_000 + number), About.DIE, at=at)
            die = Die(after["colour"], after["value"], after.get("garden")) if after else None
            yield _Fact((f"die {number} ",), "a change to a die", [Answer(question, die)])
    for name in vouched.get("counts", ()):
        count = sum(die["colour"] == name for die in now.values())
        yield _Fact(("vouched counts ",), f"the count of {name} dice", [Answer(Question(id, name, About.COUNT), count)])
    for colour, lines in draft["overrides"].items():
        yield from _counts(colour, lines, "count ")
