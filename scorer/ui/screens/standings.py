"""The standings, tonight's tally, head to head, and renaming or merging players."""

from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import ROUND_HALF_UP, Decimal

from scorer.errors import InputError
from scorer.games import GAMES
from scorer.history import Record, Summary
from scorer.history.evening import evening_of, evening_start
from scorer.history.people import MAX_NAME, clean_text, person
from scorer.history.saved import renamed
from scorer.history.selection import Selection, by_scoring
from scorer.history.standings import rivalries, standings
from scorer.rules.words import counted
from scorer.ui.components.controls import field, form, hint, question, select, table
from scorer.ui.markup import Content, Html, button, join, tag
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap, tap_with_input

MOST_STANDINGS, MOST_RIVALRIES = 50, 15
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
    context.session.selection = Selection()  # it may hold the old name
    context.session.notices.append(f"{old} is now {new} in {counted(len(games), 'game')}.")


@tap
def open_player(context: PageContext, name: str) -> None:
    session = context.session
    session.game, session.screen, session.person = context.game.name, "history", name
    context.set_focus(Focus())
    session.scroll_to("nav")


def evening_view(context: PageContext, moment: datetime, linked: bool = False) -> Content:
    """The running total."""
    games = evening_of(context.history, moment)
    # Points of different games do not add up, so each game has a column.
    by_game = {GAMES[name].title: own for name in GAMES if (own := standings(one for one in games if one.game == name))}
    points = [{person(one.player): one.points for one in own} for own in by_game.values()]
    rows = [
        (
            _name(one.player) if linked else tag("bdi", "", one.player),
            one.games,
            one.wins,
            *(own.get(person(one.player), "") for own in points),
        )
        for one in standings(games)
    ]
    left_out = sum(not game.counts for game in games)
    note = hint(f"Not counted yet: {counted(left_out, 'game')}.") if left_out else None
    heads = "Player", "Games", "Wins", *(by_game if points[1:] else ["Points"])
    title = "Tonight" if evening_start(moment) == evening_start(datetime.now(UTC)) else "That evening"
    return (table(title, heads, rows), note) if rows else None


def standings_view(context: PageContext, games: list[Summary]) -> Html:
    def ranking(scoring: str, own: list[Summary]) -> Content:
        found = standings(own)
        rows = (
            (
                _name(one.player),
                one.games,
                one.wins,
                next((best.score.total for best in one.best_first), ""),
                one_decimal(one.mean),
            )
            for one in found[:MOST_STANDINGS]
        )
        title = ", ".join(filter(None, ["Standings", scoring.lower()]))
        more = (
            hint(f"The {MOST_STANDINGS} with most wins; the filter has everyone.") if found[MOST_STANDINGS:] else None
        )
        return table(title, ("Player", "Games", "Wins", "Best", "Mean"), rows), more

    pairs = (
        (
            join(tag("bdi", "", one.player), " v ", tag("bdi", "", one.other)),
            one.games,
            f"{one.ahead}\N{EN DASH}{one.behind}",
        )
        for one in rivalries(games)[:MOST_RIVALRIES]
    )
    return join(
        (ranking(*group) for group in by_scoring(games, context.game).items()),
        table("Head to head", ("Players", "Games", "Ahead"), pairs),
    )


def _name(name: str) -> Html:
    return button("person", open_player(name), tag("bdi", "", name), aria_label=f"The page of {name}")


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
