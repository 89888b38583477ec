"""One run of the page: the session, the play that it shows, and the way to pass taps to it."""

from collections.abc import Callable, Iterable
from typing import Any

from scorer.bundled import templates_folder
from scorer.deck import Deck, Shelf
from scorer.errors import ContradictionError, InputError
from scorer.games import GAMES, Game
from scorer.history import History
from scorer.history.pictures import Picture
from scorer.history.plays import Plays
from scorer.play import Answer, Play, Teaching
from scorer.play.actions import Action
from scorer.play.lessons import Learned
from scorer.play.log import Log, SomeLog
from scorer.play.seat import Seat, new_id
from scorer.rules.words import listed
from scorer.ui.state import activity
from scorer.ui.state.session import CONTEST, FIX, Focus, Session


class PageContext:
    def __init__(self, session: Session, history: History, shelf: Shelf) -> None:
        self.session, self.history, self.shelf, self.plays = session, history, shelf, Plays(history, shelf)
        self.revision = "", activity.revision()  # the log that this run has read, and how recent it was
        self._logs: dict[str, Log] = {}
        if session.game not in GAMES:
            last = history.setting("game", "")
            session.game = last if last in GAMES else next(iter(GAMES))

    @property
    def focus(self) -> Focus:
        return self.session.focus

    @property
    def on_decks(self) -> bool:
        return self.session.screen == "decks"

    @property
    def game(self) -> Game[Any]:
        return self.play.game if self.session.screen in ("score", "show") else GAMES[self.session.game]

    @property
    def play(self) -> Play:
        """One that was deleted or cannot be opened is never written over: the page turns to a new one."""
        session, game = self.session, GAMES[self.session.game]
        if not isinstance(play := self._logs.get(session.play), Play):
            revision, play = activity.revision(session.play), None
            with session.reporting_errors():
                play = None if self.plays.was_deleted(session.play) else self.plays.open(session.play, game)
            if play is None:
                session.play, revision = new_id(), 0
                play = self.plays.blank(session.play, game)
            self._logs[play.id], self.revision = play, (play.id, revision)
        return play

    @property
    def teaching(self) -> Teaching:
        game = GAMES[self.session.game]
        if not isinstance(teaching := self._logs.get(id := Plays.teaching_id(game)), Teaching):
            self.revision, teaching = (id, activity.revision(id)), Teaching(game, id)
            with self.session.reporting_errors():
                teaching = self.plays.teaching(game)
            self._logs[id] = teaching
        return teaching

    @property
    def log(self) -> Log:
        """What a tap on a plot, a die or Undo is about on this screen."""
        return self.teaching if self.on_decks else self.play

    def set_focus(self, focus: Focus) -> None:
        self.session.focus = focus

    def fix(self, focus: Focus) -> None:
        """Turn to the editor."""
        self.session.focus, self.session.view = focus, FIX

    def explain(self, seat: str, key: str, line: str, reason: int | None = None) -> None:
        """Turn to one player's line. Unless a `reason` is chosen, that is its first near miss."""
        player = self.play.scores.player(key)
        evidence = player.line(line).evidence if player and line in player.points else ()
        missed = next((place for place, item in enumerate(evidence) if item.near_miss), 0)
        self.session.scroll_to(".close-up" if self.focus.line == (key, line) else "nav")
        self.session.view = ""
        self.set_focus(Focus(seat, line=(key, line), page=missed if reason is None else reason))

    def open_play(self, id: str | None = None, game: str | None = None, *, reopened: bool = False) -> None:
        """Without an `id`, an empty one. Nothing is stored until something is done to it."""
        session = self.session
        session.play, session.game, session.reopened = id or new_id(), game or session.game, reopened
        session.view = ""
        self.set_focus(Focus())

    def do(self, words: str, *actions: Action) -> None:
        """`words` are what Undo will say that it takes back."""
        self.change(self.log, lambda log: self.entered(log, words, *actions))

    def answer(self, words: str, *answers: Answer) -> None:
        """Saying the same again is no further entry."""
        if self.log.seat(answers[0].question.seat).answers[-len(answers) :] != answers:
            self.do(words, *answers)

    def agree_to_names(self) -> None:
        if agreed := self.play.agreeing_to_names():
            self.change(self.play, lambda play: play.after(*agreed, words="the names", by=self.session.phone))

    def entered(self, log: SomeLog, words: str, *actions: Action) -> SomeLog:
        return log.after(*actions, words=words, by=self.session.phone, tap=self.session.last_tap)

    def change(self, log: SomeLog, edit: Callable[[SomeLog], SomeLog], pictures: Iterable[Picture] = ()) -> Learned:
        """Apply `edit` to the log as it is on disk now, and say what that did to the decks."""
        after, learned = self.plays.change(log, edit, pictures, reopened=self.session.reopened)
        self._logs[after.id], self.revision = after, (after.id, activity.note_change(after.id))
        done = (action for entry in after.entries if entry.number >= log.clock for action in entry.actions)
        if isinstance(after, Play) and any(isinstance(action, Answer) for action in done):
            self.session.unlearned = after.id
        if learned.forgotten:
            self.session.notices.append(f"What that taught is gone from {deck_names(learned.forgotten)}.")
        if learned.kept:
            self.session.notices.append(
                "Its photo is no longer on the disk, so the deck keeps what it learned from it."
            )
        for refusal in learned.refusals:
            self.report(refusal)
        return learned

    def report(self, refusal: InputError) -> None:
        """A lesson that the deck contests becomes a question, and any other refusal a sentence."""
        if isinstance(refusal, ContradictionError):
            self.focus.confirming, self.focus.task_state = CONTEST, refusal
            self.session.scroll_to(".question")
        elif str(refusal) not in self.session.errors:
            self.session.errors.append(str(refusal))

    def use_deck(self, deck: Deck) -> None:
        """The one that knows the cards of a photo."""
        if deck.folder != self.shelf.current().folder:
            self.shelf.choose(deck)
            self.session.notices.append(f"These are the cards of '{deck.name}', so that deck is now in use.")

    def deck_for(self, sample: bool) -> Deck:
        """Samples show the bundled cards, not the user's."""
        return Deck(templates_folder()) if sample and not self.on_decks else self.shelf.current()

    def picture(self, seat: Seat) -> Picture | None:
        return self.plays.picture(self.log, seat)


def deck_names(decks: Iterable[Deck]) -> str:
    names = [f"'{deck.name}'" for deck in decks]
    return f"the {'decks' if names[1:] else 'deck'} {listed(names)}"
