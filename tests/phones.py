"""The page without a browser: each tap travels as JSON and meets the play as it is on disk."""

import json
import re
from html import unescape

from scorer.deck import Shelf
from scorer.history import History
from scorer.play import Answer
from scorer.ui import page
from scorer.ui.components import undo
from scorer.ui.components.photo_input import add_photo, take_photos
from scorer.ui.runtime import uploads
from scorer.ui.screens import lessons, pad, players, steps
from scorer.ui.state.context import PageContext
from scorer.ui.state.learning import learn_once_checked
from scorer.ui.state.session import Session
from scorer.ui.state.taps import apply_taps, dispatch


class Phone:
    def __init__(self, home, play="0123456789ab", game="strawberry-sunset", screen="score"):
        self.home, self.history = home, History(home)
        self.session = Session(screen, play, game)

    @property
    def context(self):
        return PageContext(self.session, self.history, Shelf(self.home))

    @property
    def play(self):
        return self.context.play

    @property
    def totals(self):
        return {player.name: player.total for player in self.play.sheet.players}

    @property
    def screen(self):
        return page.screen(self.context, ())

    @property
    def words(self):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.screen)).split())

    def seat(self, number=1):
        return next(seat for seat in self.context.log.table.seats if seat.number == number)

    def id(self, number=1):
        return self.seat(number).id

    def position(self, number=1):
        return self.context.log.estimate(self.seat(number)).position

    def tap(self, message, *entered):
        dispatch(self.context, json.loads(json.dumps(message)), *entered)
        learn_once_checked(self.context)  # as when the browser calls back

    def send(self, number, message, *entered):
        """As the browser does, which sends a tap again under the same number after a restart."""
        apply_taps(self.context, [[number, json.loads(json.dumps(message)), *entered]])

    def restart(self):
        """The browser keeps its address and its cookie."""
        self.history, old = History(self.home), self.session
        self.session = Session(old.screen, old.play, old.game, phone=old.phone)

    def press(self, words):
        """The first button on the screen with these words."""
        buttons = re.findall(r'<button[^>]*data-tap="([^"]*)"[^>]*>(.*?)</button>', self.screen)
        self.tap(next(json.loads(unescape(tap)) for tap, inside in buttons if words in unescape(inside)))

    def switch(self, rule):
        for words in ("Rules", rule, "Done"):
            self.press(words)

    def add(self, photo, **how):
        add_photo(self.context, photo, **how)

    def upload(self, *files):
        aim = take_photos(self.session.screen, self.context.game.name, None)
        self.tap(aim, [uploads.put(*file) for file in files])

    def undo(self):
        self.tap(undo.undo(self.context.log.to_undo(self.session.phone).number))

    def redo(self):
        self.tap(undo.redo(self.context.log.to_redo(self.session.phone).number))

    def agree(self):
        """Answers every question with its guess."""
        while group := self.context.log.assessment.group:
            self.context.do("a sheet", *(Answer(question, question.likely[0]) for question in group))

    def confirm(self, deck=None):
        self.tap(steps.teach(deck.folder.name) if deck else steps.accept())

    def teach_cards(self):
        context = self.context
        self.tap(lessons.teach([seat.id for seat in context.teaching.seats], context.shelf.current().folder.name))

    def pad_game(self, **totals):
        """A new game of Strawberry Sunset on the score pad, won by paths alone."""
        self.tap(steps.new_game())
        self.tap(pad.start())
        self.tap(pad.resize(max(2, len(totals))))
        for seat, (name, points) in enumerate(totals.items(), 1):
            for tally in self.play.game.pad.tallies(self.play.rules):
                self.tap(pad.enter(str(seat), tally.name), str(points * (tally.line == "path")))
            self.tap(players.choose(str(seat), name))
