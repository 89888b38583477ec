"""The end of a game: the players' names, confirming it, and a picture to share."""

from dataclasses import replace

from scorer.errors import InputError
from scorer.rules.words import counted
from scorer.ui.components.controls import field, hint, row
from scorer.ui.games.registry import page_game
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens.sheet import headline
from scorer.ui.state import lessons
from scorer.ui.state.context import PageContext
from scorer.ui.state.table import MAX_NAME, Table, named
from scorer.ui.state.taps import tap, tap_with_input


@tap_with_input
def rename(context: PageContext, typed: str, key: str) -> None:
    context.change(lambda table: replace(table, names=named(table.names, key, typed)))
    context.history.revise(f"names:{context.table.game}", dict[str, str](), lambda names: named(names, key, typed))


@tap
def confirm(context: PageContext, deck_id: str) -> None:
    """Teach that deck each photo as corrected. A photo shows one edition, so any other deck forgets it."""
    deck = next((one for one in context.shelf.decks() if one.folder.name == deck_id), None)
    if deck is None:
        raise InputError("That deck has just been deleted; choose another.")
    table, taught = context.table, {}
    ids = lessons.lesson_ids(table.filled)
    for seat in table.filled:
        if seat.number in ids and (picture := context.picture(seat)):
            with context.session.reporting_errors():
                if context.game.teach(seat, replace(picture.photo, digest=ids[seat.number]), deck):
                    taught[seat.edition] = replace(seat, lesson=ids[seat.number])

    def note(latest: Table) -> Table:
        seats = tuple(
            replace(seat, lesson=taught[seat.edition].lesson) if seat.edition in taught else seat
            for seat in latest.seats
        )
        unchanged = [seat.draft for seat in latest.seats] == [seat.draft for seat in table.seats]
        return replace(latest, seats=seats, confirmed=unchanged and not context.session.errors)

    context.change(note, undoable=False)
    others = lessons.forget(context.shelf, taught.values(), sparing=deck)
    context.session.notices += [
        *["Confirmed."] * context.table.confirmed,
        *[f"The deck '{deck.name}' has learned from {counted(len(taught), context.game.noun)}."] * bool(taught),
        *([f"This game is gone from {lessons.deck_names(others)}."] if others else []),
    ]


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
    if not context.result.slots:
        return join()
    share = tag(
        "button",
        "",
        icon("share"),
        "Picture to share",
        type="button",
        data_result=_result(context),
        data_outgoing="picture",
    )
    return join(_confirmation(context), row(share))


def _confirmation(context: PageContext) -> Html:
    table, shelf = context.table, context.shelf
    taught = lessons.decks_taught(shelf, table.filled)
    deck = taught[0] if taught else shelf.current()
    again, saved = confirm(deck.folder.name), "Already saved in the history."
    done = tag("p", "settled", icon("tick"), "Confirmed")
    if not lessons.lesson_ids(table.filled):
        return join(row(done if table.confirmed else button("primary", again, icon("tick"), "Confirm")), hint(saved))
    names = dict(zip((one.folder.name for one in shelf.decks()), shelf.names(), strict=True))
    name = names.pop(deck.folder.name, "")
    others = [button("quiet", confirm(id), f"Teach '{one}' instead", data_busy="Learning") for id, one in names.items()]
    if table.confirmed:
        words = f"Teach '{name}'" + " again" * bool(taught)
        note = f"The deck '{name}' has learned this game." if taught else "No deck holds a lesson from this game."
        return join(row(done), hint(note), row(button("quiet", again, words, data_busy="Learning"), others))
    note = "The deck still holds this game as it was before." if taught else "Confirming makes the next reading better."
    words = f"Confirm and teach '{name}'"
    return join(
        row(button("primary", again, icon("tick"), words, data_busy="Learning")), hint(saved, " ", note), row(others)
    )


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
