"""Undo. Each action is kept as the facts that it changed, so taking it back spares what other phones did since."""

from dataclasses import replace
from typing import Any

from scorer.errors import InputError
from scorer.ui.state.model import DraftModel
from scorer.ui.state.table import Change, Seat, Step, Table

UNDO_STEPS = 60
_NAMES, _RULES = "names", "rules"  # owners of facts, beside each seat's edition
_CHECKED = "checked: "  # before a dismissed warning, as the name of a fact

Facts = dict[tuple[str, str], Any]  # by owner and name


def recorded(before: Table, after: Table, model: DraftModel, phone: str, focus: tuple[Any, ...]) -> Table:
    """`after`, with a step that leads back to `before`. Adding a photo is no step: it has its own way back."""
    if before.seats and not after.seats:  # no list shows an empty table, so its photos could never be deleted
        return replace(after, steps=())
    stayed = {seat.edition for seat in before.filled} & {seat.edition for seat in after.filled}
    touched = {one.edition for one in after.filled if one.edition in stayed and one is not before.find(one.number)}
    old, new = _facts(before, model, touched), _facts(after, model, touched)
    changes = tuple(
        Change(*key, old.get(key), new.get(key)) for key in sorted({*old, *new}) if old.get(key) != new.get(key)
    )
    gone = tuple(seat for seat in before.filled if seat.edition not in stayed and model.restores_seats)
    if not (changes or gone):
        return after
    replacing = tuple(one.edition for seat in gone if (one := after.find(seat.number)))
    step = Step(max((one.number for one in after.steps), default=0) + 1, phone, changes, gone, replacing, focus)
    return replace(after, steps=(*after.steps, step)[-UNDO_STEPS:])


def last_step(table: Table, phone: str) -> Step | None:
    """Steps from before phones were told apart are anyone's."""
    owners = {_NAMES, _RULES, *(seat.edition for seat in table.seats)}

    def applies(step: Step) -> bool:
        if step.seats:  # unless another photo has taken the place since
            return all(not (now := table.find(seat.number)) or now.edition in step.replacing for seat in step.seats)
        return any(change.owner in owners for change in step.changes)

    return next((step for step in reversed(table.steps) if step.phone in (phone, "") and applies(step)), None)


def undone(table: Table, step: Step, model: DraftModel) -> Table:
    """A fact that someone has changed again since is left as they set it."""
    table = replace(table, steps=tuple(one for one in table.steps if one.number != step.number))
    for seat in step.seats:
        table = _restored(table, seat, step.replacing)
    touched = {change.owner for change in step.changes}
    facts = _facts(table, model, touched)
    for owner, name, before, after in step.changes:
        if facts.get((owner, name)) == after:
            facts[owner, name] = before

    def own(owner: str) -> dict[str, Any]:
        return {name: value for (whose, name), value in facts.items() if whose == owner and value is not None}

    for seat in table.filled:
        if seat.edition in touched:
            held = own(seat.edition)
            dismissed = tuple(name.removeprefix(_CHECKED) for name in held if name.startswith(_CHECKED))
            draft = model.from_facts({name: value for name, value in held.items() if not name.startswith(_CHECKED)})
            table = table.with_seat(replace(seat, draft=draft, dismissed=dismissed))
    return replace(table, names=own(_NAMES), rules=frozenset(own(_RULES)))


def _restored(table: Table, seat: Seat, replacing: tuple[str, ...]) -> Table:
    present = table.find(seat.number)
    if present and present.edition not in replacing:
        raise InputError("Another photo has taken that place since; remove it, and add the earlier one again.")
    return table.with_seat(replace(seat, lesson=present.lesson if present and present.photo == seat.photo else ""))


def _facts(table: Table, model: DraftModel, editions: set[str]) -> Facts:
    facts: Facts = {(_NAMES, key): name for key, name in table.names.items()}
    facts |= {(_RULES, rule): True for rule in table.rules}
    for seat in table.seats:
        if seat.draft is not None and seat.edition in editions:
            facts |= {(seat.edition, name): value for name, value in model.to_facts(seat.draft).items()}
            facts |= {(seat.edition, _CHECKED + one): True for one in seat.dismissed}
    return facts
