import numpy as np
import pytest

from chalkboard.figures.film import outlines
from chalkboard.figures.planes import cut, positive_side


def test_each_frame_gets_its_own_outline():
    x, y = np.meshgrid(*[np.linspace(0, 1, 41)] * 2)
    fields = np.array([np.hypot(x - 0.5, y - 0.5) - 0.3, x + 1, y - 0.26, x - y - 0.11])
    circle, nothing, level, slope = outlines(fields[:, None])
    assert np.nanmax(np.abs(np.hypot(*(circle - 0.5).T) - 0.3)) < 0.001
    assert not len(nothing)
    assert np.nanmax(np.abs(level[:, 1] - 0.26)) < 1e-9
    assert np.nanmax(np.abs(slope @ [1, -1] - 0.11)) < 1e-9


@pytest.mark.parametrize(
    ("w", "area"), [([-1, 1, 1], 0.5), ([-0.5, 1, 1], 0.875), ([0, 0, 0], 1), ([-1, 4, 0], 0.75)]
)
def test_the_shaded_side_has_the_right_area(w, area):
    x, y = positive_side(np.array(w, float), np.array([[0.0, 1], [0, 1]])).T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(area)


def test_a_plane_through_a_cube_is_a_regular_hexagon():
    corners = cut(np.array([0.0, 1, 1, 1]), np.array([[-1.0, 1]] * 3))
    assert np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1) == pytest.approx([2**0.5] * 6)
