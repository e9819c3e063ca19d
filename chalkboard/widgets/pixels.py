"""Grids of pixels, to draw on or to look at."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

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
    on_edit: Callable[[Array, list[str]], None],
    most: int = 0,
) -> None:
    """`on_edit` is given every picture and name. Given `most`, pictures can be added and removed."""

    def edited(message: dict[str, Any]) -> None:
        page.scratch[key] = message["stamp"]
        values = np.array([picture["bits"] for picture in message["pictures"]]).reshape(
            len(message["pictures"]), -1, columns
        )
        on_edit(values, [picture["name"] or "" for picture in message["pictures"]])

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
    data = {
        "pictures": described,
        "columns": columns,
        "width": width,
        "most": most,
        "acknowledged": page.scratch.get(key),
    }
    mount(page, "pixels", key, data, edit=edited)
