import numpy as np
import pytest

from algorithms.errors import InputError
from chalkboard.edits.tables import as_matrix
from chalkboard.notation.columns import table_of
from chalkboard.notation.files import read_file
from chalkboard.notation.pictures import read_pictures
from chalkboard.notation.samples import answers_of, classes_of, gaps_among, read_measurements, signs_of


def test_a_short_utf8_file_keeps_its_minus_sign():
    (grid,) = read_file("length,width\n5.1,3.5\n4.9,−3\n".encode())
    assert read_measurements(grid.rows).tolist() == [[5.1, 3.5], [4.9, -3]]


def test_a_spreadsheet_error_is_not_taken_for_a_comment():
    (grid,) = read_file(b"# notes\na,b\n#DIV/0!,1\n2,3\n")
    assert grid.rows == [["#DIV/0!", "1"], ["2", "3"]]


def test_a_number_in_brackets_is_asked_about():
    assert [grid.rows[1][1] for grid in read_file(b"1\t2\n4\t(3)\n")] == ["-3", "3"]


def test_a_column_of_remarks_is_set_aside_by_name():
    grid = as_matrix(*read_file(b"a,note,b\n1,fine,2\n3,,4\n"))
    assert (grid.rows, grid.header, grid.skipped) == ([["1", "2"], ["3", "4"]], ("a", "b"), ("note",))


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["Yes", "no", "YES.", "ｙｅｓ"], [1, 0, 1, 1]),
        (["+1", "−1", "1.0"], [1, 0, 1]),
        (["10", "9"], [1, 0]),
        (["A", "a"], [0, 1]),
    ],
)
def test_spellings_of_one_class(labels, classes):
    assert classes_of(labels, 2)[1].tolist() == classes


def test_the_perceptron_asks_which_of_three_classes_is_meant():
    with pytest.raises(InputError, match="two_classes"):
        signs_of(["a", "b", "c"], 3)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (b"label;x;y;note\ncat;1;2;ok\ndog;3;4;ok\ncat;5;6;ok", 0),
        (b"age,sex,survived\n30,m,0\n40,f,1\n50,m,1", 2),
        (b"Id,a,b\n1,5,0\n2,6,1\n3,7,1", 2),
        (b"0 0 0\n0 1 1\n1 0 1\n1 1 0", 2),
        (b"1.5 2\n2.5 4\n3 5.5", 1),
        (b"x,y,z\n1.5,2,7\n2.5,4,1.5\n3,5.5,2", None),
        (b"bird,mass,sex\nemu,30,f\nemu,40,m\nowl,2,f\nowl,1,m", None),
    ],
)
def test_the_target_is_chosen_only_on_clear_evidence(text, column):
    assert table_of(*read_file(text)).target() == column


def test_a_name_beside_a_number_is_a_class():
    assert answers_of(["no", "1", "no"], np.ones(3, bool), "auto")[0] == ["1", "no"]


def test_a_few_prices_are_values_and_not_classes():
    assert not answers_of(["100", "250", "300"], np.ones(3, bool), "auto")[0]


@pytest.mark.parametrize(("swap", "signs"), [(False, [1, -1, 1]), (True, [-1, 1, -1])])
def test_plus_is_the_positive_class_until_swapped(swap, signs):
    assert signs_of(["+", "-", "+"], 3, swap=swap)[1].tolist() == signs


@pytest.mark.parametrize(
    ("labels", "gaps"),
    [
        (["EU", "NA", "AS"], [0, 0, 0]),
        (["male", "NA", "female"], [0, 1, 0]),
        (["+", "-"], [0, 0]),
        (["0.5", "n/a"], [0, 1]),
    ],
)
def test_a_class_may_look_like_a_gap(labels, gaps):
    assert gaps_among(labels).tolist() == gaps


def test_one_class_against_the_rest():
    assert signs_of(["a", "b", "c"], 3, positive=2)[1].tolist() == [-1, 1, -1]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "picture_bits"),
        ("01.10", "picture_side"),
        ("010.010.010,010.01.010", "picture_shape"),
        ("0," * 30, "list_length"),
    ],
)
def test_bad_pictures(text, code):
    with pytest.raises(InputError, match=code):
        read_pictures(text)
