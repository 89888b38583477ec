"""The start: the camera, and the other ways to a score."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from scorer.history.batch import Batch
from scorer.play.decks import knows
from scorer.rules.words import counted
from scorer.ui.components.batch_input import open_batch, take_batch
from scorer.ui.components.controls import columns, hint, row, upload_button
from scorer.ui.components.photo_input import any_photos, by_hand, photo_buttons, sample_buttons, take_photos
from scorer.ui.components.undo import undo_buttons
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Html, button, icon, tag
from scorer.ui.screens import pad
from scorer.ui.screens.chooser import game_chooser
from scorer.ui.screens.listing import game_button
from scorer.ui.screens.offer import teaching_offer
from scorer.ui.screens.phone import invitation
from scorer.ui.screens.rules import rules_button
from scorer.ui.screens.setup import setup_view
from scorer.ui.state.context import PageContext

IN_PROGRESS = timedelta(days=1)


def start_view(context: PageContext, phone_links: Sequence[str]) -> Html:
    page, play, phone = game_page(context), context.play, context.session.phone
    unfinished = context.history.in_progress(datetime.now(UTC) - IN_PROGRESS)
    waiting, standing = len(Batch(context.history).items), take_photos("score", play.game.name, None, "", False, True)
    return columns(
        [
            game_chooser(context),
            tag("div", "shutter", photo_buttons("Take a photo", any_photos(context))),
            hint(page.tip),
            row(undo_buttons(context)) if play.to_undo(phone) or play.to_redo(phone) else None,
            None if knows(play.game, context.shelf.current()) else teaching_offer(context),
        ],
        [
            tag("h2", "", "Carry on with") if unfinished or waiting else None,
            row(button("check", open_batch(), f"An evening's {counted(waiting, 'photo')}")) if waiting else None,
            tag("div", "list", (game_button(context, game, titled=True) for game in unfinished))
            if unfinished
            else None,
            tag("h2", "", "During the game"),
            row(upload_button("", "camera", standing, icon("camera"), "Who is ahead?"), page.advice_button()),
            tag("h2", "", "Away from the computer"),
            hint("Take ordinary photos all evening. At home, choose them all at once."),
            row(upload_button("", "gallery", take_batch(), icon("picture"), "Score an evening's photos")),
            tag("h2", "", "No photo? Try a sample"),
            sample_buttons(page.samples),
            row(
                button("", pad.start(), "Type what you counted") if context.game.pad else None,
                button("", by_hand(), f"Build the {play.game.noun} on screen"),
            ),
            tag("div", "laptop-only", invitation(phone_links)) if phone_links else None,
        ],
        [row(rules_button(context)), setup_view(context)],
    )
