"""Where the main arrows, lines and surfaces stand. The expected places are worked by hand."""

import numpy as np
import pytest

import chalkboard
from chalkboard import palette
from chalkboard.figures import gram_schmidt, xor
from chalkboard.text import Words


def points(trace):
    return np.array([trace[c] for c in "xyz" if c in trace], float).T


def traces(result):
    return [trace.to_plotly_json() for trace in result.figure().data]


def named(found, name):
    return points(next(trace for trace in found if trace.get("name") == name))


def tips(rows):
    """An arrow is drawn from the origin to its tip, then its barbs, and a NaN ends it."""
    return [rows[k + 1].tolist() for k in [0, *(np.flatnonzero(np.isnan(rows[:-1, 0])) + 1)]]


def test_a_projection_and_its_remainder():
    found = traces(chalkboard.vectors([2, 0], [3, 4]))
    assert tips(points(found[0])) == [[2, 0], [3, 4]]
    assert tips(named(found, "Projection")) == [[3, 0]]
    assert named(found, "Remainder").tolist() == [[3, 0], [3, 4]]


def test_a_stage_of_gram_schmidt():
    record = chalkboard.gram_schmidt([[3, 1], [2, 2]])
    found = gram_schmidt.stage_picture(record, 1, Words("en", "gram_schmidt"))["data"]
    assert tips(named(found, "Input")) == [[2, 2]]
    assert tips(named(found, "Projection")) == [[2.4, 0.8]]
    assert tips(named(found, "Orthogonal")) == [[3, 1], [-0.4, 1.2]]


def test_the_step_grows_slides_and_takes_away_the_projection():
    drawn = gram_schmidt.stage_picture(
        chalkboard.gram_schmidt([[2, 0], [1, 3]]), 1, Words("en", "gram_schmidt")
    )
    motion, names = drawn["motion"](), [trace["name"] for trace in drawn["data"]]

    def path(trace, vertex):
        n = motion["traces"].index(trace)
        return [[pose[c][n][vertex] for c in "xy"] for pose in motion["poses"]]

    assert path(names.index("Projection"), 1) == [[0, 0], [1, 0], [1, 0], [1, 0]]
    assert path(names.index("Projection") + 1, 1) == [[0, 0], [1, 0], [1, 3], [1, 3]]
    assert path(names.index("Orthogonal"), 8) == [[1, 3], [1, 3], [1, 3], [0, 3]]


def test_the_last_step_ends_on_the_unit_circle():
    found = traces(chalkboard.gram_schmidt([[3, 4], [1, 0]]))
    assert tips(named(found, "Orthonormal")) == [[0.6, 0.8], [0.8, -0.6]]
    assert np.hypot(*named(found, "Unit circle")[:-1].T) == pytest.approx(1)


def test_a_scene_has_equal_scales_and_faces_its_right_angle():
    record = chalkboard.gram_schmidt([[1, 0, 0], [1, 0, 2]])
    scene = gram_schmidt.stage_picture(record, 1, Words("en", "gram_schmidt"))["layout"]["scene"]
    scales = [scene["aspectratio"][c] / np.ptp(scene[f"{c}axis"]["range"]) for c in "xyz"]
    assert scales == pytest.approx([scales[0]] * 3)
    # Both vectors lie in the plane y = 0.
    assert abs(scene["camera"]["eye"]["y"]) > 0.85 * np.linalg.norm(list(scene["camera"]["eye"].values()))


def test_legendre_curves():
    x, y = named(traces(chalkboard.gram_schmidt(functions="1,x,x^2")), "q₃").T
    assert y == pytest.approx((5 / 8) ** 0.5 * (3 * x**2 - 1))


def test_a_fitted_line_and_its_residuals():
    found = traces(chalkboard.pseudoinverse([[1, 1], [1, 2], [1, 3]], [1, 2, 2]))
    x, y = named(found, "Fit").T
    assert y == pytest.approx(2 / 3 + x / 2)
    assert named(found, "Residual")[3:5] == pytest.approx(np.array([[2, 2], [2, 5 / 3]]))


def test_b_drops_on_to_the_column_space():
    found = traces(chalkboard.pseudoinverse([[1, 0], [0, 1], [0, 0]], [1, 2, 3], view="columns"))
    assert named(found, "Residual").tolist() == [[1, 2, 0], [1, 2, 3]]
    assert named(found, "Column space")[:, 2].tolist() == [0] * 4


def test_the_shortest_of_many_solutions():
    found = traces(chalkboard.pseudoinverse([[1, 2]], [5]))
    assert named(found, "All best answers") @ [1, 2] == pytest.approx([5, 5])
    assert tips(named(found, "Shortest")) == [[1, 2]]


def test_the_bars_of_both_rules():
    heights = [
        bar.y for bar in chalkboard.hebb([[1, -1, -1], [1, 1, -1]], [[-1], [1]], normalize=1).figure().data
    ]
    assert np.array(heights) == pytest.approx(np.array([[-1, 1], [-2 / 3, 2 / 3], [-1, 1]]))


def test_the_perceptrons_line_and_its_normal():
    found = traces(chalkboard.perceptron([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1], rule="online"))
    assert named(found, "s = 0") @ [2, 1] == pytest.approx([3, 3], abs=1e-5)
    foot, tip = named(found, "Normal")[:2]
    assert (tip - foot) / np.linalg.norm(tip - foot) == pytest.approx(np.array([2, 1]) / 5**0.5, abs=1e-5)


def test_xors_strip_and_hidden_space():
    result = chalkboard.xor()
    positive, _, first, second = result.figure().data[:4]
    assert np.add(first.x, first.y) == pytest.approx([0.5, 0.5])
    assert np.add(second.x, second.y) == pytest.approx([1.5, 1.5])
    assert set(np.add(positive.x, positive.y)[1:-1].round(9)) == {0.5, 1.5}
    soft = (
        chalkboard.xor(activation="relu", hidden=[[0, 1, 1], [-1, 1, 1]], output=[-0.5, 1, -2])
        .figure()
        .data[1]
    )
    assert set(np.add(soft.x, soft.y)[~np.isnan(soft.x)].round(2)) == {0.5, 1.5}
    hidden = xor.hidden_space(result, Words("en", "xor"))["data"]
    assert named(hidden, "+1").tolist() == [[1, -1], [1, -1]]
    assert named(hidden, "−1").tolist() == [[-1, -1], [1, 1]]


def test_a_networks_surface_and_boundary():
    link = {"hidden": "0", "weights": [-1, 2, 1], "scale": 0, "epoch": 0, "test": 0}
    surface, boundary = chalkboard.mlp([[0, 0], [1, 1]], [0, 1], **link).figure().data[:2]
    x, y = np.meshgrid(surface.x, surface.y)
    assert surface.z == pytest.approx(255 / (1 + np.exp(1 - 2 * x - y)), abs=1.01)
    assert boundary.line.color == palette.INK
    assert np.nanmax(np.abs(2 * np.array(boundary.x) + boundary.y - 1)) < 0.005
