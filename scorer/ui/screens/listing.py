"""Games in a list, to reopen or delete."""

from scorer.games import GAMES
from scorer.history import Summary
from scorer.history.selection import Selection
from scorer.play import Unfinished
from scorer.ui.components.controls import delete_button, hint, page_of, pager, question, total
from scorer.ui.components.images import play_thumbnail
from scorer.ui.markup import Html, button, icon, join, tag, unseen
from scorer.ui.state import activity
from scorer.ui.state.context import PageContext, deck_names
from scorer.ui.state.taps import tap

GAMES_A_PAGE = 10
_UNFINISHED: dict[str, str] = {
    Unfinished.UNREAD: "a photo is unread",
    Unfinished.EMPTY: "a player has nothing to score",
    Unfinished.INCOMPLETE: "dice or points are missing",
    Unfinished.OPEN: "the score is not checked",
    Unfinished.UNSURE: "a total is not checked",
    Unfinished.ALONE: "a player is missing",
}


@tap
def reopen(context: PageContext, id: str, game: str) -> None:
    session = context.session
    context.open_play(id, game, reopened=session.screen == "history" and (id != session.play or session.reopened))
    session.screen, session.person = "score", ""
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


def game_list(context: PageContext, games: list[Summary]) -> Html:
    page = page_of(context, len(games), GAMES_A_PAGE)
    shown = games[page * GAMES_A_PAGE : (page + 1) * GAMES_A_PAGE]
    rows = [tag("div", "item", game_button(context, game), deletion(context, game.id)) for game in shown]
    none = (
        "None fits the filter."
        if context.session.selection != Selection()
        else "None yet. Every game that you score is kept here."
    )
    return join(
        tag("h2", "", "Games"), tag("div", "list", rows) if rows else hint(none), pager(page, len(games), GAMES_A_PAGE)
    )


def game_button(context: PageContext, game: Summary, titled: bool = False) -> Html:
    played, known = game.played.astimezone(), GAMES.get(game.game)
    scores = [
        total(one.player, one.total, one.unsure, (icon("crown"), unseen("winner")) if one.won else None)
        for one in sorted(game.scores, key=lambda one: -one.total)
    ]
    when, title = f"{played.day} {played:%b %Y, %H:%M}", known.title if known and titled else ""
    scoring, length = known.scoring(game.rules).lower() if known else "", f"{game.minutes} min" if game.minutes else ""
    about = ", ".join(filter(None, [title, when, scoring, length, game.place, "sample" if game.sample else ""]))
    why = _UNFINISHED.get(game.unfinished, game.unfinished)
    mark = tag("small", "unfinished", f"Not counted: {why}") if why else None
    words = tag("span", "about", tag("span", "totals", scores), tag("small", "", about), mark)
    return button("entry", reopen(game.id, game.game), play_thumbnail(context, game.id, game.saved), words)
