"""The end of a game: the players' names, confirming it, and a picture to share."""

from collections import Counter
from dataclasses import replace

from scorer.rules.words import counted
from scorer.ui.controls import field, hint, row
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens.sheet import headline
from scorer.ui.sitting import Sitting
from scorer.ui.table import MAX_NAME, named
from scorer.ui.taps import entry, tap


@entry
def rename(sitting: Sitting, typed: str, key: str) -> None:
    sitting.change(lambda table: replace(table, names=named(table.names, key, typed)))
    sitting.history.revise(f"names:{sitting.table.game}", dict[str, str](), lambda names: named(names, key, typed))


@tap
def confirm(sitting: Sitting) -> None:
    """Teach the deck each photo as corrected."""
    deck, taught, uses = sitting.shelf.current(), 0, Counter[str]()
    for seat in sitting.table.filled:
        if not seat.sample and (picture := sitting.picture(seat)):
            # A lesson replaces the last from the same photo, so each garden in one photo needs a digest of its own.
            digest = picture.kept.digest
            photo = replace(picture.photo, digest=f"{digest}-{uses[digest]}" if uses[digest] else digest)
            uses[digest] += 1
            with sitting.visit.reporting():
                taught += sitting.game.teach(seat, photo, deck)
    if not sitting.visit.errors:
        sitting.change(lambda table: replace(table, confirmed=True))
        lessons = f" The deck '{deck.name}' has learned from {counted(taught, sitting.game.noun)}." if taught else ""
        sitting.visit.news.append(f"Confirmed.{lessons}")


@tap
def new_game(sitting: Sitting) -> None:
    sitting.new_table(sitting.table.game)
    sitting.visit.scroll_to("nav")


def name_fields(sitting: Sitting) -> Html:
    names = sitting.table.names
    players = [
        row(
            field(
                f"Name of {one.unnamed}",
                names.get(one.key, ""),
                rename(one.key),
                maxlength=MAX_NAME,
                placeholder="Optional",
            ),
            sitting.game.name_fields(one),
            cls="fields",
        )
        for one in sitting.result.entrants
    ]
    return join(tag("h2", "", "Players"), tag("div", "players", players)) if players else join()


def closing(sitting: Sitting) -> Html:
    table = sitting.table
    if not sitting.result.entrants:
        return join()
    teaches = any(seat.photo and not seat.sample for seat in table.filled)
    if table.confirmed:
        verdict = tag("p", "settled", icon("tick"), "Confirmed")
    else:
        words = "Confirm and teach the deck" if teaches else "Confirm"
        verdict = button("primary", confirm(), icon("tick"), words, data_busy="Learning")
    note = "Already saved in the history." + " Confirming makes the next reading better." * (
        teaches and not table.confirmed
    )
    share = tag("button", "", icon("share"), "Picture to share", type="button", data_result=_result(sitting))
    return join(row(verdict), hint(note), row(share))


def _result(sitting: Sitting) -> dict[str, object]:
    """What result.js draws."""
    table, game, ranked = sitting.table, sitting.game, sitting.result.ranked()
    day = table.played.astimezone()
    lines = [
        [
            name.capitalize(),
            *(f"{player.points[name]}" + " (own)" * player.line(name).overridden for _, player in ranked),
        ]
        for name in ranked[0][1].points
    ]
    return {
        "title": f"{game.facts.title}, {day.day} {day:%B %Y}",
        "headline": headline(sitting.result.sheet),
        "rows": [
            ["", *(player.name for _, player in ranked)],
            *lines,
            ["Total", *(player.total for _, player in ranked)],
        ],
        "photos": [game.portrait(sitting, table.seat(seat)) for seat in dict.fromkeys(one.seat for one, _ in ranked)],
        "file": f"{table.game}-{day:%Y-%m-%d}.png",
    }
