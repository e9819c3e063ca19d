"""A learner's typed result, with how many digits each decimal claims."""

import re
from contextlib import suppress
from itertools import islice

import numpy as np
from flint import fmpq

from algorithms.errors import InputError
from algorithms.limits import MAX_WORKING_SIDE, prepare, safe_floats
from algorithms.numbers import ZERO, approximate_parts, is_complex
from algorithms.practice.marking import Answer
from algorithms.surds import Number
from chalkboard.notation import plain
from chalkboard.notation.arithmetic import DECIMAL
from chalkboard.notation.cells import read_number
from chalkboard.notation.matrices import read_numbers, read_text

MAX_CHARACTERS = 3_000
MIN_DIGITS = 2
ROUND = r"\((?:[^()]|\([^()]*\))*[,; ](?:[^()]|\([^()]*\))*\)"
# As in c1 = 1/3, c2 = −1/2, or P^+ = […].
NAME = re.compile(r"(?:^|(?<=[,; ]))\s*[^\W\d][\w^+⁺*'{}]*(?:\(\d+\))?\s*=\s*")
ANGLES = str.maketrans("<>⟨⟩〈〉", "()()()")
ROUNDED = re.compile(r"(?<![\d.])\d*\.\d+(?:[eE][+-]?\d+)?")
MAX_DECIMALS = 4
WITH_FACTOR = [
    re.compile(
        rf"(?P<before>[^][,;]{{0,40}}?)(?P<inner>{inner})(?P<after>(?: ?[/*][^][,;]{{1,40}})?)", re.DOTALL
    )
    for inner in (r"\[.*\]", ROUND)
]


def read_answer(text: str, entries: int) -> Answer:
    """Of several readings, as for 1,2, the one with this many entries is meant."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("text_length", limit=MAX_CHARACTERS)
    text = NAME.sub("", text).translate(ANGLES)
    for pattern in WITH_FACTOR:
        if match := pattern.fullmatch(text.strip()):
            with suppress(InputError):
                return _scaled(_read(match["inner"], entries), match["before"], match["after"])
    return _read(text, entries)


def _scaled(answer: Answer, before: str, after: str) -> Answer:
    """As at a blackboard: ⅓(2, −1, −1), or (1, 1, 1)/√3."""
    before = before.strip().rstrip("*·× ")
    text = f"({before + '1' * (before in ('', '-', '−'))}){after}"
    factor = read_numbers([[text]])
    if answer.values.size == 1 or is_complex(factor):
        raise InputError("real_only")
    values, factor = prepare(answer.values, factor).arrays
    safe_floats(values * factor)
    sizes, scale = np.frompyfunc(_size, 1, 1)(values), _size(factor.item())
    slack, fine = (
        inner * scale + (sizes + inner) * outer
        for inner, outer in zip((answer.slack, answer.fine), _rounding(text), strict=True)
    )
    return Answer(values * factor, slack, fine)


def _read(text: str, entries: int) -> Answer:
    readings = read_text(text)
    grid = next((grid for grid in readings if len(grid.rows) * len(grid.rows[0]) == entries), readings[0])
    rows = grid.rows
    if max(len(rows), len(rows[0])) > MAX_WORKING_SIDE:
        raise InputError(
            "size",
            rows=len(rows),
            columns=len(rows[0]),
            max_rows=MAX_WORKING_SIDE,
            max_columns=MAX_WORKING_SIDE,
        )
    values = read_numbers(rows)
    if is_complex(values):
        raise InputError("real_only")
    safe_floats(values)
    rounding = np.array([[_rounding(cell) for cell in row] for row in rows], object)
    return Answer(values, rounding[..., 0], rounding[..., 1])


def _size(x: Number) -> fmpq:
    return abs(approximate_parts(x)[0])


def _rounding(text: str) -> tuple[fmpq, fmpq]:
    """How far a number may be off if each decimal in it was rounded, and if only the long enough were."""
    slack, fine, value = ZERO, ZERO, approximate_parts(read_number(text))[0]
    for match in islice(ROUNDED.finditer(text), MAX_DECIMALS):
        half, coarse = _precision(match[0])
        ends = (plain.decimal(read_number(match[0]) + side * half, 60) for side in (-1, 1))
        with suppress(InputError):
            moved = (read_number(text[: match.start()] + f"({end})" + text[match.end() :]) for end in ends)
            off = max(abs(approximate_parts(each)[0] - value) for each in moved)
            slack, fine = slack + off, fine + (ZERO if coarse else off)
    return slack, fine


def _precision(cell: str) -> tuple[fmpq, bool]:
    """Half a unit of the last place, and whether the digits are too few. Only a decimal can be rounded."""
    match = DECIMAL.fullmatch(cell.strip().replace("−", "-"))
    if not match or not match[3]:
        return ZERO, False
    places = len(match[3]) - max(min(int(match[4] or 0), 100), -200)
    return fmpq(10) ** -places / 2, max(len((match[2] + match[3]).lstrip("0")), places) < MIN_DIGITS
