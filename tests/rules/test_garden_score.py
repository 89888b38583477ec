from dataclasses import replace

import pytest

from scorer.rules import ADVANCED, Garden, garden_from_text, score_gardens
from tests.sentences import refused


def garden(text):
    return garden_from_text(text.replace("/", "\n"))


def sheet(text, rules=""):
    return score_gardens([("ann", garden(text))], rules.split())


def line(text, name, rules=""):
    return sheet(text, rules).players[0].line(name)


@pytest.mark.parametrize(
    ("text", "shared", "own"),
    [
        ("root flower fruit", 5, 5),
        ("root flower flower flower fruit", 5, 5),
        ("root fruit", 0, 0),
        ("flower fruit", 0, 0),
        ("root flower fruit fruit", 5, 5),
        ("root flower fruit flower fruit", 5, 5),
        ("fruit flower root flower fruit", 10, 10),
        ("root flower fruit flower root", 5, 5),
        ("root flower fruit / . fruit", 10, 5),
        ("root flower flower / . fruit fruit", 10, 10),
        # The upper fruit must leave the flower nearer the root to the other fruit.
        ("flower fruit . / flower flower fruit / other root", 10, 10),
        ("root|r flower fruit", 0, 0),
        ("root flower fruit|l", 0, 0),
        ("root flower=r fruit", 0, 0),
        ("root=tb flower|tb fruit=r", 5, 5),
        ("root other / other flower fruit", 0, 0),
    ],
)
def test_plants(text, shared, own):
    assert line(text, "plants").points == shared
    assert line(text, "plants", "own-flower").points == own


@pytest.mark.parametrize(
    ("text", "name", "rules", "points"),
    [
        ("water water|trbl birdbath", "water", "", 6),
        ("gravel statue gravel", "gravel", "sculpture", -4),
        ("gravel statue=l gravel|l", "sculpture", "sculpture", 6),
        ("statue gravel statue", "sculpture", "sculpture", 3),
        ("statue gravel statue", "sculpture", "sculpture statues-score", 5),
        ("statue other / other gravel", "sculpture", "sculpture", 0),
        ("beehive other", "wildlife", "wildlife", 0),
        ("beehive birdbath", "wildlife", "wildlife", 3),
        ("beehive other beehive birdbath", "wildlife", "wildlife", 6),
        ("beehive beehive birdbath birdbath", "wildlife", "wildlife", 9),
        ("beehive beehive beehive beehive beehive", "wildlife", "wildlife", 9),
        ("water water water", "pools", "pools", 6),
        ("water water|r water", "pools", "pools", 4),
        ("water water=l", "pools", "pools", 0),
        ("water birdbath / other water", "pools", "pools", 0),
    ],
)
def test_other_lines(text, name, rules, points):
    assert line(text, name, rules).points == points


@pytest.mark.parametrize(
    ("rules", "added"),
    [
        ("", []),
        ("pools", ["pools"]),
        ("statues-score", []),
        (" ".join(sorted(ADVANCED)), ["sculpture", "wildlife", "pools"]),
    ],
)
def test_lines_not_in_play_are_left_out(rules, added):
    assert list(sheet("statue", rules).players[0].points) == ["plants", "water", "path", "gravel", *added]


def test_a_plant_is_given_from_root_to_fruit():
    (plant,) = line("fruit flower / other flower / other root", "plants").evidence
    assert plant.cells == ((2, 1), (1, 1), (0, 1), (0, 0))


@pytest.mark.parametrize(
    ("text", "name", "why"),
    [
        ("other flower fruit", "plants", "reaches no root"),
        ("root flower|r fruit", "plants", "do not join"),
        ("root fruit", "plants", "no flower between"),
        ("other fruit", "plants", "no flower beside"),
        ("root flower fruit / . fruit", "plants", "no flower of its own"),
        ("statue other", "sculpture", "no gravel"),
        ("beehive", "wildlife", "it takes two"),
        ("water|r water", "pools", "do not join"),
    ],
)
def test_a_near_miss_says_why(text, name, why):
    miss = line(text, name, "own-flower sculpture wildlife pools").evidence[-1]
    assert miss.near_miss and miss.points == 0 and miss.cells and why in miss.text


def test_a_tie_is_shared():
    texts = {"ann": "gravel", "bob": "water", "cy": "water other"}
    game = score_gardens([(name, garden(text)) for name, text in texts.items()])
    assert game.winners == ("bob", "cy")
    assert [(place, player.name) for place, player in game.ranking] == [(1, "bob"), (1, "cy"), (3, "ann")]


def test_players_of_one_name_are_told_apart():
    game = score_gardens([(name, garden("water")) for name in ("ann", "ann", "ann (2)")])
    assert game.winners == ("ann", "ann (3)", "ann (2)")


def test_an_override_replaces_its_line_and_is_marked():
    game = score_gardens([("ann", replace(garden("water gravel"), overrides={"water": 0, "pools": 4}))])
    (ann,) = game.to_json()["players"]
    assert (ann["lines"]["water"], ann["total"], ann["overridden"]) == (0, -2, ["water"])
    assert game.players[0].line("water").counted == 3
    assert game.warnings == ("ann: Your own count for 'pools' is left out, because no such line is in play.",)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("water . / . other", "2 separate pieces"),
        ("water" + " beehive" * 5, "5 bird baths and beehives"),
        ("water" + " other" * 40, "41 plots"),
    ],
)
def test_an_impossible_garden_is_scored_with_a_warning(text, warning):
    (given,) = sheet(text).warnings
    assert given.startswith("ann: ") and warning in given
    assert sheet(text).players[0].total == 3


def test_a_garden_with_a_hole_is_a_real_one():
    assert sheet("root root root / root . root / root root root").warnings == ()


def test_five_gardeners_and_empty_gardens_are_warned_of():
    warnings = score_gardens([(name, Garden({})) for name in "abcde"]).warnings
    assert "5 gardens" in warnings[0] and warnings[1] == "a: The garden has no plots."


def test_a_misspelt_rule_is_refused():
    with refused("'pool'", "pools"):
        sheet("water", "pool")
