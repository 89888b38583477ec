"""The standings, tonight's tally, head to head, and renaming or merging players."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal

from scorer.errors import InputError
from scorer.history import Record
from scorer.history.people import MAX_NAME, clean_text, person
from scorer.history.saved import renamed
from scorer.rules.words import counted
from scorer.ui.components.controls import field, form, hint, question, select
from scorer.ui.markup import Content, Html, join, tag
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext
from scorer.ui.state.taps import tap, tap_with_input

MOST_STANDINGS, MOST_RIVALRIES = 50, 15
DAY_STARTS = timedelta(hours=6)  # so that an evening goes on past midnight
_MERGE = "merge"


@tap_with_input
def rename(context: PageContext, fields: Mapping[str, str]) -> None:
    """Taking the name of another player merges the two, which is asked first."""
    old, new = fields["player"], clean_text(fields["name"])
    if not new:
        raise InputError("A player needs a name; type one.")
    other = next((name for name in context.history.people() if person(name) == person(new) != person(old)), None)
    if other:
        context.focus.confirming, context.focus.task_state = _MERGE, (old, other)
    else:
        _rename(context, old, new)


@tap
def merge(context: PageContext, old: str, new: str) -> None:
    _rename(context, old, new)


def _rename(context: PageContext, old: str, new: str) -> None:
    def edit(record: Record) -> Record:
        others = {person(one.player) for one in record.summary.scores if one.named} - {person(old)}
        if person(new) in others:
            day = record.summary.played.astimezone()
            raise InputError(f"{old} and {new} played each other on {day.day} {day:%B %Y}; correct that game first.")
        return renamed(record, old, new)

    games = context.history.change_games_of(old, edit)
    for id in games:
        activity.note_change(id, from_history=True)
    context.session.notices.append(f"{old} is now {new} in {counted(len(games), 'game')}.")


def standings_view(context: PageContext) -> Html:
    history, game = context.history, context.game.name
    standings, rivalries = history.standings(game), history.rivalries(game)
    evening = (datetime.now().astimezone() - DAY_STARTS).replace(hour=0, minute=0, second=0, microsecond=0)
    tonight = history.standings(None, since=evening + DAY_STARTS)
    return join(
        _table(
            "Tonight", ("Games", "Wins"), [(one.player, one.games, one.wins) for one in tonight], "Both games together."
        ),
        _table(
            "Standings",
            ("Games", "Wins", "Best", "Mean"),
            [(one.player, one.games, one.wins, one.best, one_decimal(one.mean)) for one in standings[:MOST_STANDINGS]],
            f"The {MOST_STANDINGS} with most wins; the export has everyone." * bool(standings[MOST_STANDINGS:]),
        ),
        _table(
            "Head to head",
            ("Games", "Ahead"),
            [
                (f"{one.player} v {one.other}", one.games, f"{one.ahead}\N{EN DASH}{one.behind}")
                for one in rivalries[:MOST_RIVALRIES]
            ],
        ),
    )


def renaming_view(context: PageContext) -> Html:
    people = sorted(context.history.people(), key=person)
    if not people:
        return join()
    if context.focus.confirming == _MERGE:
        old, new = context.focus.task_state
        body = question(f"Count all of {old}'s games as {new}'s? This cannot be undone.", merge(old, new), "Yes, merge")
    else:
        body = form(
            rename(),
            "Rename",
            select("Player", {name: name for name in people}, people[0], name="player"),
            field("New name", "", name="name", maxlength=MAX_NAME, required=True),
        )
    return join(tag("h2", "", "Rename or merge players"), body, hint("Give one the other's name to merge two."))


def one_decimal(mean: float) -> str:
    """Halves round up, as on paper."""
    return str(Decimal(repr(mean)).quantize(Decimal("0.1"), ROUND_HALF_UP))


def _table(title: str, heads: Iterable[str], rows: Sequence[Sequence[str | int]], note: str = "") -> Content:
    if not rows:
        return None
    body = [
        tag("tr", "", tag("th", "", tag("bdi", "", name), scope="row"), (tag("td", "", cell) for cell in cells))
        for name, *cells in rows
    ]
    head = tag("tr", "", (tag("th", "", words, scope="col") for words in ("Player", *heads)))
    table = tag("table", "sheet standings", tag("thead", "", head), tag("tbody", "", body), aria_label=title)
    return tag("h2", "", title), table, hint(note) if note else None
