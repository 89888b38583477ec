import json

from hypothesis import given
from hypothesis import strategies as st

from scorer import rules
from scorer.rules import Die, Flower, Garden, Kind, Plot, Side
from scorer.rules.flower import CARD_VALUES, COLOURS


def random_garden(rng):
    """Mostly plants and open sides, so that every line has something to count."""
    kinds = [*Kind, *[Kind.ROOT, Kind.FLOWER, Kind.FLOWER, Kind.FRUIT, Kind.WATER] * 2]
    cells = {(0, 0), *rng.sample([(row, col) for row in range(6) for col in range(6)], rng.randint(8, 36))}
    return Garden({cell: Plot(rng.choice(kinds), tuple(rng.choices(list(Side), (6, 1, 3), k=4))) for cell in cells})


gardens = st.randoms(use_true_random=True).map(random_garden)
switches = st.sets(st.sampled_from([switch.name for switch in rules.GARDEN_SWITCHES]))
dice = st.lists(st.builds(Die, st.sampled_from(COLOURS), st.integers(1, 6), st.sampled_from([*CARD_VALUES, None])))


def scored(garden, chosen):
    return rules.score_gardens([("ann", garden)], chosen).to_json()


@given(gardens, switches, st.integers(1, 3))
def test_turning_changes_nothing(garden, chosen, quarters):
    assert scored(garden.turned(quarters), chosen) == scored(garden, chosen)


@given(gardens, switches)
def test_mirroring_changes_nothing(garden, chosen):
    mirrored = {
        (row, -col): Plot(plot.kind, tuple(plot.sides[edge] for edge in (0, 3, 2, 1)))
        for (row, col), plot in garden.plots.items()
    }
    assert scored(Garden(mirrored), chosen) == scored(garden, chosen)


@given(gardens, switches, st.integers(), st.integers())
def test_shifting_changes_nothing(garden, chosen, down, right):
    shifted = {(row + down, col + right): plot for (row, col), plot in garden.plots.items()}
    assert scored(Garden(shifted), chosen) == scored(garden, chosen)


@given(gardens)
def test_each_house_rule_moves_its_line_one_way(garden):
    def points(line, *chosen):
        return scored(garden, chosen)["players"][0]["lines"][line]

    assert points("plants", "own-flower") <= points("plants")
    assert points("path") <= min(points("path", "path-network"), points("path", "path-diagonal"))


@given(gardens)
def test_a_garden_survives_json_and_text(garden):
    assert rules.garden_from_json(json.loads(json.dumps(rules.garden_to_json(garden)))) == garden
    assert rules.garden_from_text(rules.garden_to_text(garden)) == garden


@given(dice)
def test_the_order_of_dice_changes_nothing(dice):
    forwards, backwards = (rules.score_flower(Flower(tuple(order))) for order in (dice, reversed(dice)))
    assert forwards.to_json() == backwards.to_json()
