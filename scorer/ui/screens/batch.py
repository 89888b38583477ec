"""An evening's photos on one screen, sorted into games. A photo can be moved or left out before they are scored."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from scorer.errors import InputError
from scorer.history.batch import LEFT_OUT, Batch, Item
from scorer.play.seating import EARLIEST_YEAR
from scorer.play.sorting import Shot, players
from scorer.rules.words import counted
from scorer.ui.components.batch_input import take_batch
from scorer.ui.components.controls import (
    delete_button,
    field,
    hint,
    main_button,
    row,
    select,
    upload_button,
    warnings,
)
from scorer.ui.components.images import play_thumbnail
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.screens.rules import rules_button
from scorer.ui.screens.steps import open_sorted, start_button
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import ASKING, Focus
from scorer.ui.state.taps import resumable, tap, tap_with_input

_OWN = "own-"  # with a photo's id, the key of a game that it starts


@tap_with_input
def move(context: PageContext, key: str, id: str) -> None:
    batch = Batch(context.history)
    for item in (one for one in batch.items if one.id == id):
        item.moved = key
        batch.save()
    activity.note_change(batch.id, from_history=True)


@tap_with_input
def set_day(context: PageContext, typed: str) -> None:
    batch = Batch(context.history)
    with suppress(ValueError):
        if (day := date.fromisoformat(typed)).year >= EARLIEST_YEAR and day <= date.today():
            batch.day = day
            return batch.save()
    raise InputError("That is not a day on which the games can have been played; choose another.")


@tap
def check(context: PageContext) -> None:
    """All the gardens at once, since an answer about one card serves every game."""
    if (batch := Batch(context.history)).id == context.session.play:
        shots = [shot for own in batch.games().values() for shot in own]
        context.change(context.play, batch.with_all_gardens, batch.pictures(shots))
        context.set_focus(Focus(task=ASKING))


@resumable
@tap
def score_all(context: PageContext) -> None:
    if (batch := Batch(context.history)).id != context.session.play:  # another phone has done it
        return context.open_play()
    if fault := next(filter(None, map(_fault, batch.games().values())), ""):
        raise InputError(fault)
    ids = batch.finish(context.plays, batch.with_all_gardens(context.play))
    for id in (batch.id, *ids):
        activity.note_change(id, from_history=True)
    open_sorted(context, next(iter(ids), None))
    return context.session.notices.append(f"The history now has {counted(len(ids), 'more game')}.")


@tap
def discard(context: PageContext) -> None:
    if (batch := Batch(context.history)).id == context.session.play:
        batch.discard()
    context.open_play()


def batch_view(context: PageContext, batch: Batch) -> Html:
    games, items = batch.games(), {item.id: item for item in batch.items}
    titles = {key: f"Game {count}" for count, key in enumerate(games, 1)}
    placed = {shot.id for shots in games.values() for shot in shots}

    def photo(item: Item, key: str) -> Html:
        options = titles | {_OWN + item.id: titles.get(_OWN + item.id, "A game of its own"), LEFT_OUT: "Left out"}
        choice = (
            hint(tag("bdi", "", item.name), ": ", item.useless)
            if item.useless
            else select(item.name, options, key, move(item.id))
        )
        return tag("div", "shot", play_thumbnail(context, item.id), choice, data_key=item.id)

    sections = [
        tag(
            "section",
            "",
            tag("h2", "", titles[key], tag("small", "", _about(shots))),
            warnings(filter(None, [_fault(shots)])),
            (photo(items[shot.id], key) for shot in shots),
        )
        for key, shots in games.items()
    ]
    if left := [item for item in batch.items if item.id not in placed]:
        sections.append(tag("section", "", tag("h2", "", "Left out"), (photo(item, LEFT_OUT) for item in left)))
    undated = any(not any(shot.taken for shot in shots) for shots in games.values())
    day = field("Played on, where the photos do not say", str(batch.day or date.today()), set_day(), type="date")
    asking = batch.with_all_gardens(context.play).question
    words = f"Score {counted(len(games), 'game')}"
    return tag(
        "div",
        "alone",
        tag("div", "headline", f"{counted(len(games), 'game')} in {counted(len(items), 'photo')}"),
        hint("Move any photo that is in the wrong game. Of a garden that was taken twice, the better photo counts."),
        sections,
        row(day, cls="fields") if undated else None,
        row(
            upload_button("", "gallery", take_batch(), icon("plus"), "More photos"),
            rules_button(context),
            start_button(),
            delete_button(context, "batch", "Discard all", "Discard these photos, and score none?", discard(), "quiet"),
        ),
        row(button("quiet", score_all(), f"{words} unchecked", data_busy="Scoring")) if asking else None,
        main_button(
            button("primary", check(), "Check the gardens", data_busy="Preparing")
            if asking
            else button("primary", score_all(), words, data_busy="Scoring", disabled=not games)
        ),
    )


def _about(shots: Sequence[Shot]) -> str:
    game, taken = shots[0].game, next((shot.taken.astimezone() for shot in shots if shot.taken), None)
    count = [counted(len(players(shots)), game.noun)] if game.player and not _fault(shots) else []
    return " " + ", ".join([game.title, *count, *([f"{taken.day} {taken:%b, %H:%M}"] if taken else [])])


def _fault(shots: Sequence[Shot]) -> str:
    game = shots[0].game
    if any(shot.game is not game for shot in shots):
        return "One game has photos of two different games; move one of them."
    if len(players(shots)) > game.most_positions:
        return f"A game has at most {counted(game.most_positions, game.noun)}; move a photo or leave it out."
    return ""
