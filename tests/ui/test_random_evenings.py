"""Random evenings on two phones, with the promises of `test_promises.py` checked after every step."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from scorer.deck import Shelf
from scorer.history import History, to_json
from scorer.history.importing import import_json
from scorer.history.saved import from_record, summary_of
from scorer.play import Play
from scorer.play.actions import Switched
from scorer.ui.components import questions
from scorer.ui.games.garden import actions
from scorer.ui.screens import arrival, fix, players
from tests.phones import Phone
from tests.ui import evenings
from tests.ui.evenings import number_of, photo, taking

PHONES, PLACES = st.integers(0, 1), st.integers(0, 3)
with_gardens = precondition(lambda self: self.play.seats)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.home = Path(self.folder.name, "home")
        self.phones = [Phone(self.home), Phone(self.home)]
        self.gardens = self.takes = 0
        self.seen = set()  # each garden with each name that a person gave it, or saw beside it and went on
        self.corrections = {}  # the kind that someone set, by seat and cell

    def teardown(self):
        self.folder.cleanup()

    @property
    def play(self):
        return self.phones[0].play

    def seat(self, place):
        return self.play.seats[place % len(self.play.seats)]

    def new_photo(self, count):
        self.gardens += count
        return photo(*range(self.gardens - count, self.gardens))

    def go_on(self):
        named = (seat for seat in self.play.seats if str(seat.number) in self.play.table.names)
        self.seen |= {(number_of(seat), self.play.table.names[str(seat.number)]) for seat in named}

    def follow(self, who):
        """The other phone comes along to a new game."""
        if self.phones[1 - who].session.play != self.phones[who].session.play:
            self.phones[1 - who].context.open_play(self.phones[who].session.play)
            self.corrections = {}

    @initialize(count=st.integers(2, 4))
    def first_game(self, count):
        self.add(0, count, False)
        for place in range(count):
            self.name(0, place, "ABCD"[place])

    @rule(who=PHONES, count=st.integers(1, 4), rematch=st.booleans())
    def add(self, who, count, rematch):
        if rematch:
            self.go_on()
        self.phones[who].tap(*taking(self.phones[who], self.new_photo(count), rematch=rematch))
        self.follow(who)

    @with_gardens
    @rule(who=PHONES, place=PLACES, shows=st.sampled_from(["it", "the table backwards", 1, 2, 4]))
    def retake(self, who, place, shows):
        self.takes += 1
        same = {"it": [self.seat(place)], "the table backwards": self.play.seats[::-1]}.get(shows)
        file = photo(*map(number_of, same), take=self.takes) if same else self.new_photo(shows)
        self.phones[who].tap(*taking(self.phones[who], file, retake=self.seat(place)))

    @precondition(lambda self: self.play.table.waiting)
    @rule(who=PHONES, words=st.sampled_from(["A retake of", "The next game", "Leave it out", " in this game"]))
    def say_what_it_is(self, who, words):
        phone = self.phones[who]
        if words in (offer := arrival.arrival_view(phone.context)):
            phone.press(words)
            if words == "A retake of" and "dropping" in offer:
                self.forget_what_is_gone()
            self.follow(who)

    def forget_what_is_gone(self):
        ids = {seat.id for seat in self.play.seats}
        self.corrections = {key: kind for key, kind in self.corrections.items() if key[0] in ids}

    @with_gardens
    @rule(who=PHONES, place=PLACES, name=st.sampled_from("ABCDE"))
    def name(self, who, place, name):
        self.seen.add((number_of(self.seat(place)), name))
        self.phones[who].tap(players.choose(str(self.seat(place).number), name))

    @with_gardens
    @rule(who=PHONES, place=PLACES, col=st.integers(0, 2), kind=st.sampled_from(["gravel", "water"]))
    def correct(self, who, place, col, kind):
        self.phones[who].tap(actions.set_kind(self.seat(place).id, (0, col), kind))
        self.corrections[self.seat(place).id, (0, col)] = kind

    @rule(who=PHONES)
    def open_a_sheet_or_let_it_pass(self, who):
        phone = self.phones[who]
        if "All correct" in phone.screen:
            phone.press("All correct")
        else:
            phone.tap(questions.begin())
            assert phone.screen

    @with_gardens
    @rule(who=PHONES, place=PLACES)
    def remove(self, who, place):
        self.phones[who].tap(fix.remove_seat(self.seat(place).id))
        self.forget_what_is_gone()

    @precondition(lambda self: self.play.can_confirm)
    @rule(who=PHONES)
    def confirm_and_teach(self, who):
        self.go_on()
        self.phones[who].confirm()

    @rule(who=PHONES, again=st.booleans())
    def undo(self, who, again):
        phone, before = self.phones[who], self.play
        if before.to_undo(phone.session.phone):
            phone.undo()
            if again and self.play.to_redo(phone.session.phone):
                phone.redo()
            now = {
                (one.question.seat, one.question.piece): one.value for seat in self.play.seats for one in seat.answers
            }
            self.corrections = {key: kind for key, kind in self.corrections.items() if now.get(key) == kind}

    @with_gardens
    @rule(who=PHONES)
    def switch_a_rule_on_and_off(self, who):
        before = summary_of(self.play)
        for on in (True, False):
            self.phones[who].context.do("a rule", Switched("pools", on))
        assert summary_of(self.play) == before

    @rule()
    def restart(self):
        for phone in self.phones:
            phone.restart()

    @rule()
    def move_to_another_computer(self):
        history = History(self.home)
        data = to_json(history.recent(), history)
        for game in json.loads(data)["games"]:
            table = from_record(history.load(game["id"]), Play).table
            assert game["photos"].keys() == {seat.photo.digest for seat in (*table.seats, *table.waiting)}
        with tempfile.TemporaryDirectory() as folder:
            import_json(data, "a.json", other := History(Path(folder)))
            for game in history.recent():
                assert summary_of(from_record(other.load(game.id), Play)).scores == game.scores

    @invariant()
    def a_name_counts_only_for_a_garden_beside_which_someone_saw_it(self):
        for place, score in zip(self.play.places, summary_of(self.play).scores, strict=True):
            assert not score.named or (number_of(self.play.seat(place.seat)), score.player) in self.seen

    @invariant()
    def what_a_person_set_stands(self):
        for (seat, cell), kind in self.corrections.items():
            assert self.play.estimate(self.play.seat(seat)).position.plots[cell].kind == kind

    @invariant()
    def what_is_stored_is_what_was_shown_and_taught(self):
        if record := self.phones[0].history.load(self.play.id):
            assert record.summary == summary_of(self.play) or not self.play.begun
        held = {lesson.id for lesson in Shelf(self.home).current().lessons()}
        assert {seat.taught.lesson for seat in self.play.seats if seat.taught} <= held


@pytest.mark.parametrize("steps", [12, 30])
def test_random_evenings_keep_the_promises(monkeypatch, steps):
    evenings.install(monkeypatch)
    run_state_machine_as_test(Evening, settings=settings(max_examples=200 // steps, stateful_step_count=steps))
