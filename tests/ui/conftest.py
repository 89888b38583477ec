import json

import pytest

from scorer.deck import Shelf
from scorer.history import History
from scorer.ui import pictures
from scorer.ui.games import GAMES
from scorer.ui.sitting import Sitting
from scorer.ui.taps import carry_out
from scorer.ui.visit import Visit


class Phone:
    """The page without a browser: each tap travels as JSON and meets the table as it is on disk."""

    def __init__(self, home, table="0123456789ab", game="strawberry-sunset", screen="score"):
        self.home, self.history = home, History(home)
        self.visit = Visit(screen, table, game)

    @property
    def sitting(self):
        return Sitting(self.visit, self.history, Shelf(self.home), GAMES)

    def tap(self, message, *entered):
        carry_out(self.sitting, json.loads(json.dumps(message)), *entered)

    @property
    def totals(self):
        return {player.name: player.total for player in self.sitting.result.sheet.players}


@pytest.fixture
def phone(scorer_home):
    """Opens the page, by default on one and the same game."""
    return lambda **where: Phone(scorer_home, **where)


@pytest.fixture
def no_server(monkeypatch):
    """Lets screens be drawn with no Streamlit running to serve their pictures."""

    class Runtime:
        class media_file_mgr:
            add = staticmethod(lambda jpeg, kind, name: f"/media/{name}")

    monkeypatch.setattr(pictures, "get_instance", Runtime)
