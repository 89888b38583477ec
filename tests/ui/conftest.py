import json

import pytest

from scorer.deck import Shelf
from scorer.history import History
from scorer.ui.components import controls
from scorer.ui.games.registry import page_games
from scorer.ui.screens import finish, lessons
from scorer.ui.state.context import PageContext
from scorer.ui.state.session import Session
from scorer.ui.state.taps import dispatch


class Phone:
    """The page without a browser: each tap travels as JSON and meets the table as it is on disk."""

    def __init__(self, home, table="0123456789ab", game="strawberry-sunset", screen="score"):
        self.home, self.history = home, History(home)
        self.session = Session(screen, table, game)

    @property
    def context(self):
        return PageContext(self.session, self.history, Shelf(self.home), page_games())

    def tap(self, message, *entered):
        dispatch(self.context, json.loads(json.dumps(message)), *entered)

    def undo(self):
        self.tap(controls.undo(self.context.last_step.number))

    def confirm(self, deck=None):
        self.tap(finish.confirm((deck or Shelf(self.home).current()).folder.name))

    def teach_cards(self):
        context = self.context
        self.tap(lessons.teach([seat.edition for seat in context.table.seats], context.shelf.current().folder.name))

    @property
    def totals(self):
        return {player.name: player.total for player in self.context.result.sheet.players}


@pytest.fixture
def phone(scorer_home):
    """Opens the page, by default on one and the same game."""
    return lambda **where: Phone(scorer_home, **where)


@pytest.fixture
def no_server():
    """Drawing a screen needs no server."""
