"""Whether a photo is a retake, new players or the next game."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.games import DANDELIONS, STRAWBERRY_SUNSET
from scorer.play import Play, seating
from scorer.play.actions import Named
from scorer.play.seat import Seat
from scorer.rules import Die, Garden, garden_from_json
from tests.readings import flower_seat, garden_seat, photo

A, B, C, D = (garden_from_json(json.loads((samples_folder() / f"garden-{n}.json").read_text())) for n in (1, 2, 3, 4))
BLURRED = ("The photo is blurred.",)


def shot(name, *gardens, warnings=()):
    return [garden_seat(garden, warnings=warnings, photo=photo(name)) for garden in gardens]


def table(*shots):
    play = Play.of(STRAWBERRY_SUNSET, (), [seat for seats in shots for seat in seats])
    return play.after(*(Named(place.key, name) for place, name in zip(play.places, "ABCD", strict=False)))


def after(play, found, retake=None, **how):
    return play.after(seating.arrival(play, found, retake and play.table.seats[retake - 1], **how))


def seated(play):
    return [(place.player.name, play.seat(place.seat).photo.digest) for place in play.places]


def part(garden, share):
    return Garden(dict(sorted(garden.plots.items())[: round(share * len(garden.plots))]))


def test_a_retake_with_the_whole_table_brings_the_other_players():
    play = after(table(shot("half", A, B)), shot("all", C, B.turned(1), D, A), retake=1)
    assert seated(play) == [("A", "all"), ("B", "all"), ("Gardener 3", "all"), ("Gardener 4", "all")]
    assert [play.estimate(seat).position for seat in play.seats] == [A, B.turned(1), C, D]


def test_a_retake_of_a_blurred_table_replaces_every_garden_and_keeps_their_players():
    play = table(shot("blurred", *(part(one, 0.6) for one in (A, B, C, D)), warnings=BLURRED))
    play = after(play, shot("sharp", D, C, B, A), retake=2)
    assert seated(play) == [(name, "sharp") for name in "ABCD"]
    assert [play.estimate(seat).position for seat in play.seats] == [A, B, C, D]


def test_a_closer_photo_retakes_one_garden_of_a_table_and_a_neighbour_in_view_keeps_its_own():
    assert seated(after(table(shot("all", A, B)), shot("near", B), retake=2)) == [("A", "all"), ("B", "near")]
    play = table(shot("a", A), shot("b", B))
    assert seated(after(play, shot("near", A, B), retake=2)) == [("A", "a"), ("B", "near")]
    assert seated(after(play, shot("c", B, C))) == [("A", "a"), ("B", "b"), ("Gardener 3", "c")]


@pytest.mark.parametrize(
    ("before", "found", "how"),
    [
        ([shot("cut", part(A, 0.55))], shot("new", A), {}),
        ([shot("poor", B, warnings=BLURRED)], shot("new", A), {}),
        ([shot("first", A, B)], shot("new", C, D), {}),
        ([shot("a", A), shot("b", B)], shot("new", C), {}),
        ([shot("a", A)], shot("new", C), {"taken": datetime.now(UTC) - timedelta(hours=1)}),
        ([shot("half", A, B)], shot("new", C, D), {"retake": 1}),
    ],
)
def test_a_photo_that_could_be_several_things_waits_and_there_is_no_winner(before, found, how):
    play = after(start := table(*before), found, **how)
    assert (play.table.waiting, seated(play), play.unfinished) == (tuple(found), seated(start), "unread")
    assert seating.without_waiting(play).table == start.table
    assert len(play.after(*seating.settling(play, found)).places) == len(start.places) + len(found)
    retaken = play.after(*seating.settling(play, found, play.table.seats))
    assert len(retaken.places) == len(start.places)
    assert any(name[0] in "AB" and photo == "new" for name, photo in seated(retaken))
    assert retaken.undo().table == play.table


def test_nothing_is_asked_where_only_one_thing_fits():
    assert len(after(table(shot("a", A)), shot("b", B)).places) == 2
    assert len(after(table(shot("a", A), shot("b", B)), shot("c", C), follows=True).places) == 3
    assert seating.arrival(table(shot("three", A, B, C)), shot("next", part(D, 0.3), D.turned(2))) is None
    play = table(shot("a", A), shot("b", B))
    hour_later = play.played + timedelta(hours=1)
    assert seating.arrival(play.after(play.confirmation("deck")), shot("c", C), taken=hour_later) is None


def test_a_fifth_garden_and_the_same_file_are_refused():
    play = table(shot("all", A, B, C, part(D, 0.2)))
    with pytest.raises(InputError, match=r"d\.jpg was left out"):
        after(play, shot("d", D), follows=True)
    with pytest.raises(InputError, match="in this game already"):
        after(play, shot("all", A), retake=1)


def test_an_unread_photo_gives_way_unasked_only_while_it_can_be_nobody_elses():
    unread = [Seat(photo=photo("bare"), trouble="No garden.")]
    assert seated(after(table(unread), shot("a", A))) == [("Gardener 1", "a")]
    assert after(table(shot("a", A), unread), shot("b", B)).table.waiting


def test_another_flower_starts_the_next_game_unless_the_last_lacked_dice():
    other = flower_seat().reading
    other = replace(other, dice=tuple(replace(seen, die=Die("red", 1, 2)) for seen in other.dice))
    found = [Seat(reading=other, photo=photo("new"))]
    whole, short = (
        Play.of(DANDELIONS, (), [replace(flower_seat(without=gone), photo=photo("old"))]) for gone in ([], [0])
    )
    assert seating.arrival(whole, found) is None and after(short, found).table.waiting
