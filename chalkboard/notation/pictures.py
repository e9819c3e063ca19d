"""Pictures as text: 1 is ink and 0 paper, a dot ends a row, and a comma ends a picture."""

import re

import numpy as np

from algorithms.errors import InputError
from algorithms.numbers import Array

MIN_SIDE, MAX_SIDE = 3, 16
MAX_PICTURES = 24


def read_pictures(text: str) -> Array:
    """±1, shaped (pictures, rows, columns)."""
    if text.count(",") >= MAX_PICTURES:
        raise InputError("list_length", limit=MAX_PICTURES)
    pictures = [picture.strip().split(".") for picture in text.split(",")]
    rows, columns = len(pictures[0]), len(pictures[0][0])
    for number, picture in enumerate(pictures, 1):
        if not re.fullmatch("[01]+", "".join(picture)):
            raise InputError("picture_bits", picture=number)
        if len(picture) != rows or any(len(row) != columns for row in picture):
            raise InputError("picture_shape", picture=number, rows=rows, columns=columns)
    if min(rows, columns) < MIN_SIDE or max(rows, columns) > MAX_SIDE:
        raise InputError("picture_side", low=MIN_SIDE, high=MAX_SIDE)
    return np.array([[[1 if bit == "1" else -1 for bit in row] for row in picture] for picture in pictures])


def write_pictures(pictures: Array) -> str:
    return ",".join(".".join(map("".join, picture)) for picture in np.where(pictures > 0, "1", "0"))
