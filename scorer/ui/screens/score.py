"""The score screen: photos in, the winner out."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from scorer.play.seating import has_room
from scorer.ui.components.controls import columns, hint, row
from scorer.ui.components.photo_input import by_hand, photo_buttons, sample_buttons
from scorer.ui.components.questions import preloaded, question_view
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Html, button, icon, join, tag
from scorer.ui.screens import finish, pad
from scorer.ui.screens.arrival import arrival_view
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.headline import headline_view, personal_bests
from scorer.ui.screens.listing import game_button
from scorer.ui.screens.log import details_view, logging_view
from scorer.ui.screens.phone import invitation
from scorer.ui.screens.players import guesses_view, players_view
from scorer.ui.screens.rules import rule_switches, rules_in_play, scoring_switch
from scorer.ui.screens.seats import seat_view
from scorer.ui.screens.setup import setup_view
from scorer.ui.screens.sheet import score_sheet
from scorer.ui.screens.standings import evening_view
from scorer.ui.screens.status import awaited, status_view
from scorer.ui.state.context import PageContext

IN_PROGRESS = timedelta(days=1)


def score_screen(context: PageContext, phone_links: Sequence[str]) -> Html:
    play, page, label = context.play, game_page(context), _uploader_label(context)
    if play.begun:  # the photo has told the game, and a slip on the chooser would only hide it
        top = photo_buttons(context, label, button("", finish.new_game(), "New game"))
    else:
        top = join(game_chooser(context), photo_buttons(context, label, cls="large"), hint(page.tip))
    undoable = play.begun or play.to_undo(context.session.phone) or play.to_redo(context.session.phone)
    heads = [headline_view(play)] if play.begun else []
    heads += [scoring_switch(context)] if play.game.advanced else []
    undoing = undo_buttons(context) if undoable else None
    return columns(
        [
            top,
            tag("div", "questions", question_view(context, page.asked), preloaded(context) if play.question else None),
            tag("div", "", arrival_view(context)),
            heads[:-1],
            row(heads[-1:], undoing, cls="scoring") if heads or undoing else None,
            _result(context) if play.places else None if play.begun else setup_view(context),
        ],
        None if play.table.pad else seat_view(context) if play.begun else _other_ways(context, phone_links),
        [
            tag("div", "closing", finish.teaching_view(context) if play.places else None),
            details_view(context),
            tag("h2", "", "Rules"),
            rule_switches(context),
            rules_in_play(context),
            _more_samples(context),
        ],
    )


def _result(context: PageContext) -> Html:
    """Down to the logging it fits a phone's screen, and no part of that changes its height."""
    play, bests = context.play, personal_bests(context)
    return join(
        tag("div", "", guesses_view(context)),
        pad.pad_view(context) if play.table.pad else score_sheet(context),
        status_view(context, bests),
        tag("div", "next-step", finish.next_steps(context)),
        tag("div", "logging", logging_view(context)),
        tag("div", "pad-tools", pad.pad_tools(context)),
        tag("div", "who", players_view(context)),
        tag("div", "bests", (tag("p", "best", icon("crown"), sentence) for sentence in bests[1:])),
        tag("div", "evening", None if play.sample else evening_view(context, play.played)),
    )


def _uploader_label(context: PageContext) -> str:
    play = context.play
    if play.confirmed or play.table.pad or (play.seats and not has_room(play)):
        return "Photo of the next game"
    if play.awaited:
        return awaited(play)
    if not play.game.player:
        return "Choose a photo"
    return f"Add another {play.game.noun}" if play.seats else "Choose photos"


def _other_ways(context: PageContext, phone_links: Sequence[str]) -> Html:
    unfinished = context.history.in_progress(datetime.now(UTC) - IN_PROGRESS)
    return join(
        (tag("h2", "", "Carry on with"), tag("div", "list", (game_button(game, titled=True) for game in unfinished)))
        if unfinished
        else None,
        tag("h2", "", "No photo? Try a sample"),
        sample_buttons(game_page(context).samples),
        row(
            button("", by_hand(), icon("form"), "Enter by hand"),
            button("", pad.start(), "Score pad") if context.game.pad else None,
        ),
        tag("div", "laptop-only", invitation(phone_links)) if phone_links else None,
    )


def _more_samples(context: PageContext) -> Html:
    if not (context.play.sample and has_room(context.play)):
        return join()
    return join(tag("h2", "", "Add another sample"), sample_buttons(game_page(context).samples))
