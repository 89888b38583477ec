"""The history screen: standings, the list of games, and exports."""

from scorer.games import GAMES
from scorer.history import Summary, to_bgsplay, to_csv, to_json
from scorer.play import Unfinished
from scorer.ui.components.controls import columns, delete_button, download_link, hint, page_of, pager, question, row
from scorer.ui.markup import Html, button, icon, tag, unseen
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.standings import renaming_view, standings_view
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext, deck_names
from scorer.ui.state.taps import tap

GAMES_A_PAGE = 15
_ANY_FILE = "application/octet-stream"  # under which no browser adds an ending of its own
_UNFINISHED: dict[str, str] = {
    Unfinished.UNREAD: "a photo is unread",
    Unfinished.EMPTY: "a player has nothing to score",
    Unfinished.INCOMPLETE: "dice or points are missing",
    Unfinished.OPEN: "left with the winner open",
    Unfinished.ALONE: "left with one player",
}


@tap
def reopen(context: PageContext, id: str, game: str) -> None:
    session = context.session
    context.open_play(id, game, reopened=session.screen == "history" and (id != session.play or session.reopened))
    session.screen = "score"
    session.scroll_to("nav")


@tap
def delete(context: PageContext, id: str, with_lessons: bool = False) -> None:
    decks, notices = context.plays.delete(id, with_lessons), context.session.notices
    activity.note_change(id, from_history=True)
    if id == context.session.play:
        context.open_play()
    notices.append("The game and its photos have been deleted.")
    if decks:
        where = deck_names(decks)
        notices.append(
            f"Its pictures are gone from {where} too." if with_lessons else f"Pictures of it stay in {where}."
        )


def deletion(context: PageContext, id: str) -> Html:
    decks = context.plays.decks_with_pictures(id) if context.focus.confirming == id else []
    if not decks:
        return delete_button(context, id, "Delete this game", "Delete this game and its photos?", delete(id), "bare")
    words = f"Delete this game and its photos? Pictures of it stay in {deck_names(decks)} unless they go too."
    return question(words, delete(id), "Yes, delete", button("", delete(id, True), "Delete its lessons too"))


def history_screen(context: PageContext) -> Html:
    history, name = context.history, context.game.name
    count = history.count(name)
    page = page_of(context, count, GAMES_A_PAGE)
    rows = [
        tag(
            "div",
            "item",
            game_button(context, game),
            deletion(context, game.id),
        )
        for game in history.recent(name, GAMES_A_PAGE, page * GAMES_A_PAGE)
    ]
    listing = tag("div", "list", rows) if rows else hint("None yet. Every game that you score is kept here.")
    exports = [
        row(
            download_link("Export CSV", "history.csv", "text/csv", lambda: to_csv(history.recent())),
            download_link("Export JSON", "history.json", "application/json", lambda: to_json(history.recent())),
        ),
        row(download_link("Export for BG Stats", "history.bgsplay", _ANY_FILE, lambda: to_bgsplay(history.recent()))),
    ]
    return columns(
        [game_chooser(context), standings_view(context)],
        [tag("h2", "", "Games"), listing, pager(page, count, GAMES_A_PAGE)],
        [exports, renaming_view(context)] if count else None,
    )


def game_button(context: PageContext, game: Summary) -> Html:
    played = game.played.astimezone()
    scores = [
        tag(
            "span",
            "",
            (icon("crown"), unseen("winner")) if score.won else None,
            tag("bdi", "", score.player),
            " ",
            tag("b", "", score.total),
        )
        for score in sorted(game.scores, key=lambda score: -score.total)
    ]
    known = GAMES.get(game.game)
    title = f"{known.title}, " if known and context.session.screen == "score" else ""
    when = f"{title}{played.day} {played:%b %Y, %H:%M}"
    about = ", ".join(filter(None, [when, game.place, "sample" * game.sample]))
    why = _UNFINISHED.get(game.unfinished, game.unfinished)
    mark = tag("small", "unfinished", f"Not counted: {why}") if why else None
    return button("entry", reopen(game.id, game.game), tag("span", "totals", scores), tag("small", "", about), mark)
