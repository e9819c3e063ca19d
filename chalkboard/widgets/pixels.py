"""Grids of pixels, to draw on or to look at."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.numbers import Array
from chalkboard.widgets.components import mount
from chalkboard.widgets.state import Page


@dataclass(frozen=True)
class Picture:
    """`values` are ±1, row by row. `hidden` and `wrong` mark pixels."""

    title: str
    values: Array
    editable: bool = False
    hidden: Array | bool = False
    wrong: Array | bool = False
    name: str | None = None


def pixels(
    page: Page,
    key: str,
    pictures: list[Picture],
    columns: int,
    width: int,
    paint: Callable[..., None],
    most: int = 0,
) -> None:
    """`paint` is the action for a stroke. Given `most`, pictures can be added, named and removed."""
    described = [
        {
            "title": each.title,
            "name": each.name,
            "editable": each.editable,
            "bits": np.where(each.hidden, 0, each.values).tolist(),
            "wrong": np.flatnonzero(each.wrong).tolist(),
        }
        for each in pictures
    ]
    data = {"columns": columns, "width": width, "most": most, "paint": paint.__name__}
    mount(page, "pixels", key, data, bulk=described)
