"""Edits to a grid's cells, rows and columns. static/grid_edits.js shows the same ones while they travel."""

from algorithms.errors import InputError
from chalkboard.edits.actions import Draft, action
from chalkboard.links.fields import Cells
from chalkboard.links.inputs import Inputs
from chalkboard.links.table import COLUMNS, KINDS, USE, TableCells
from chalkboard.notation.features import NUMBER
from chalkboard.notation.grid import Rows, check_size
from chalkboard.notation.matrices import read_text


def grid_named(inputs: Inputs, name: str) -> Cells:
    field = inputs.spec.by_name[name]
    assert isinstance(field, Cells)
    return field


def overlaid(rows: Rows, block: Rows, top: int, left: int) -> Rows:
    """The grid grows to hold the block, and any gap shows as empty cells."""
    width = max(len(rows[0]) if rows else 0, left + len(block[0]))
    check_size(max(len(rows), top + len(block)), width)
    grown = [row + [""] * (width - len(row)) for row in rows + [[]] * (top + len(block) - len(rows))]
    for i, row in enumerate(block):
        grown[top + i][left : left + len(row)] = row
    return grown


@action
def set_cell(inputs: Draft, name: str, row: int, column: int, text: str, start: Rows) -> None:
    """`start` is what an empty field showed: suggested cells, or blank ones."""
    field = grid_named(inputs, name)
    inputs.set_rows(field, overlaid(inputs.cells(field) or start, [[text]], row, column))


@action
def paste_in_block(
    inputs: Draft, name: str, text: str, at: list[int], first: int, height: int, width: int, start: Rows
) -> None:
    """Into the entries of a long list that are shown, from its `first`, as a matrix."""
    field, (top, left) = grid_named(inputs, name), at
    pasted, *others = read_text(text, False)
    if others or not pasted.certain or top + len(pasted.rows) > height or left + len(pasted.rows[0]) > width:
        raise InputError("block_paste", rows=height - top, columns=width - left)
    entries = inputs.cells(field) or start
    for i, row in enumerate(pasted.rows):
        entries = overlaid(entries, [[cell] for cell in row], first + (top + i) * width + left, 0)
    inputs.set_rows(field, entries)


@action
def change_rows(inputs: Draft, blanks: dict[str, str], how: str, row: int = 0) -> None:
    """`blanks` names the grids that share their rows, with what a new cell of each holds."""
    texts = {}
    for name, blank in blanks.items():
        field = grid_named(inputs, name)
        if rows := inputs.cells(field):
            changed = {
                "add": [*rows, [blank if any(map(any, rows)) else ""] * len(rows[0])],
                "remove": rows[:row] + rows[row + 1 :],
                "rotate": rows[1:] + rows[:1],
            }[how]
            texts[name] = field.write_rows(field.arranged(changed or rows))
    inputs.set_texts(texts)


@action
def change_columns(inputs: Draft, name: str, how: str, start: Rows, column: int = 0) -> None:
    def changed(cells: list[str], blank: str) -> list[str]:
        return [*cells, blank] if how == "add" else cells[:column] + cells[column + 1 :] or cells

    field = grid_named(inputs, name)
    rows = inputs.cells(field) or start
    texts = {name: field.write_rows(field.arranged([changed(row, "0") for row in rows]))}
    if isinstance(field, TableCells) and field.is_loaded(inputs):
        layout = field.layout(inputs)
        used = changed(["1" * (j in layout.used) for j in layout.others], "1")
        texts[USE.name] = ",".join(str(n) for n, flag in enumerate(used, 1) if flag) or "none"
        kinds = changed([layout.kinds[j] for j in layout.others], NUMBER)
        texts[KINDS.name] = "".join(kinds) + inputs.text(KINDS)[len(layout.others) :]
        if layout.named:
            texts[COLUMNS.name] = COLUMNS.write_rows([changed([layout.names[j] for j in layout.others], "")])
    inputs.set_texts(texts)
