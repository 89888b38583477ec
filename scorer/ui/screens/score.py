"""The score screen: the start, the result, or one of the views that lead back to it."""

from collections.abc import Sequence

from scorer.history.batch import Batch
from scorer.play import Unfinished
from scorer.play.actions import Purpose
from scorer.ui.components.controls import row, show_view
from scorer.ui.components.photo_input import any_photos
from scorer.ui.components.questions import preloaded, question_view
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Html, button, join, tag
from scorer.ui.screens.batch import batch_view
from scorer.ui.screens.big_screen import reveal_view
from scorer.ui.screens.fix import fix_view
from scorer.ui.screens.result import result_view
from scorer.ui.screens.rules import rules_button, rules_view
from scorer.ui.screens.start import start_view
from scorer.ui.screens.steps import edition_dock, start_button, step_before_result
from scorer.ui.screens.why import why_view
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import FIX, REVEAL, RULES


def score_screen(context: PageContext, phone_links: Sequence[str]) -> Html:
    play, view, page = context.play, context.session.view, game_page(context)
    asking = question_view(context, page.asked), preloaded(context) if play.question and not play.purpose else None
    if view == RULES:
        body = rules_view(context)
    elif (batch := Batch(context.history)).id == play.id:
        body = batch_view(context, batch)
    elif not play.begun:
        body = start_view(context, phone_links)
    elif view == FIX and play.table.seats:
        body = fix_view(context)
    elif play.purpose == Purpose.ADVICE:
        body = join(page.advice(context), row(button("", show_view(FIX), "Fix"), rules_button(context), start_button()))
    elif view == REVEAL and play.places and play.unfinished != Unfinished.UNREAD:
        body = join(
            reveal_view(context, step_before_result(context)), row(button("quiet", show_view(""), "Show the result"))
        )
    else:
        body = why_view(context) or result_view(context)
    # Photos that are dropped on the page go where the first such element sends them.
    dropped = tag("div", data_upload="gallery", data_aim=any_photos(context), hidden=True)
    return join(dropped, tag("div", "questions", asking), body, tag("div", "panels", edition_dock(context)))
