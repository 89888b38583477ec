"""Players as people, retakes, and a result that is never false."""

import json
from dataclasses import replace
from datetime import datetime
from urllib.parse import unquote

import numpy as np
import pytest

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.history import play_link
from scorer.history.standings import standings as ranking
from scorer.play.verdict import headline
from scorer.ui.components import controls
from scorer.ui.components.photo_input import by_hand
from scorer.ui.games.garden import actions as plots
from scorer.ui.screens import big_screen, fix, listing, pad, players, rules, share, standings, steps, why
from scorer.ui.screens.headline import personal_bests
from scorer.vision.photo.decode import Photo, open_photo

BARE_TABLE = Photo(np.full((600, 800, 3), 180, np.uint8), name="table.jpg", digest="bare")
SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"


def sample(name):
    return open_photo(samples_folder() / name)


def record(ann):
    return {one.player: (one.games, one.wins) for one in ranking(ann.history.recent())}


def test_a_garden_that_comes_alone_has_no_name_and_the_last_games_as_chips(phone):
    ann = phone()
    ann.pad_game(Ann=9, Bo=3)
    ann.tap(steps.new_game())
    ann.tap(by_hand())
    assert list(ann.totals) == ["Gardener 1"]
    ann.tap(controls.ask_name("1"))
    assert players.naming_dock(ann.context).count('class="name"') == 2


def test_a_name_in_use_swaps_and_case_and_spaces_make_no_second_person(phone):
    ann = phone()
    ann.pad_game(MaryAnn=9, Bo=3)
    ann.pad_game(**{"Bo": 9, " mary  ann ": 3})
    ann.tap(players.choose("1", "MaryAnn"))
    assert ann.totals == {"MaryAnn": 9, "Bo": 3}
    assert record(ann) == {"MaryAnn": (2, 2), "Bo": (2, 0)}


def test_names_keep_their_flags_and_joiners_and_the_unnamed_are_nobody(phone):
    ann = phone()
    ann.pad_game(**{f"Ann {SCOTLAND}{FAMILY}": 3, " ": 9})
    assert record(ann) == {f"Ann {SCOTLAND}{FAMILY}": (1, 0)}


def test_removing_a_garden_shifts_no_name(phone):
    ann = phone()
    for seat, name in enumerate(["Ann", "Bo", "Cy"], 1):
        ann.tap(by_hand())
        ann.tap(players.choose(str(seat), name))
    ann.tap(fix.remove_seat(ann.id(2)))
    ann.tap(by_hand())
    assert list(ann.totals) == ["Ann", "Gardener 2", "Cy"]


def test_players_are_merged_unless_they_played_each_other(phone):
    ann = phone()
    ann.pad_game(Sam=9, Bo=3)
    first = ann.session.play
    ann.pad_game(Samuel=9, Bo=3)
    ann.tap(standings.rename(), {"player": "Sam", "name": "samuel"})
    assert len(record(ann)) == 3 and "Yes, merge" in standings.renaming_view(ann.context)
    ann.tap(standings.merge("Sam", "Samuel"))
    assert list(phone(play=first).totals) == ["Samuel", "Bo"]
    ann.tap(standings.merge("Bo", "Samuel"))
    assert "played each other" in ann.session.errors[0]
    assert record(ann) == {"Samuel": (2, 2), "Bo": (2, 0)}


def test_tonight_head_to_head_and_a_personal_best(phone):
    ann = phone()
    ann.pad_game(Ann=9, Bo=3)
    ann.tap(share.set_played(), "2020-05-01T20:00")
    ann.pad_game(Ann=8, Bo=12)
    ann.pad_game(Ann=1, Bo=13)
    assert personal_bests(ann.context) == ["Bo has a new personal best: 13, up from 12."]
    assert "Tonight Player Games Wins Points Bo 2 2 25 Ann 2 0 9" in ann.words
    assert "Bo v Ann 3 2\N{EN DASH}1" in phone(screen="history").words


@pytest.mark.parametrize(("mean", "shown"), [(12.25, "12.3"), (247 / 20, "12.4"), (7, "7.0")])
def test_means_round_half_up(mean, shown):
    assert standings.one_decimal(mean) == shown


def test_empty_and_abandoned_games_are_marked_and_not_counted(phone):
    ann = phone()
    ann.tap(by_hand())
    ann.tap(plots.set_kind(ann.id(), (0, 0), "water"))
    ann.tap(players.choose("1", "Ann"))
    assert "a player is missing" in listing.game_button(ann.context, ann.history.recent()[0])
    ann.tap(by_hand())
    assert "nothing to score" in listing.game_button(ann.context, ann.history.recent()[0])
    assert (record(ann), headline(ann.play)) == ({}, "Ann leads so far with 3")


def test_only_games_in_progress_can_be_carried_on(phone):
    ann = phone()
    ann.pad_game(Ann=9, Bo=3)
    ann.tap(steps.new_game())
    assert "Carry on with" not in ann.words
    ann.tap(pad.start())
    ann.tap(share.set_played(), "2020-05-01T20:00")
    ann.tap(steps.new_game())
    assert "Carry on with" in ann.words and ann.screen.count('class="entry"') == 1


def test_there_is_no_winner_while_a_photo_is_unread_and_its_retake_brings_one(phone):
    ann = phone()
    ann.add(sample("garden-1.jpg"))
    ann.add(BARE_TABLE)
    ann.add(sample("garden-3.jpg"), follows=True)
    assert headline(ann.play) == "A photo could not be read"
    assert "Share" not in ann.words
    ann.confirm()
    assert "is unread" in ann.session.errors[0] and not ann.play.confirmed
    ann.add(sample("garden-2.jpg"), retake=ann.seat(2))
    assert len(ann.totals) == len(ann.context.log.table.seats) == 3 and ann.play.unfinished != "unread"


def test_a_second_photo_of_a_garden_keeps_its_player_and_their_own_count(phone):
    ann, photo = phone(), sample("garden-1.jpg")
    ann.add(photo)
    ann.tap(players.choose("1", "Ann"))
    ann.tap(why.override("1", "path", 40))
    totals = ann.totals
    with pytest.raises(InputError, match="is in this game already"):
        ann.add(photo)
    with pytest.raises(InputError, match="The earlier photo stays"):
        ann.add(BARE_TABLE, retake=ann.seat(1))
    ann.add(replace(photo, pixels=np.rot90(photo.pixels).copy(), digest="turned"))
    assert (ann.totals, ann.seat(1).photo.digest) == (totals, "turned")
    assert ann.history.recent()[0].scores[0].own == ("path",)


def test_a_retaken_flower_is_still_one_game_and_a_repeated_photo_is_noticed(phone):
    ann, photo = phone(game="dandelions"), sample("dandelions-1.jpg")
    ann.add(sample("dandelions-2.jpg"))
    ann.add(photo, retake=ann.seat())
    assert len(ann.history.recent()) == 1
    ann.tap(steps.new_game())
    ann.add(photo)
    assert "is also in the game of" in ann.session.errors[0]


def test_the_log_has_the_date_the_place_and_the_note(phone):
    ann = phone()
    ann.pad_game(Ann=9, Bo=9)
    for tap, typed in (
        (share.set_played, "2026-01-02T20:30"),
        (share.set_place, "Bo's & Co"),
        (share.set_note, "Rain"),
    ):
        ann.tap(tap(), typed)
    ann.tap(share.set_played(), "0001-01-01T00:00")
    assert len(ann.session.errors) == 1
    sent = json.loads(unquote(play_link(ann.history.recent()[0]).partition("=")[2]))
    assert (sent["location"], sent["comments"].split("\n")[0]) == ("Bo's & Co", "Rain")
    assert datetime.fromisoformat(sent["playDate"] + "Z") == datetime(2026, 1, 2, 20, 30).astimezone()
    assert pad.pad_view(ann.context).count('<td class="won">9</td>') == 2


def test_a_house_rule_shows_on_the_line_that_it_would_change(phone):
    ann = phone()
    ann.tap(by_hand())
    for cell, kind in (((0, 0), "root"), ((0, 1), "flower"), ((0, 2), "fruit"), ((1, 1), "fruit")):
        ann.tap(plots.set_kind(ann.id(), cell, kind))
    for line, shown in (("plants", True), ("water", False)):
        ann.tap(controls.show_line(ann.id(), "1", line))
        assert ("5 with it, 10 without" in ann.words) == shown


def test_the_big_screen_follows_the_phones_and_names_the_winner_last(phone):
    ann, laptop = phone(), phone(play="ffffffffffff", screen="show")
    ann.pad_game(Ann=9, Bo=3)
    big_screen.turn_to_latest(laptop.context)
    shown = []
    for step in range(6):
        laptop.tap(big_screen.reveal(step))
        shown.append(big_screen.big_screen(laptop.context, None))
    assert ["<b>9</b>" in one for one in shown] == [False, False, False, True, True, True]
    assert ["Ann</bdi> wins" in one for one in shown] == [False] * 5 + [True]


def test_renaming_a_player_leaves_the_big_screen_on_the_latest_game(phone):
    ann, laptop = phone(), phone(play="ffffffffffff", screen="show")
    ann.pad_game(Sam=9, Bo=3)
    ann.pad_game(Cy=9, Bo=3)
    ann.tap(standings.merge("Sam", "Samuel"))
    assert "Cy" in laptop.words and "Samuel" not in laptop.words


def test_no_game_takes_the_id_of_one_that_was_deleted(phone):
    ann, bo = phone(), phone()
    ann.tap(by_hand())
    ann.tap(listing.delete(deleted := ann.session.play))
    for one in (ann, bo):
        one.tap(by_hand())
    assert len({deleted, *(game.id for game in ann.history.recent())}) == 3


def test_the_next_game_has_the_rules_that_the_last_ended_on(phone):
    ann = phone()
    ann.pad_game(Ann=9, Bo=3)
    old = ann.session.play
    ann.pad_game(Ann=9, Bo=3)
    for rule in ("pools", "wildlife"):
        ann.tap(rules.flip([rule], True))
    ann.undo()
    ann.session.screen = "history"
    ann.tap(listing.reopen(old, "strawberry-sunset"))
    ann.tap(rules.flip(["sculpture"], True))
    ann.tap(steps.new_game())
    assert ann.play.rules == {"pools"}
