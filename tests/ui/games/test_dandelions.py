from scorer.questions.dandelions.answers import Corrected
from scorer.rules import Die
from scorer.ui.games.dandelions.faces import initial, paint, palette, short_colour
from scorer.ui.games.dandelions.tags import tag_places
from scorer.vision.dandelions.result import SeenDie


def flower(*colours):
    return Corrected({n: SeenDie(Die(colour, 1, 1), (10.0 * n, 5.0), 8.0) for n, colour in enumerate(colours)})


def test_a_new_die_takes_the_colour_that_is_short():
    assert short_colour(flower(*["yellow"] * 11, *["green"] * 10)) == "green"


def test_every_colour_has_letters_of_its_own_and_a_paint():
    colours = ["green", "grey", "gold", "orange"]
    assert [initial(colour, colours) for colour in ("gold", "orange")] == ["Go", "O"]
    assert initial("green", colours) != initial("grey", colours)
    assert paint("x);background:url(y") == paint("silver")


def test_the_colour_buttons_keep_their_places():
    assert palette(flower("green")) == palette(flower("green", "orange"))


def test_no_tag_lies_on_a_die_in_a_column_of_them():
    dice = {n: SeenDie(Die("green", 1, 1), (0.0, 22.0 * n), 20.0) for n in range(4)}
    for x, y in tag_places(dice, (16, 11)).values():
        assert all(abs(x - seen.at[0]) >= 18 or abs(y - seen.at[1]) >= 15.5 for seen in dice.values())
