"""The offer to teach the deck, wherever a player meets the questions that it would save."""

from scorer.play import Teaching
from scorer.ui.components.controls import row
from scorer.ui.games.registry import game_page
from scorer.ui.markup import Content, button, tag
from scorer.ui.screens.decks import deck_file_button
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Focus
from scorer.ui.state.taps import tap


@tap
def go_and_teach(context: PageContext) -> None:
    session = context.session
    session.game, session.screen = context.game.name, "decks"
    context.set_focus(Focus())
    session.scroll_to("nav")


def teaching_offer(context: PageContext) -> Content:
    """Until the deck has been shown all the cards."""
    page = game_page(context).teaching
    if not (page and page.invitation and page.next_photo(context.shelf.current(), Teaching(context.game))):
        return None
    buttons = button("", go_and_teach(), "Teach it your cards"), deck_file_button()
    return tag("div", "offer", tag("p", "", page.invitation), row(buttons))
