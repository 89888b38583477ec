from dataclasses import replace

import pytest

from scorer.rules import Die, Flower, Majority, flower_to_text, score_flower


def flower(card, **pips):
    return Flower(tuple(Die(colour, int(value), card) for colour, values in pips.items() for value in values))


def points(position, line, *rules):
    return {player.name: player.points[line] for player in score_flower(position, rules).players}


def test_sprout_and_seed_add_up_over_the_cards():
    position = Flower(flower(8, green="16", yellow="6").dice + flower(3, green="2", yellow="55").dice)
    assert points(position, "sprout") == {"yellow": 8 + 6, "green": 16 + 3}
    assert points(position, "seed") == {"yellow": 10, "green": 7}
    assert score_flower(position).winners == ("green",)


@pytest.mark.parametrize(
    ("yellow", "orange", "green", "each", "split", "majority"),
    [
        ("111", "66", "6", (3, 0, 0), (3, 0, 0), Majority.MOST_DICE),
        ("66", "1", "1", (12, 0, 0), (12, 0, 0), Majority.MOST_DICE),
        ("46", "23", "1", (0, 5, 0), (0, 5, 0), Majority.LOWEST_PIPS),
        ("16", "34", "55", (7, 7, 0), (3, 3, 0), Majority.SHARED),
        ("5", "5", "5", (5, 5, 5), (1, 1, 1), Majority.SHARED),
    ],
)
def test_seed(yellow, orange, green, each, split, majority):
    position = flower(5, yellow=yellow, orange=orange, green=green)
    assert tuple(points(position, "seed").values()) == each
    assert tuple(points(position, "seed", "split-ties").values()) == split
    for player in score_flower(position).players:
        (seed,) = player.line("seed").evidence
        assert (seed.card, seed.majority, seed.near_miss) == (5, majority, seed.points == 0)
        assert seed.dice == tuple(index for index, die in enumerate(position.dice) if die.colour == player.name)


def test_a_tie_break_is_explained():
    yellow, _ = score_flower(flower(2, yellow="46", green="23")).players
    assert yellow.line("seed").evidence[0].text == (
        "On card 2, yellow and green tie with 2 dice each, and green wins with the lowest total, 5 pips; "
        "yellow has 10 pips there."
    )


def test_a_finished_game_has_no_warning_and_a_tie_is_shared():
    sheet = score_flower(flower(1, yellow="3" * 11, green="3" * 11))
    assert (sheet.winners, sheet.warnings) == (("yellow", "green"), ())


@pytest.mark.parametrize(
    ("counts", "warning"),
    [
        ({"yellow": 11, "green": 10}, "10 green dice"),
        ({"yellow": 11}, "1 colour (11 yellow)"),
        ({"yellow": 11, "green": 11, "orange": 11, "blue": 11}, "4 colours"),
        ({}, "no dice"),
    ],
)
def test_an_unfinished_game_is_scored_with_a_warning(counts, warning):
    position = flower(2, **{colour: "1" * count for colour, count in counts.items()})
    (given,) = score_flower(position).warnings
    assert warning in given
    assert points(position, "sprout") == {colour: 2 * count for colour, count in counts.items()}


def test_a_die_on_no_card_scores_nothing():
    sheet = score_flower(flower(None, green="6"))
    assert sheet.players[0].total == 0 and "1 green die is on no card and cannot score." in sheet.warnings


def test_an_override_changes_one_player_only():
    position = replace(flower(8, yellow="1", green="2"), overrides={"green": {"seed": 9}})
    assert points(position, "seed") == {"yellow": 1, "green": 9}


def test_a_flower_as_text():
    position = Flower(flower(8, green="4", yellow="26").dice + flower(None, green="1").dice)
    assert flower_to_text(position) == "card 8: yellow 6 2, green 4\nno card: green 1"
