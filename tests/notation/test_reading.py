import contextlib
import io

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algorithms.errors import InputError
from chalkboard.edits.tables import as_matrix
from chalkboard.notation import latex, plain, stored
from chalkboard.notation.answers import read_answer
from chalkboard.notation.cells import read_number
from chalkboard.notation.files import read_file
from chalkboard.notation.matrices import read_numbers, read_text
from tests.support import ALGEBRAIC, grids, load, matrix, same

NOTATION = load("notation.json")


def readings(text):
    """Each matrix that the user would be offered, whether the doubt is in the layout or in one cell."""
    found = []
    for grid in read_text(text):
        try:
            found.append(read_numbers(as_matrix(grid).rows))
        except InputError as error:
            if "readings" not in error.values:
                raise
            found += [matrix([[reading]]) for reading in error.values["readings"]]
    return found


@pytest.mark.parametrize("name", NOTATION)
def test_notation_cases(name):
    given_input, expected = NOTATION[name]["input"], NOTATION[name]["expected"]
    if "bytes_hex" in given_input:
        (grid,) = read_file(bytes.fromhex(given_input["bytes_hex"]))
        assert (list(grid.header), grid.rows) == (expected["header"], expected["matrix"])
    elif "action" in expected:
        with pytest.raises(InputError):
            readings(given_input["text"])
    else:
        found = [plain.cells(m) for m in readings(given_input["text"])]
        assert sorted(found) == sorted(expected.get("readings") or [expected["matrix"]])


@pytest.mark.parametrize(
    "text",
    [
        "1 -2\n3 4",
        "1, -2; 3, 4",
        "1 -2;\n3 4;",
        "[1, -2\n 3, 4]",
        "(1, -2), (3, 4)",
        "((1, -2), (3, 4))",
        "[1 3; -2 4]'",
        "np.array([[1, 3], [-2, 4]]).T",
        "tensor([[ 1., -2.],\n [ 3.,  4.]])",
        "A =\n\n     1    -2\n     3     4\n",
        "[[1.+0.j -2.+0.j]\n [3. +0.j 4.+0.j]]",
        "[[np.float64(1.0), -2], [Rational(6, 2), 4]]",
        r"$A = \left(\begin{array}{rr} 1 & -2 \\[2pt] 3 & \frac82 \end{array}\right)$",
        "| a | b |\n|---|---|\n| 1 | -2 |\n| 3 | 4 |",
        "Results, 2026\n\nx;y\n1,0;-2,0\n\n3,0;4,0\n;\nSource: class",
        "My table,\nx,y,\n1,-2,\n3,4,\n",
        ",a,b\n0,1,-2\n1,3,4",
        ",0,1\n0,1,-2\n1,3,4",
        "   a  b\n0  1 -2\n1  3  4",
        '"1","-2"\n"3","4"',
        "sep=;\n1;-2\n3;4",
        "1,0 -2,0\n3,0 4,0",
        "１　－２\n３　４",
    ],
)
def test_kindred_forms(text):
    (only,) = readings(text)
    assert same(only, [[1, -2], [3, 4]])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2-i", "2-I"),
        ("-2^2", "-4"),
        ("2^-1", "1/2"),
        ("2^3^2", "512"),
        ("1½", "3/2"),
        ("-1 1/2", "-3/2"),
        ("2√3/3", "2*sqrt(3)/3"),
        ("sqrt(-8)", "2*sqrt(2)*I"),
        ("8^(3/2)", "16*sqrt(2)"),
        ("1.5*^3", "1500"),
        ("12.5%", "1/8"),
        ("sin(pi)", "0"),
        (r"2 \times 10^{-3}", "1/500"),
    ],
)
def test_cells(text, expected):
    assert same(read_number(text), expected)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("9^9^9", "magnitude"),
        ("1e999999", "magnitude"),
        ("exp(1000)", "magnitude"),
        ("1/0", "zero_division"),
        ("tan(pi/2)", "zero_division"),
        ("ln(-1)", "undefined"),
        ("(-8)^(1/3)", "undefined"),
        ("nan", "not_finite"),
        ("23,4", "cell_comma"),
        ("1 000", "unreadable"),
        ("1e", "unreadable"),
        ("1.2.3", "unreadable"),
        ("2₃", "unreadable"),
        (r"\sqrt[3]{8}", "unreadable"),
        ("__import__('os')", "unreadable"),
        ("x+1", "variable"),
        (f"sqrt({'7' * 200})", "root_digits"),
        ("(" * 1000 + "1" + ")" * 1000, "depth"),
        ("-" * 1000 + "1", "operators"),
    ],
    ids=lambda value: value[:20],
)
def test_refused_cells(text, code):
    with pytest.raises(InputError) as caught:
        read_number(text)
    assert caught.value.code == code


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("[" * 1000 + "1" + "]" * 1000, "depth"),
        ("[[1,2],[3,4]", "brackets"),
        ("[[1 i],[2 i]]", "mixed_separators"),
        ("{{1 Sqrt[2],0}}", "mixed_separators"),
        (r"\frac{1}{2}\begin{bmatrix}1&2\end{bmatrix}", "outside_matrix"),
    ],
    ids=lambda value: value[:20],
)
def test_refused_links(text, code):
    with pytest.raises(InputError) as caught:
        read_text(text, in_link=True)
    assert caught.value.code == code


def test_errors_name_their_place():
    with pytest.raises(InputError) as caught:
        matrix([[1, 2], [3, "four"]])
    assert caught.value.values == {"row": 2, "column": 2, "text": "four"}
    with pytest.raises(InputError) as caught:
        read_text("[1 2 3; 4 5]")
    assert caught.value.values["short"] == 2


def test_matlab_quote_conjugates():
    assert same(readings("[1+2i 3]'")[0], [["1-2*I"], [3]])


def test_a_short_row_is_not_taken_for_a_decimal_comma_unasked():
    assert not any(grid.certain for grid in read_text("1,2\n3"))


def test_a_workbook_with_a_title_and_margins():
    book = openpyxl.Workbook()
    for row in ([], [None, "Heights"], [], [None, "x", "y"], [None, 0.1 + 0.2, -2], [], [None, 3, "1/3"]):
        book.active.append(row)
    book.save(data := io.BytesIO())
    (grid,) = read_file(data.getvalue())
    assert (grid.header, grid.rows, grid.skipped) == (("x", "y"), [["0.3", "-2"], ["3", "1/3"]], ("Heights",))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"1," * 25_000_000, "file_size"),
        (b"PK\x03\x04junk", "file_kind"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "file_kind"),
    ],
    ids=["huge", "broken", "picture"],
)
def test_refused_files(data, code):
    with pytest.raises(InputError, match=code):
        read_file(data)


@given(grids([*ALGEBRAIC, "(1+sqrt(2)*I)/3", "-1e-30", "-sqrt(5)*I/7"]))
def test_what_is_printed_reads_back(rows):
    m = matrix(rows)
    printed = [plain.as_numpy(m), plain.as_matlab(m), latex.as_latex(m), stored.link_matrix(plain.cells(m))]
    for text in printed:
        (only,) = readings(text)
        assert only.tolist() == m.tolist()


@settings(max_examples=400)
@given(
    st.lists(
        st.lists(st.text("12,;\"' ([)].-+x|", max_size=5), min_size=2, max_size=2), min_size=1, max_size=2
    )
)
def test_any_cell_survives_a_link(rows):
    assert [grid.rows for grid in read_text(stored.link_matrix(rows), in_link=True)] == [rows]


@given(
    st.lists(
        st.lists(
            st.text() | st.sampled_from(["\\begin{", "1/", "...", '"', "a\nb", "[1]"]), min_size=2, max_size=2
        ),
        min_size=1,
    )
)
def test_any_cells_come_back_from_a_link_as_they_went_in(rows):
    (grid,) = read_text(stored.link_matrix(rows), in_link=True)
    assert grid.rows == rows


def test_csv_keeps_labels_as_text_and_numbers_as_numbers():
    assert (
        plain.as_csv(pd.DataFrame([["=1+1", "-1", read_number("-1/4"), "@a"]], columns=list("a=cd")))
        == "a,'=,c,d\r\n'=1+1,-1,-0.25,'@a\r\n"
    )


PIECES = [
    *"0129.,;-+*/^()[]{}\"' \n\t|%&eix#",
    "sqrt",
    "pi",
    "ln",
    "\\frac",
    "\\\\",
    "\\begin{bmatrix}",
    "\\end{bmatrix}",
    "²",
]


@settings(max_examples=1500)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_arbitrary_text_gives_a_matrix_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert all(m.ndim == 2 and m.size for m in readings(text))
    with contextlib.suppress(InputError):
        assert read_answer(text, 2).values.size
