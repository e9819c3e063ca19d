"""What the three pages that take a table share: which rows take part, and saying what was done with it."""

import numpy as np

from algorithms.errors import InputError
from algorithms.numbers import Array
from chalkboard.links.inputs import Inputs
from chalkboard.links.table import TableCells
from chalkboard.notation.features import NUMBER
from chalkboard.notation.samples import check_count
from chalkboard.text import quote

MAX_NAMED = 8


def labels_of(inputs: Inputs, table: TableCells) -> list[str]:
    assert table.labels
    labels: list[str] = inputs[table.labels].tolist()
    if not labels:
        raise InputError("choose_target")
    check_count(labels, len(inputs[table]))
    return labels


def complete_rows(inputs: Inputs, table: TableCells, target_gaps: Array) -> Array:
    complete: Array = ~(table.features(inputs).missing | target_gaps)
    if not complete.any():
        raise InputError("no_complete_rows")
    return complete


def remarks(inputs: Inputs, table: TableCells, complete: Array) -> list[str]:
    """What is predicted from what, and which rows and columns take no part."""
    t, layout = inputs.t.on("table"), table.layout(inputs)
    names, said = list(map(quote, table.column_names(inputs))), []
    unused = [j for j in layout.others if j not in layout.used]
    if layout.target is not None and (table.is_loaded(inputs) or unused):
        used = _listed([names[j] for j in layout.used])
        said.append(t(".predicts", target=names[layout.target], inputs=used))
    if reasons := [
        f"{names[j]} ({t(f'.kind.{layout.kinds[j]}')})" for j in unused if layout.kinds[j] != NUMBER
    ]:
        said.append(t(".unused_columns", names=_listed(reasons)))
    said += [
        t(".days", name=quote(name), date=quote(day)) for name, day in table.features(inputs).origins.items()
    ]
    if not complete.all():
        rows = list(map(str, np.array(table.row_numbers(inputs))[~complete]))
        said.append(t(".incomplete", count=len(rows), total=len(complete), rows=_listed(rows)))
    return [" ".join(said)] if said else []


def _listed(items: list[str]) -> str:
    return ", ".join(items if len(items) <= MAX_NAMED else [*items[: MAX_NAMED - 2], "…", items[-1]])
