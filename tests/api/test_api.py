"""The Python API, and the notebooks that it and the pages export."""

import importlib.util
import inspect
import json
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest

import chalkboard
from algorithms import associator, elimination, perceptron, pseudoinverse, separability, vectors
from algorithms.gram_schmidt import gram_schmidt
from tests.pages.visiting import SPECS, visit
from tests.support import ROOT, same

METHODS = [name for name in SPECS if name != "practice"]
EXAMPLES = [(page, name) for page in METHODS for name in SPECS[page].examples]
ROWS = [[2, 3], [2, 7], [4, 5]]


def floats(array):
    return np.array(array, complex)


def executed(result):
    """The notebook's variables, once every cell has run with no help from this project."""
    scope = {"__name__": "__main__"}
    code = "\n".join(
        "".join(cell["source"])
        for cell in json.loads(result.notebook())["cells"]
        if cell["cell_type"] == "code"
    )
    assert not re.search(r"(import|from) (algorithms|chalkboard|flint|scipy|pandas)", code)
    exec(compile(code, "notebook", "exec"), scope)
    assert isinstance(scope["figure"], go.Figure)
    return scope


@pytest.mark.parametrize(
    "given",
    [
        ROWS,
        np.array(ROWS),
        np.array(ROWS, np.uint8),
        np.array(ROWS, object),
        pd.DataFrame(ROWS),
        tuple(map(tuple, ROWS)),
        [[Fraction(x) for x in row] for row in ROWS],
    ],
    ids=range(7),
)
def test_whole_numbers_in_any_container_are_worked_exactly(given):
    for result in (gram_schmidt(given), chalkboard.gram_schmidt(given)):
        assert result.rank == 2
        assert same(result.orthogonal, [[2, 3], ["-24/13", "16/13"], [0, 0]])


def test_every_method_takes_lists():
    assert same(pseudoinverse.least_squares(pseudoinverse.pseudoinverse([[1], [2]]), [1, 1]).x, ["3/5"])
    assert pseudoinverse.least_squares(pseudoinverse.pseudoinverse([[1], [2]]), [0.5, 1]).x == pytest.approx(
        [0.5]
    )
    assert same(elimination.inverse([[2, 0], [0, 4]]), [["1/2", 0], [0, "1/4"]])
    assert same(vectors.project([1, 0], [1, 1]).along, ["1/2", "1/2"])
    assert same(associator.associate([[1, 1]], [[1]]).pinv.weights, [["1/2", "1/2"]])
    assert same(perceptron.learn([[1], [-1]], [1, -1], [0], Fraction(1, 2), True, 9).w, ["1/2"])
    assert separability.verdict([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]).kind == "inseparable"
    for bad in ([[1, 2], [3]], [["a"]], [[np.nan]], [1, 2]):
        with pytest.raises(chalkboard.InputError):
            gram_schmidt(bad)


def test_the_manuals_programs_run_without_streamlit():
    programs = [
        re.findall(r"```python\n(.*?)```", path.read_text(encoding="utf-8"), re.S)
        for path in (ROOT / "docs").glob("*.md")
    ]
    check = "\nimport sys; assert 'streamlit' not in sys.modules"
    printed = subprocess.check_output(
        [sys.executable, "-c", "\n".join(map("\n".join, programs)) + check], cwd=ROOT, encoding="utf-8"
    )
    assert "[0 1/2 -1/2]" in printed
    assert "[√3/3 √3/3 √3/3]" in printed


def test_exact_results_become_floats():
    result = chalkboard.gram_schmidt("[1 1+sqrt(2) 0; 1 0 sqrt(3)]")
    q = np.array(result.orthonormal, float)
    assert q @ q.T == pytest.approx(np.eye(2))
    assert str(result.orthogonal[0, 1]) == "1+√2"


def test_typed_decimals_are_exact_and_computed_floats_are_not():
    assert same(chalkboard.pseudoinverse([[0.1]]).pinv, [[10]])
    assert chalkboard.pseudoinverse(np.array([[1 / 3, 1], [1, 3]])).rank == 1


def test_errors_print_as_their_sentence():
    with pytest.raises(
        chalkboard.InputError, match="In “P, row by row”, row 1, column 2: “x” holds the variable"
    ):
        chalkboard.pseudoinverse([[1, "x"]])
    with pytest.raises(chalkboard.InputError, match="성분"):
        chalkboard.vectors([1], [1, 2], lang="ko")
    with pytest.raises(chalkboard.InputError, match="row 2 has a length of 1"):
        chalkboard.hebb([[1, 2], [3]])
    with pytest.raises(TypeError, match="no argument 'rates'"):
        chalkboard.mlp(rates=1)


def test_a_data_frame_brings_its_names():
    table = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "kind": ["no", "yes", "yes", "no"]})
    result = chalkboard.mlp(table[["a", "b"]], table.kind, hidden=(8,), test=0)
    assert result.table("predictions")[["a", "b", "Predicted"]].values.tolist() == table.values.tolist()
    assert result.table("confusion")[["no", "yes"]].values.tolist() == [[2, 0], [0, 2]]


@pytest.mark.parametrize(("page", "name"), EXAMPLES)
def test_every_example_has_its_working_figure_table_and_link(page, name):
    link = SPECS[page].examples[name]
    result = getattr(chalkboard, page)(**link)
    assert result._repr_markdown_().startswith("# ")
    assert len(result.figure().data) > 0
    assert len(result.table()) > 0
    assert "color" not in repr(result)
    assert SPECS[page].complete(dict(parse_qsl(urlsplit(result.link()).query))) == SPECS[page].complete(link)


AGREEMENTS = {
    "vectors": lambda s, r: (s["pair"].projection.along, r.along),
    "gram_schmidt": lambda s, r: ([stage.remainder for stage in s["stages"]], r.orthogonal),
    "pseudoinverse": lambda s, r: (s["found"].pinv, r.pinv),
    "hebb": lambda s, r: (list(s["weights"].values()), [r.hebb.weights, r.pinv.weights]),
    "recall": lambda s, r: (
        [each.net for each in s["recalls"].values()],
        [each.net for each in r.recalls.values()],
    ),
    "perceptron": lambda s, r: (s["weights"], r.weights),
    "xor": lambda s, r: (s["s"][0], r.output_sums),
    "descent": lambda s, r: (s["path"], r.points),
    "backprop": lambda s, r: (
        np.hstack([u.ravel() for u in s["history"][1]]),
        np.hstack([u.ravel() for u in r.updated]),
    ),
    "mlp": lambda s, r: (np.array(s["losses"])[r.epochs], r.losses),
}
MORE = [
    ("pseudoinverse", {"matrix": "[[1,pi],[2,1],[0,i]]", "b": "[1,2,3]"}),
    ("gram_schmidt", {"vectors": "[[1,sqrt(2),0,1],[2,1,1,1]]"}),
    ("recall", {"mode": "repeat"}),
    ("recall", {"mode": "label"}),
    ("recall", {"mode": "async"}),
    ("recall", {"patterns": "[[1,-1,1],[1,1,-1]]"}),
    ("perceptron", {"points": "[[1,1],[1,0],[0,1],[0,0]]", "labels": "[1,-1,-1,-1]", "book": "fausett"}),
    (
        "mlp",
        {
            "dataset": "moons",
            "batch": "16",
            "epochs": "30",
            "l2": "0.01",
            "features": "x1sq,sin2",
            "optimiser": "momentum",
        },
    ),
    ("mlp", {"dataset": "blobs", "activation": "relu", "loss": "squared", "size": "900", "epochs": "20"}),
    ("mlp", {"dataset": "circle", "activation": "softplus", "hidden": "0", "optimiser": "descent"}),
    ("mlp", {"activation": "logistic", "hidden": "3,2"}),
]


@pytest.mark.parametrize(
    ("page", "link"), [(page, SPECS[page].examples[name]) for page, name in EXAMPLES] + MORE
)
def test_the_notebook_runs_and_agrees_with_the_page(page, link, capsys):
    """The last cell of the trainer's checks itself against autograd, wherever PyTorch is installed."""
    result = getattr(chalkboard, page)(**link)
    theirs, ours = AGREEMENTS[page](executed(result), result)
    assert floats(theirs) == pytest.approx(floats(ours), rel=1e-6, abs=1e-12)
    if page == "mlp":
        assert (
            "from autograd" if importlib.util.find_spec("torch") else "needs PyTorch"
        ) in capsys.readouterr().out


def test_the_page_shows_the_source_that_ran():
    app = visit("gram_schmidt")
    app.session_state["fold-code"] = True
    assert (
        inspect.getsource(sys.modules[gram_schmidt.__module__].orthogonalise).strip()
        in app.run().code[0].value
    )


def test_the_rounding_of_float32_is_not_taken_for_a_direction():
    parallel = np.array([[1, 2, 5], [3, 6, 15]], "f4") / np.float32(7)
    assert chalkboard.gram_schmidt(parallel).rank == chalkboard.pseudoinverse(parallel).rank == 1
    assert str(chalkboard.pseudoinverse(np.array([[0.1]], "f4")).pinv[0, 0]) == "10"


def test_a_flat_list_is_a_column_beside_its_partner():
    assert list(map(str, chalkboard.pseudoinverse([1, 2, 3], [1, 2, 2], degree=1).x)) == ["2/3", "1/2"]
    assert chalkboard.hebb([[1, -1], [1, 1]], [1, -1]).hebb.weights.tolist() == [[0, -2]]


def test_a_result_can_be_pickled():
    assert pickle.loads(pickle.dumps(chalkboard.pseudoinverse([[1, 2], [2, 4]]))).rank == 1


@pytest.mark.parametrize("scale", [1, np.pi])
def test_the_notebook_of_a_tall_fit_finds_numpys_coefficients(scale):
    x = np.arange(80) * scale
    scope = executed(chalkboard.pseudoinverse(x, np.arange(80) % 7, degree=2))
    found = scope["fit"] if "fit" in scope else scope["found"].fit
    assert floats(found.x) == pytest.approx(np.polyfit(x, np.arange(80) % 7, 2)[::-1])
