import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.bundled import samples_folder
from scorer.errors import InputError
from scorer.rules import Garden, Kind, Plot, Side, garden_from_json, garden_from_text, garden_to_json, garden_to_text
from scorer.ui.games.garden import draft as edits
from scorer.ui.games.garden.corners import CornerPlacement, clockwise
from scorer.ui.games.garden.draft import GardenDraft
from scorer.ui.games.garden.facts import from_facts, to_facts
from scorer.ui.games.garden.readings import draft_of, first_draft, reading_of, shown_grid, starting_from
from scorer.ui.games.garden.retakes import same_garden
from scorer.ui.games.garden.window import MAX_SPAN, Window
from scorer.ui.state.table import Seat
from scorer.vision.garden.grid import Grid
from scorer.vision.garden.result import GardenReading

GRID = Grid(np.array([[90.0, 12, 200], [-9, 120, 150], [0.01, 0.02, 1]]))
plots = st.builds(Plot, st.sampled_from(Kind), st.tuples(*[st.sampled_from(Side)] * 4))
gardens = st.builds(Garden, st.dictionaries(st.tuples(st.integers(-3, 3), st.integers(-3, 3)), plots, min_size=1))


def draft(text, **more):
    garden = garden_from_text(text)
    return GardenDraft(garden, Window.around(garden.plots), **more)


def seat(number, text, **more):
    reading = GardenReading(garden_from_text(text), GRID, **more)
    return starting_from(Seat(number, readings=(reading.to_json(),)), 0)


def test_a_new_kind_keeps_the_sides_and_decides_only_the_kind():
    changed = edits.with_kind(draft("root=t flower", reading=0), (0, 0), Kind.WATER)
    assert garden_to_text(changed.garden) == "water=t  flower"
    assert [(one.about, one.value) for one in changed.decisions] == [("kind", "water")]
    assert from_facts(to_facts(changed)) == changed == edits.with_kind(changed, (0, 0), Kind.WATER)


def test_another_photo_of_a_garden_is_told_from_another_garden():
    one, other = (garden_from_json(json.loads((samples_folder() / f"garden-{n}.json").read_text())) for n in (1, 2))
    glared = Garden(dict(list(one.turned(1).plots.items())[3:]))
    assert same_garden(one, glared) and not same_garden(one, other)


def test_a_plot_beyond_the_window_widens_it():
    assert edits.with_kind(draft("root"), (-1, 2), Kind.FRUIT).window == Window(-1, 0, 2, 3)


def test_a_side_of_an_empty_cell_adds_no_plot():
    assert edits.with_side(draft("root . fruit"), (0, 1), 0, Side.PATH) == draft("root . fruit")


@pytest.mark.parametrize(
    ("edge", "window"), list(enumerate([(-1, 0, 2, 1), (0, 0, 1, 2), (0, 0, 2, 1), (0, -1, 1, 2)]))
)
def test_the_grid_grows_in_every_direction(edge, window):
    assert edits.grown(draft("root"), edge).window == Window(*window)


def test_the_grid_stops_at_its_limit():
    with pytest.raises(InputError, match=f"stops at {MAX_SPAN}"):
        edits.grown(draft("root " * MAX_SPAN), 1)


def test_joining_side_by_side_leaves_paths_and_rims():
    joined = edits.side_by_side(draft("root=t|r flower|l water|l"))
    assert garden_to_text(joined.garden) == "root=t  flower  water|l"


@given(gardens)
def test_a_draft_survives_json_and_four_turns(garden):
    first = turning = GardenDraft(garden, Window.around(garden.plots), frozenset(list(garden.plots)[:2]), 0)
    for _ in range(4):
        turning = GardenDraft.from_json(json.loads(json.dumps(edits.turned(turning).to_json())))
        assert turning.window == Window.around(turning.garden.plots)
        assert turning.unsure <= turning.garden.plots.keys()
    assert turning == first == from_facts(to_facts(first))


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_plot_still_shows_its_own_part_of_the_photo(quarters):
    held = seat(1, "root flower\nwater .")
    turning = draft_of(held)
    for _ in range(quarters):
        turning = edits.turned(turning)
    quad = shown_grid(reading_of(held, turning), quarters).quads([turning.view.shown((0, 1))])[0]
    assert np.roll(quad, -quarters, axis=0) == pytest.approx(GRID.quads([(0, 1)])[0], abs=0.05)


def test_a_garden_too_wide_for_a_phone_is_stood_on_end():
    windows = [first_draft(GardenReading(garden_from_text("root " * n), GRID), 0).view.window for n in (8, 9)]
    assert [(window.rows, window.cols) for window in windows] == [(1, 8), (9, 1)]


def test_a_draft_of_format_1_is_turned_back_and_still_shown_as_it_was():
    first = draft("root=t flower", unsure=frozenset({(0, 1)}), reading=0, turn=1)
    turned = {"position": garden_to_json(first.garden.turned(1)), "window": [0, 0, 2, 1], "unsure": [[1, 0]]}
    assert GardenDraft.from_json(turned | {"reading": 0, "turn": 1}) == first


@given(st.permutations([(10, 20), (300, 5), (320, 200), (0, 220)]))
def test_corners_may_be_tapped_in_any_order(corners):
    assert clockwise(corners) == [(10, 20), (300, 5), (320, 200), (0, 220)]


def test_a_fifth_tap_moves_the_nearest_corner():
    placing = CornerPlacement(((0, 0), (90, 0), (90, 90), (0, 90))).with_point((80, 70))
    assert placing.corners == ((0, 0), (90, 0), (80, 70), (0, 90))


@pytest.mark.parametrize(("rows", "cols", "swapped"), [(4, 8, False), (8, 4, True), (6, 6, False)])
def test_swapped_rows_and_columns_are_suspected(rows, cols, swapped):
    assert CornerPlacement(((0, 0), (504, 0), (504, 352), (0, 352)), rows, cols).seems_swapped == swapped
