"""A table's columns and their roles: input, target or unused."""

from dataclasses import replace
from typing import Literal

from algorithms.limits import MAX_WORKING_SIDE
from chalkboard.edits.actions import Draft, action
from chalkboard.links.inputs import Inputs
from chalkboard.links.pseudoinverse import DEGREE
from chalkboard.links.table import COLUMNS, KINDS, LINES, TARGET, TARGET_AT, USE, Layout, TableCells
from chalkboard.notation.columns import ID_NAME, Table, table_of
from chalkboard.notation.features import CATEGORY, DATE, IDENTIFIER, MIXED, NUMBER, TEXT
from chalkboard.notation.grid import Grid, Rows
from chalkboard.notation.values import is_number


def load_table(inputs: Inputs, field: TableCells, grid: Grid, from_file: bool) -> None:
    """Where the page can do without a target, a small table of numbers is a matrix until one is chosen."""
    assert field.labels
    is_fit, small = DEGREE.name in inputs.spec.by_name, len(grid.rows) <= MAX_WORKING_SIDE
    if "labels_kept" in grid.notes or (is_fit and not grid.lines):
        inputs.set_rows(field, grid.rows)
        return
    if (
        is_fit
        and small
        and not (from_file or grid.header)
        and all(is_number(c, True) for r in grid.rows for c in r)
    ):
        inputs.set_rows(field, grid.rows)
        return
    table = table_of(grid)
    kept = bool(inputs.cells(field.labels))
    as_matrix = is_fit and (kept or (small and DATE not in table.kinds))
    target = None if as_matrix or kept else table.target()
    if as_matrix:
        table = replace(table, kinds=_as_matrix(table))
    layout = Layout(list(table.frame.columns), table.kinds, table.inputs(target), target, table.named)
    _store(inputs, field, table.rows, layout, keep_target=kept)
    inputs.set(LINES, LINES.write_numbers(grid.lines))
    _offer_a_line(inputs, field)


def as_matrix(grid: Grid) -> Grid:
    """For a page without a table: names, dates and row labels are set aside, and listed."""
    if (
        not grid.lines
        or len(grid.rows) < 2
        or (not grid.header and all(is_number(c, True) for c in grid.rows[0]))
    ):
        return grid
    kept = [j for j, kind in enumerate(_as_matrix(table_of(grid))) if kind == NUMBER]
    if not kept:
        return grid
    aside = [
        grid.header[j] if grid.header and grid.header[j] else cell
        for j, cell in enumerate(grid.rows[0])
        if j not in kept
    ]
    header = tuple(grid.header[j] for j in kept) if grid.header else ()
    return replace(
        grid,
        rows=[[row[j] for j in kept] for row in grid.rows],
        header=header,
        skipped=(*aside, *grid.skipped),
    )


@action
def set_role(
    inputs: Draft, name: str, columns: list[int], role: Literal["input", "target", "unused"]
) -> None:
    """Columns count from 0 through the whole table, whose order no role changes."""
    field = inputs.spec.by_name[name]
    assert isinstance(field, TableCells) and field.labels
    old, rows, targets = field.layout(inputs), inputs.cells(field), inputs.cells(field.labels)
    if max(columns) >= len(old.kinds) or (role == "target" and len(old.kinds) < 2):
        return
    target = columns[0] if role == "target" else None if old.target in columns else old.target
    used = {*old.used, *columns} if role == "input" else set(old.used) - set(columns)
    if role == "target" and old.target not in (None, target) and old.kinds[old.target or 0] == NUMBER:
        used.add(old.target or 0)
    if role == "target" and not used:
        used = set([j for j, kind in enumerate(old.kinds) if j != target and kind != TEXT][:1])
    if old.target is not None:
        targets = (targets + [["NA"]] * len(rows))[: len(rows)]
        rows = [
            row[: old.target] + extra + row[old.target :] for row, extra in zip(rows, targets, strict=True)
        ]
    if target != old.target:
        # What was chosen for the old target, such as its classes or a starting w, goes with it.
        details = (COLUMNS.name, LINES.name, DEGREE.name)
        owned = [each for each in inputs.spec.fields if each.belongs_to == name and each.name not in details]
        inputs.set_texts({each.name: each.default_given(inputs.texts) for each in owned})
    _store(inputs, field, rows, replace(old, used=sorted(used), target=target))
    if old.target is None:
        _offer_a_line(inputs, field)


@action
def use_no_columns(inputs: Draft, name: str) -> None:
    """Whichever are the inputs by now: the target may have changed since the button was drawn."""
    field = inputs.spec.by_name[name]
    assert isinstance(field, TableCells)
    if used := field.layout(inputs).used:
        set_role(inputs, name, used, "unused")


def _as_matrix(table: Table) -> str:
    """In a matrix, a bad cell is an error to mend, and only its name can make a column a counter."""
    names = table.frame.columns
    return "".join(
        NUMBER
        if kind == MIXED or (kind == IDENTIFIER and not (table.named and ID_NAME.fullmatch(name)))
        else kind
        for kind, name in zip(_with_stray_words(table), names, strict=True)
    )


def _with_stray_words(table: Table) -> list[str]:
    return [
        MIXED if kind in (CATEGORY, TEXT) and table.frame.iloc[:, j].str.match(r"[-+−.]*\d").any() else kind
        for j, kind in enumerate(table.kinds)
    ]


def _store(inputs: Inputs, field: TableCells, rows: Rows, layout: Layout, keep_target: bool = False) -> None:
    assert field.labels
    others, at = layout.others, layout.target
    use = [others.index(j) + 1 for j in layout.used]
    usual = [n for n, j in enumerate(others, 1) if layout.kinds[j] == NUMBER]
    names = [layout.names[j] for j in others]
    texts = {
        field.name: field.write_rows(
            field.arranged(rows if at is None else [row[:at] + row[at + 1 :] for row in rows])
        ),
        COLUMNS.name: COLUMNS.write_rows([names] if layout.named else []),
        USE.name: "" if use == usual and use else USE.write(tuple(use)) or "none",
        KINDS.name: "".join(layout.kinds[j] for j in (*others, *([] if at is None else [at]))),
        TARGET.name: "" if at is None else layout.names[at][:200],
        TARGET_AT.name: "0" if at in (None, len(others)) else str((at or 0) + 1),
    }
    if not keep_target:
        texts[field.labels.name] = field.labels.write_rows([] if at is None else [[row[at]] for row in rows])
    inputs.set_texts(texts)


def _offer_a_line(inputs: Inputs, field: TableCells) -> None:
    """A fit of measurements has a constant term. A small unnamed table may be equations, and gets none."""
    layout, rows = field.layout(inputs), inputs.cells(field)
    if DEGREE.name not in inputs.spec.by_name or layout.target is None or inputs.text(DEGREE) != "0":
        return
    constant = any(all(row[k] == rows[0][k] for row in rows) for k in map(layout.others.index, layout.used))
    if not constant and (layout.named or len(rows) > MAX_WORKING_SIDE or len(layout.kinds) == 2):
        inputs.set(DEGREE, 1)
