"""One player's page. Basic and advanced games each have their own figures."""

from dataclasses import replace

from scorer.history import Summary
from scorer.history.people import person
from scorer.history.selection import by_scoring
from scorer.history.standings import Standing, standings
from scorer.ui.components.chart import totals_chart
from scorer.ui.components.controls import columns, hint, row, table
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, Html, button, tag
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.filters import filtered
from scorer.ui.screens.listing import game_list, reopen
from scorer.ui.screens.standings import one_decimal, open_player
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus

_TRIED = 5  # of the best games, for one that was not scored on the pad


def player_screen(context: PageContext) -> Html:
    name, (games, filter_view) = context.session.person, filtered(context)
    own = [game for game in games if any(one.named and person(one.player) == person(name) for one in game.scores)]
    whole = _standing(own, name)
    title = row(
        tag("div", "headline", tag("bdi", "", name)), button("quiet", open_player(""), "All players"), cls="status"
    )
    ways = ((scoring, _standing(some, name)) for scoring, some in by_scoring(own, context.game).items())
    return columns(
        [
            game_chooser(context),
            title,
            filter_view,
            _figures(whole) if whole else hint("No game of theirs counts here."),
        ],
        [tag("section", "", _scored(context, scoring, standing)) for scoring, standing in ways if standing],
        game_list(context, own),
    )


def _standing(games: list[Summary], name: str) -> Standing | None:
    return next((one for one in standings(games) if person(one.player) == person(name)), None)


def _figures(standing: Standing) -> Html:
    figures = {"Games": standing.games, "Wins": standing.wins, "Win rate": f"{standing.wins / standing.games:.0%}"}
    return tag(
        "div", "figures", (tag("p", "", tag("b", "", str(figure)), " ", what) for what, figure in figures.items())
    )


def _scored(context: PageContext, scoring: str, standing: Standing) -> Content:
    way = f", {scoring.lower()}" if scoring else ""
    means = (
        (
            line.capitalize(),
            one_decimal(own),
            one_decimal(everyone),
            f"{float(one_decimal(own)) - float(one_decimal(everyone)):+.1f}",
        )
        for line, own, everyone in standing.line_means()
    )
    records = ((what, figure, _day(game)) for what, figure, game in standing.records())
    return (
        tag("h2", "", f"Totals over time{way}"),
        totals_chart(standing.results[::-1]),
        hint(f"Won {standing.wins:,} of {standing.games:,}, marked in gold. The mean is {one_decimal(standing.mean)}."),
        table(f"Mean of each line{way}", ("Line", "Own", "Table", "Ahead"), means),
        table(f"Records{way}", ("Record", "", "Game"), records),
        _best_picture(context, standing, way),
    )


def _day(game: Summary) -> Html:
    day = game.played.astimezone()
    return button("person", reopen(game.id, game.game), tag("small", "", f"{day.day} {day:%b %Y}"))


def _best_picture(context: PageContext, standing: Standing, way: str) -> Content:
    for rank, (game, score) in enumerate(standing.best_first[:_TRIED]):
        session = replace(context.session, screen="score", play=game.id, focus=Focus(), errors=[])
        then = PageContext(session, context.history, context.shelf)
        for place in (one for one in then.play.places if one.seat and one.player.name == score.player):
            if drawing := game_page(then).drawing(then, [place], place.player.points):
                title = f"Best {context.game.noun}{' with a picture' if rank else ''}{way}: {score.total}"
                return tag("h2", "", title), tag("div", "keepsake figure", drawing)
    return None
