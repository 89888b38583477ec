"""A name belongs to its garden, what a person set stays, what was stored reads the same, and saved means saved."""

import json
import shutil

import pytest

from scorer.deck import Shelf
from scorer.games import DANDELIONS
from scorer.history import History, database, to_json
from scorer.history.plays import Plays
from scorer.history.store import FILE
from scorer.play import Answer, Play, Question, dice, lessons
from scorer.play.actions import Named, Noted, Switched
from scorer.rules import ADVANCED, Kind
from scorer.ui import page
from scorer.ui.components import photo_input, questions
from scorer.ui.components.controls import ask_name
from scorer.ui.games.garden import actions
from scorer.ui.markup import icon
from scorer.ui.screens import fix, pad, players, steps
from tests.readings import flower_seat
from tests.ui import evenings
from tests.ui.evenings import names, photo, taking


@pytest.fixture
def ann(phone, monkeypatch):
    evenings.install(monkeypatch)
    return phone()


def played(ann, people, *gardens):
    ann.tap(steps.new_game())
    ann.tap(*taking(ann, photo(*gardens)))
    for key, name in enumerate(people.split(), 1):
        ann.tap(players.choose(str(key), name))
    ann.agree()


def counted(ann):
    return [score.player for score in ann.history.load(ann.play.id).summary.scores if score.named]


class KillError(BaseException):
    pass


def killed_at(monkeypatch, owner, name, call):
    """That call of the function ends the program, as it were."""
    real, calls = getattr(owner, name), []

    def dying(*arguments, **options):
        calls.append(1)
        if len(calls) == call:
            raise KillError
        return real(*arguments, **options)

    monkeypatch.setattr(owner, name, dying)
    return pytest.raises(KillError)


def test_a_rematch_takes_the_names_of_its_own_game_and_they_count_only_once_someone_goes_on(ann, phone):
    played(ann, "Ann Bo", 1, 2)
    played(phone(), "Cy Di", 3, 4)
    ann.tap(*taking(ann, photo(5, 6), rematch=True))
    ann.agree()
    assert names(ann) == {5: "Ann?", 6: "Bo?"} and counted(ann) == [] and "The names are right" in ann.words
    assert "personal best" not in ann.words and "bgstatsapp" not in ann.screen
    second = ann.play.id
    ann.tap(*taking(ann, photo(7, 8), rematch=True))
    assert counted(phone(play=second)) == ["Ann", "Bo"] and counted(ann) == []
    ann.agree()
    ann.press("The names are right")
    assert counted(ann) == ["Ann", "Bo"]


def test_half_a_table_retaken_whole_is_guessed_afresh(ann):
    played(ann, "Ann Bo Cy Di", 1, 2, 3, 4)
    ann.tap(*taking(ann, photo(7, 8), rematch=True))
    ann.tap(*taking(ann, photo(5, 6, 7, 8), retake=ann.seat()))
    assert names(ann) == {5: "Ann?", 6: "Bo?", 7: "Cy?", 8: "Di?"}


@pytest.mark.parametrize("others", [(5, 6), (5, 6, 7, 8)])
def test_a_retake_with_another_table_is_asked_about_keeps_no_old_garden_and_moves_no_name_as_sure(ann, others):
    played(ann, "Ann Bo Cy Di", 1, 2, 3, 4)
    ann.tap(*taking(ann, photo(*others), retake=ann.seat()))
    assert list(names(ann)) == [1, 2, 3, 4]
    ann.press("A retake of this game")
    assert sorted(names(ann)) == list(others) and counted(ann) == []


def test_a_rematch_by_single_gardens_asks_for_each_player_in_turn(ann):
    played(ann, "Ann Ben Cy Di", 1, 2, 3, 4)
    ann.tap(*taking(ann, photo(5), rematch=True))
    for count, (number, name) in enumerate(zip((6, 7, 8), ("Ben", "Cy", "Di"), strict=True), 2):
        ann.agree()
        assert f"Now {name}'s garden, {count} of 4" in ann.words and not ann.play.winners
        ann.tap(*taking(ann, photo(number)))
    assert names(ann) == {5: "Ann?", 6: "Ben?", 7: "Cy?", 8: "Di?"} and "Now " not in ann.words


def test_a_rematch_on_the_pad_keeps_the_column_of_a_guest_without_a_name(ann):
    ann.pad_game(Ann=1, Bo=2, Cy=3, Di=4)
    ann.tap(players.choose("3", ""))
    ann.tap(steps.pad_rematch(ann.play.id))
    assert list(ann.totals) == ["Ann", "Bo", "Player 3", "Di"]


def test_a_name_typed_ahead_of_the_panel_goes_to_the_next_player(ann):
    played(ann, "", 1, 2)
    ann.tap(ask_name("1"))
    for name in ("Ann", "Bo", "one too many"):
        ann.tap(players.name_next("1"), name)
    assert names(ann) == {1: "Ann", 2: "Bo"}


def test_renaming_a_colour_keeps_the_start_player():
    play = Play.of(DANDELIONS, (), [flower_seat()]).after(Named("green", "Ann"), Noted("starter", "green"))
    answer = Answer(Question(play.seats[0].id, "green", "name"), "blue")
    play = play.after(*dice.renaming(play, answer), answer)
    assert play.table.names[play.starter] == "Ann"


@pytest.mark.parametrize("mender_first", [False, True])
def test_a_mend_outranks_all_right_from_another_phone(ann, phone, mender_first):
    ann.tap(*taking(ann, photo(1)))
    bo = phone()
    for one in (ann, bo):
        one.tap(questions.begin())
        assert one.screen
    bo.press("<b>Statue</b>")
    for one, words in [(ann, "All correct"), (bo, "Done")][:: -1 if mender_first else 1]:
        one.press(words)
    assert [ann.position().plots[0, col].kind for col in (0, 1)] == [Kind.WATER, Kind.STATUE]


@pytest.mark.parametrize("by_retake", [False, True])
def test_a_photo_that_would_drop_corrections_asks_first(ann, by_retake):
    ann.tap(*taking(ann, photo(1)))
    ann.tap(actions.set_kind(ann.id(), (0, 0), "gravel"))
    ann.tap(*taking(ann, photo(1, take=2), retake=ann.seat() if by_retake else None))
    assert ann.seat().corrections == 1 and "Another player" not in ann.words
    ann.press("dropping 1 correction")
    assert ann.seat().corrections == 0 and "take-2" in ann.seat().photo.name


def test_add_plot_changes_no_plot_that_is_there(ann):
    ann.tap(*taking(ann, photo(1)))
    ann.tap(actions.add_plot(ann.id(), 0), {"row": "0", "col": "0", "kind": "root"})
    assert ann.position().plots[0, 0].kind == Kind.STATUE and "has a plot already" in ann.session.errors[0]


def test_undo_on_a_sheet_takes_back_the_last_tap_and_never_the_photo(ann):
    def undo_button():
        return ann.screen.split('aria-label="Question"')[1].split('aria-label="Undo"')[1].split(">")[0]

    ann.tap(*taking(ann, photo(1)))
    ann.tap(questions.begin())
    assert "disabled" in undo_button()
    for _ in range(2):
        ann.press("<b>Statue</b>")
    ann.press(icon("undo"))
    assert ann.screen.count('class="mended"') == 1 and "the last tap" in undo_button()


def test_a_deleted_default_deck_leaves_the_list(scorer_home):
    shelf = Shelf(scorer_home)
    shelf.create("Ours")
    shelf.delete("My cards")
    assert shelf.names() == ["Ours"] and shelf.delete("Ours") == "My cards"


@pytest.mark.parametrize("version", ["2-half-answered", "3"])
def test_advanced_on_and_off_leaves_an_old_game_as_it_was(scorer_home, fixtures, phone, version):
    shutil.copytree(fixtures / f"history-format-{version}", scorer_home, dirs_exist_ok=True)
    for id in ("bbbbbbbbbbbb", "cccccccccccc"):
        ann = phone(play=id)
        before, rules = ann.history.load(id).summary, ann.play.rules
        ann.context.do("on", *(Switched(rule, rule not in rules) for rule in ADVANCED))
        ann.context.do("off", *(Switched(rule, rule in rules) for rule in ADVANCED))
        assert ann.history.load(id).summary == before


def test_a_confirmed_pad_loses_its_crown_while_the_advanced_fields_are_blank(ann):
    ann.pad_game(Ann=5, Bo=3)
    ann.confirm()
    ann.context.do("on", *(Switched(rule, True) for rule in ADVANCED))
    assert (ann.play.winners, ann.play.unfinished) == ((), "incomplete")
    ann.undo()
    assert ann.play.winners == ("Ann",) and ann.play.confirmed


@pytest.mark.parametrize("photo_gone", [False, True])
def test_undo_and_redo_leave_an_old_games_lesson_in_its_own_deck(scorer_home, fixtures, phone, photo_gone):
    shutil.copytree(fixtures / "history-format-2-half-answered", scorer_home, dirs_exist_ok=True)
    own, other = Shelf(scorer_home).current(), Shelf(scorer_home).start("Other")
    if photo_gone:
        shutil.rmtree(scorer_home / "photos/cccccccccccc")
    ann = phone(play="cccccccccccc")
    ann.undo()
    ann.redo()
    assert (len(own.lessons()), other.lessons(), ann.session.errors) == (1, [], [])


@pytest.mark.parametrize("rematch", [False, True])
def test_photos_chosen_together_all_arrive_once_after_a_kill(ann, monkeypatch, rematch):
    if rematch:
        played(ann, "Ann Bo", 1, 2)
    address, files = ann.session.play, [photo(number) for number in (5, 6, 7, 8)]
    tap, ids = taking(ann, *files, rematch=rematch)
    with killed_at(monkeypatch, photo_input, "read_seats", 2):
        ann.send(7, tap, ids)
    ann.session.play = address
    ann.restart()
    ann.send(7, tap, taking(ann, *files)[1])
    assert (list(names(ann)), ann.session.errors, len(ann.history.recent())) == ([5, 6, 7, 8], [], 1 + rematch)


def test_a_rematch_on_the_pad_that_comes_again_after_a_kill_is_one_game(ann):
    ann.pad_game(Ann=5, Bo=3)
    first = ann.play.id
    for _ in range(2):
        ann.session.play = first
        ann.restart()
        ann.send(7, steps.pad_rematch(first))
    ann.tap(pad.enter("1", "#path"), "2")
    assert len(ann.history.recent()) == 2


def test_a_kill_just_after_confirming_is_made_up_for_at_the_next_start(ann, monkeypatch, scorer_home):
    played(ann, "Ann Bo", 1, 2)
    with killed_at(monkeypatch, lessons, "keep_in_step", 1):
        ann.confirm()
    assert ann.play.confirmed and Shelf(scorer_home).current().lessons() == []
    Plays(History(scorer_home), Shelf(scorer_home)).finish_teaching()
    assert len(Shelf(scorer_home).current().lessons()) == 2


def test_a_game_that_a_full_disk_refused_is_not_called_saved_and_is_saved_on_stopping(ann, monkeypatch, scorer_home):
    def full(*_):
        raise database.UnavailableError("The disk is full.")

    ann.history = page._history(scorer_home)
    with monkeypatch.context() as disk:
        disk.setattr(database.Database, "write", full)
        ann.pad_game(Ann=5, Bo=3)
        assert "This game is not saved yet" in ann.words
    page.at_stop()
    assert [score.total for score in History(scorer_home).recent()[0].scores] == [5, 3]


def test_each_finished_game_is_in_the_backup(ann, scorer_home):
    played(ann, "Ann Bo", 1, 2)
    played(ann, "Ann Bo", 3, 4)
    (scorer_home / FILE).unlink()
    assert [game.counts for game in History(scorer_home).recent()] == [True, True]


def test_a_removed_photo_and_its_name_stay_out_of_the_export(ann):
    ann.tap(*taking(ann, photo(1), photo(2), photo(3)))
    removed = ann.seat(2).photo
    ann.tap(fix.remove_seat(ann.id(2)))
    data = to_json(ann.history.recent(), ann.history).decode()
    assert removed.name not in data and removed.digest not in data and len(json.loads(data)["games"][0]["photos"]) == 2
