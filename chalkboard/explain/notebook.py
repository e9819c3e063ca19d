"""A method as a Jupyter notebook: the inputs, the source of the functions that ran, the run and a plot."""

import json
import re

from chalkboard.explain.document import Program
from chalkboard.explain.export import TEMPLATES
from chalkboard.explain.listing import Listing
from chalkboard.text import Words


def as_notebook(title: str, program: Program, t: Words) -> str:
    listing = Listing(program.core)
    for each in program.also:
        listing.literal(each)
    given = "\n".join(f"{name} = {listing.literal(value)}" for name, value in program.given().items())
    paths = (TEMPLATES / "notebooks" / f"{name}.py.txt" for name in program.template)
    source = "".join(path.read_text(encoding="utf-8") for path in paths)
    _, *parts = re.split(r"^# %% (\w+)\n", source, flags=re.MULTILINE)
    listing.use(source)
    imports = sorted(
        listing.imports | {"import plotly.graph_objects as go"}, key=lambda line: (line[0] != "i", line)
    )
    cells = [
        _cell("markdown", f"# {title}\n\n{t('common.notebook.lead')}"),
        _cell("code", "\n".join(["from __future__ import annotations\n", *imports])),
    ]
    sections = [("core", listing.core), ("helpers", listing.helpers), ("inputs", given)]
    for heading, text in [*sections, *zip(parts[::2], parts[1::2], strict=True)]:
        if text:
            cells += [_cell("markdown", t(f"common.notebook.{heading}")), _cell("code", text.strip())]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(notebook, ensure_ascii=False, indent=1)


def _cell(kind: str, text: str) -> dict[str, object]:
    unrun: dict[str, object] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": {}, "source": text.splitlines(keepends=True), **unrun}
