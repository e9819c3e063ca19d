"""Printouts and tables as people bring them, from the paste or the file to the numbers that are used."""

import base64
import io
import json
import random

import numpy as np
import openpyxl
import pytest
import sympy
from flint import fmpq

from algorithms.errors import InputError
from chalkboard.edits import loading
from chalkboard.edits.actions import Draft
from chalkboard.explain.markdown import as_text
from chalkboard.lessons import mlp, perceptron, pseudoinverse
from chalkboard.notation.files import read_file
from chalkboard.notation.matrices import read_numbers, read_text
from tests.pages.visiting import SPECS
from tests.server import ROOT
from tests.support import same

MAIN = {"gram_schmidt": "vectors", "pseudoinverse": "matrix", "perceptron": "points", "mlp": "points"}
CASES = json.loads((ROOT / "tests/cases/reading.json").read_text(encoding="utf-8"))
CAUSES = {
    "two-printouts-stacked": {"several_matrices"},
    "star-entry-read-as-product": {"star_entry"},
    "call-keeps-first-argument": {"call_arguments"},
    "document-and-maple-forms": {"document_form", "call_arguments"},
    "message-names-wrong-cause": {"elided", "outside_matrix"},
}


def loaded(page, text=None, data=None):
    spec = SPECS[page]
    inputs = Draft(spec, spec.complete({"dataset": "own"} if page == "mlp" else {}))
    file = {"size": len(data), "content": base64.b64encode(data).decode()} if data else None
    inputs.apply({"do": "paste", "name": MAIN[page], "text": text or "", "file": file})
    return inputs, spec.by_name[MAIN[page]]


def give(inputs, table, role, *columns):
    inputs.apply({"do": "set_role", "name": table.name, "role": role, "columns": list(columns)})


def target_of(inputs, table):
    at = table.layout(inputs).target
    return at if at is None else table.column_names(inputs)[at]


FOUND = {
    "header": lambda inputs, table: table.features(inputs).names,
    "points": lambda inputs, table: inputs[table].astype(float).tolist(),
    "labels": lambda inputs, table: list(map(float, inputs[table.labels])),
    "features": lambda inputs, table: table.features(inputs).names,
    "label_column": target_of,
    "task": lambda inputs, _: "classes" if mlp.source(inputs).classes else "values",
    "classes": lambda inputs, _: mlp.source(inputs).classes,
    "shape": lambda inputs, table: [len(inputs.cells(table)), len(table.layout(inputs).kinds)],
    "verdict": lambda inputs, _: "not " * (perceptron.separation(inputs).kind != "separable") + "separable",
    "slope": lambda inputs, _: (
        f"{pseudoinverse.fit(inputs).x[1]} a day, with the date as days since the first"
    ),
    "pinv": lambda inputs, _: pseudoinverse.inverse(inputs).pinv.astype(str).tolist(),
}


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_reading_cases(case):
    expected = dict(case["expected"])
    inputs, table = loaded(case["page"], case.get("text"), case.get("file_text", "").encode())
    asked, other_way = loading.question(inputs, table), expected.pop("or", None)
    if "action" in expected or (asked and other_way):
        assert len(asked.choices) > 1 or asked.error.code in CAUSES[case["kind"]]
        return
    assert not asked
    if other_way == "ask" and "label_column" in expected and target_of(inputs, table) is None:
        give(inputs, table, "target", table.column_names(inputs).index(expected["label_column"]))
    if expected.pop("never", None):
        assert table.features(inputs).names == ["mass"]
    if "matrix" in expected:
        assert same(inputs[table], sympy.Matrix(expected.pop("matrix")).applyfunc(sympy.nsimplify).tolist())
    assert {key: FOUND[key](inputs, table) for key in expected} == expected


VALID = [
    "[12 -3.5; 4 56]",
    "[[12, -3.5], [4, 56]]",
    "np.array([[12, -3.5],\n [4, 56]])",
    r"\begin{bmatrix} 12 & -3.5 \\ 4 & 56 \end{bmatrix}",
    "A =\n\n   12   -3.5\n    4     56\n",
    "     [,1] [,2]\n[1,]   12 -3.5\n[2,]    4   56",
    "v1 = (12, -3.5)\nv2 = (4, 56)",
    "12,-3.5\n4,56",
    "12\t-3.5\n4\t56",
]
# Nothing here is a number, or an operator that would make the paste a true statement of another matrix.
JUNK = [
    ">>",
    "ans",
    "hello world",
    "???",
    "@",
    "]",
    "[",
    "Out:",
    "$",
    '"',
    "€",
    "\\foo",
    "~",
    "표",
    "end",
    "!",
    "=",
    "{",
]


@pytest.mark.parametrize("valid", VALID)
def test_junk_never_makes_another_matrix(valid):
    rng, read = random.Random(valid), 0
    for _ in range(400):
        text = valid
        for _ in range(rng.randint(1, 2)):
            at = rng.choice([0, len(text), *(i for i, c in enumerate(text) if c.isspace())])
            gap = rng.choice([" ", "\n"] if text[at : at + 1] in ("", "\n") or not at else [" "])
            text = text[:at] + gap + rng.choice(JUNK) + gap * (not at) + text[at:]
        inputs, table = loaded("gram_schmidt", text)
        if not loading.question(inputs, table) and not inputs.error_in(table):
            read += 1
            assert inputs[table].tolist() == [[12, fmpq(-7, 2)], [4, 56]], text
    assert read


def test_a_quartic_through_a_thousand_years_has_full_rank():
    years = np.arange(1021, 2021)
    rows = [(int(x), int(x * x % 977)) for x in years]
    inputs, _ = loaded("pseudoinverse", data=("year,y\n" + "".join(f"{x},{y}\n" for x, y in rows)).encode())
    inputs.set_texts({"degree": "4"})
    p = sympy.Matrix([[x**k for k in range(5)] for x, _ in rows])
    right = (p.T * p).solve(p.T * sympy.Matrix([y for _, y in rows]))
    assert pseudoinverse.solved(inputs).rank == 5
    assert list(map(str, pseudoinverse.fit(inputs).x)) == list(map(str, right))


def test_an_ill_conditioned_fit_of_decimals_is_exact():
    rows = [(f"{-8.8 + k * 0.069:.3f}", f"{0.8 + 0.1 * np.sin(k):.4f}") for k in range(82)]
    inputs, _ = loaded("pseudoinverse", data="".join(f"{x},{y}\n" for x, y in rows).encode())
    inputs.set_texts({"degree": "10"})
    p = sympy.Matrix([[sympy.Rational(x) ** k for k in range(11)] for x, _ in rows])
    right = (p.T * p).LUsolve(p.T * sympy.Matrix([sympy.Rational(y) for _, y in rows]))
    assert np.linalg.cond(np.array(p, float)) > 1e14
    assert list(map(str, pseudoinverse.fit(inputs).x)) == list(map(str, right))


def test_a_new_target_loses_no_column():
    inputs, table = loaded("pseudoinverse", data=b"a,b,c\n1,2,7\n2,5,1\n4,4,4\n8,3,9\n")
    for column in (2, 0, 1):
        give(inputs, table, "target", column)
    assert (inputs.text(table), inputs.text(table.labels)) == ("[[1,7],[2,1],[4,4],[8,9]]", "[2,5,4,3]")
    assert table.features(inputs).names == ["a", "c"]


def test_leaving_every_input_unused_keeps_the_target():
    inputs, table = loaded("pseudoinverse", data=b"a,b,c\n1,2,7\n2,5,1\n4,4,4\n")
    give(inputs, table, "target", 0)
    inputs.apply({"do": "use_no_columns", "name": table.name})
    assert (target_of(inputs, table), table.layout(inputs).used) == ("a", [])


def test_categories_are_inputs_with_a_level_left_for_the_constant():
    text = b"town,y\nash,1\nelm,4\noak,9\nash,3\nelm,6\noak,11\n"
    inputs, table = loaded("pseudoinverse", data=text)
    give(inputs, table, "target", 1)
    give(inputs, table, "input", 0)
    # The towns' means are 2, 5 and 10.
    assert pseudoinverse.fit(inputs).x.tolist() == [2, 3, 8]


def test_rows_go_by_their_numbers_in_the_file():
    inputs, _ = loaded("mlp", data=b"Plants\n\nh,w,label\n1,2,a\n\n2,NA,a\n5,6,b\n6,5,b\n")
    assert "1 of 4 (6)" in as_text(mlp.document(inputs).answer).replace("*", "")


def test_an_uncalculated_formula_is_named_and_a_formatted_cell_is_not_data():
    def saved(book):
        book.save(file := io.BytesIO())
        return file.getvalue()

    book = openpyxl.Workbook()
    for row in ([1, 2], [3, 5]):
        book.active.append(row)
    book.active["XFD3"].number_format = "0.00"
    assert read_file(saved(book))[0].rows == [["1", "2"], ["3", "5"]]
    book.active["B2"] = "=A2+1"
    with pytest.raises(InputError, match=r"uncalculated.*B2"):
        read_file(saved(book))


def test_a_cell_of_a_file_is_never_a_sum():
    inputs, table = loaded("mlp", data=b"phone,x,label\n555-1234,1.5,a\n555-9876,2.5,b\n555-1111,3,a\n")
    assert table.features(inputs).names == ["x"]
    assert read_numbers(read_text("[5-1, 2]")[0].rows).tolist() == [[4, 2]]


@pytest.mark.parametrize(("typed", "shown"), [("[[0.4]]", "2.5"), ("[[2/5]]", r"\frac{5}{2}")])
def test_decimals_give_decimals_and_fractions_give_fractions(typed, shown):
    inputs, _ = loaded("pseudoinverse", typed)
    assert shown in pseudoinverse.document(inputs).answer[1].parts[0]
