"""The end of a game: the players' names, confirming it, and a picture to share."""

from collections import Counter
from dataclasses import replace

from scorer.rules.words import counted
from scorer.ui.components.controls import field, hint, row
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens.sheet import headline
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import MAX_NAME, named
from scorer.ui.state.taps import tap, tap_with_input


@tap_with_input
def rename(context: PageContext, typed: str, key: str) -> None:
    context.change(lambda table: replace(table, names=named(table.names, key, typed)))
    context.history.revise(f"names:{context.table.game}", dict[str, str](), lambda names: named(names, key, typed))


@tap
def confirm(context: PageContext) -> None:
    """Teach the deck each photo as corrected."""
    deck, taught, uses = context.shelf.current(), 0, Counter[str]()
    for seat in context.table.filled:
        if not seat.sample and (picture := context.picture(seat)):
            # A lesson replaces the last from the same photo, so each garden in one photo needs a digest of its own.
            digest = picture.stored.digest
            photo = replace(picture.photo, digest=f"{digest}-{uses[digest]}" if uses[digest] else digest)
            uses[digest] += 1
            with context.session.reporting_errors():
                taught += context.game.teach(seat, photo, deck)
    if not context.session.errors:
        context.change(lambda table: replace(table, confirmed=True))
        lessons = f" The deck '{deck.name}' has learned from {counted(taught, context.game.noun)}." if taught else ""
        context.session.notices.append(f"Confirmed.{lessons}")


@tap
def new_game(context: PageContext) -> None:
    context.new_table(context.table.game)
    context.session.scroll_to("nav")


def name_fields(context: PageContext) -> Html:
    names = context.table.names
    players = [
        row(
            field(
                f"Name of {one.unnamed}",
                names.get(one.key, ""),
                rename(one.key),
                maxlength=MAX_NAME,
                placeholder="Optional",
            ),
            page_game(context).name_fields(one),
            cls="fields",
        )
        for one in context.result.slots
    ]
    return join(tag("h2", "", "Players"), tag("div", "players", players)) if players else join()


def closing(context: PageContext) -> Html:
    table = context.table
    if not context.result.slots:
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
    share = tag("button", "", icon("share"), "Picture to share", type="button", data_result=_result(context))
    return join(row(verdict), hint(note), row(share))


def _result(context: PageContext) -> dict[str, object]:
    """What share.js draws."""
    table, game, ranked = context.table, page_game(context), context.result.ranked()
    day = table.played.astimezone()
    lines = [
        [
            name.capitalize(),
            *(f"{player.points[name]}" + " (own)" * player.line(name).overridden for _, player in ranked),
        ]
        for name in ranked[0][1].points
    ]
    return {
        "title": f"{game.definition.title}, {day.day} {day:%B %Y}",
        "headline": headline(context.result.sheet),
        "rows": [
            ["", *(player.name for _, player in ranked)],
            *lines,
            ["Total", *(player.total for _, player in ranked)],
        ],
        "photos": [
            game.picture_to_share(context, table.seat(seat)) for seat in dict.fromkeys(one.seat for one, _ in ranked)
        ],
        "file": f"{table.game}-{day:%Y-%m-%d}.png",
    }
