import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.play.actions import Seated
from scorer.rules import garden_to_text
from scorer.ui.games.garden import actions
from scorer.ui.games.garden.corners import CornerPlacement, clockwise
from scorer.ui.games.garden.straightening import shown_grid
from scorer.ui.games.garden.window import MAX_SPAN, Window, view_of
from scorer.vision.garden.grid import Grid
from tests.readings import garden_seat

GRID = Grid(np.array([[90.0, 12, 200], [-9, 120, 150], [0.01, 0.02, 1]]))


@pytest.fixture
def showing(phone):
    def opened(text):
        ann = phone()
        ann.context.do("a garden", Seated((garden_seat(text, grid=GRID, number=1),)))
        return ann

    return opened


def view(ann):
    return view_of(ann.play, ann.seat())


def test_a_new_kind_keeps_the_sides_and_decides_only_the_kind_once(showing):
    ann = showing("root=t flower")
    for _ in range(2):
        ann.tap(actions.set_kind(ann.id(), (0, 0), "water"))
    assert garden_to_text(ann.position()) == "water=t  flower"
    assert [(one.question.about, one.value) for one in ann.seat().answers] == [("kind", "water")]


def test_a_plot_beyond_the_window_widens_it_and_a_side_of_an_empty_cell_adds_no_plot(showing):
    ann = showing("root")
    ann.tap(actions.set_kind(ann.id(), (-1, 2), "fruit"))
    ann.tap(actions.set_side(ann.id(), (0, 1), 0, "path"))
    # The empty cells beside the added plot are in doubt, and so are shown too.
    assert (view(ann).window, len(ann.position().plots)) == (Window(-2, 0, 3, 4), 2)


@pytest.mark.parametrize(
    ("edge", "window"), list(enumerate([(-1, 0, 2, 1), (0, 0, 1, 2), (0, 0, 2, 1), (0, -1, 1, 2)]))
)
def test_the_grid_grows_in_every_direction(showing, edge, window):
    ann = showing("root")
    ann.tap(actions.grow(ann.id(), edge))
    assert view(ann).window == Window(*window)


def test_the_grid_stops_at_its_limit(showing):
    ann = showing("root " * MAX_SPAN)
    ann.tap(actions.grow(ann.id(), 1))
    assert f"stops at {MAX_SPAN}" in ann.session.errors[0] and view(ann).as_read.cols == MAX_SPAN


def test_joining_side_by_side_leaves_paths_and_rims(showing):
    ann = showing("root=t|r flower|l water|l")
    ann.tap(actions.join_plants(ann.id()))
    assert garden_to_text(ann.position()) == "root=t  flower  water|l"


@pytest.mark.parametrize("quarters", [1, 2, 3, 4])
def test_a_turned_plot_still_shows_its_own_part_of_the_photo(showing, quarters):
    ann = showing("root flower\nwater .")
    for _ in range(quarters):
        ann.tap(actions.turn(ann.id()))
    quad = shown_grid(ann.seat().reading, view(ann).turn).quads([view(ann).shown((0, 1))])[0]
    assert np.roll(quad, -quarters, axis=0) == pytest.approx(GRID.quads([(0, 1)])[0], abs=0.05)


@pytest.mark.parametrize(("length", "size"), [(8, (1, 8)), (9, (9, 1))])
def test_a_garden_too_wide_for_a_phone_is_stood_on_end(showing, length, size):
    window = view(showing("root " * length)).window
    assert (window.rows, window.cols) == size


@given(st.permutations([(10, 20), (300, 5), (320, 200), (0, 220)]))
def test_corners_may_be_tapped_in_any_order(corners):
    assert clockwise(corners) == [(10, 20), (300, 5), (320, 200), (0, 220)]


def test_a_fifth_tap_moves_the_nearest_corner():
    placing = CornerPlacement(((0, 0), (90, 0), (90, 90), (0, 90))).with_point((80, 70))
    assert placing.corners == ((0, 0), (90, 0), (80, 70), (0, 90))


@pytest.mark.parametrize(("rows", "cols", "swapped"), [(4, 8, False), (8, 4, True), (6, 6, False)])
def test_swapped_rows_and_columns_are_suspected(rows, cols, swapped):
    assert CornerPlacement(((0, 0), (504, 0), (504, 352), (0, 352)), rows, cols).seems_swapped == swapped
