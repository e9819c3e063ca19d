"""Scrubbing: a number moves by steps of its own last place. static/scrub.js is the other end."""

import re
from decimal import Decimal

from flint import fmpq

from algorithms.errors import InputError
from chalkboard.edits.actions import Draft, action, assign
from chalkboard.edits.dragging import by_hand, note_hand
from chalkboard.edits.grid import set_cell
from chalkboard.links.fields import Cells, Real, Texts
from chalkboard.notation import plain
from chalkboard.notation.cells import read_number
from chalkboard.notation.grid import Rows


def stepped(text: str, steps: int) -> str:
    """3 moves by ones, 0.25 by hundredths and 2/5 by fifths. Anything else moves by ones."""
    value = read_number(text.strip() or "0")
    if re.fullmatch(r"[-+]?\d*\.\d+|[-+]?[\d.]+e[-+]?\d+", text := text.strip().lower()):
        decimal = Decimal(text)
        return str(decimal + Decimal(steps).scaleb(int(decimal.as_tuple().exponent))).lower()
    return plain.number(value + (fmpq(steps, value.q) if isinstance(value, fmpq) else steps))


@action
def scrub(
    inputs: Draft, name: str, grab: int, steps: int, row: int = 0, column: int = 0, start: Rows | None = None
) -> None:
    """`steps` count from the text that this `grab` first found. What is no number stays as it is."""
    field, earlier = inputs.spec.by_name[name], by_hand(inputs)
    rows = (inputs.cells(field) or start or []) if isinstance(field, Cells) else [[inputs.text(field)]]
    if row >= len(rows) or column >= len(rows[row]):
        return
    first = earlier["first"] if earlier.get("grab") == grab else rows[row][column]
    try:
        text = stepped(first, steps) if steps else first
    except InputError:
        return
    if isinstance(field, Real):
        # A rate stops at its last step within the bounds.
        while steps and not _is_within(field, text):
            steps -= 1 if steps > 0 else -1
            text = stepped(first, steps) if steps else first
        inputs.set_texts({name: text})
    else:
        set_cell(inputs, name, row, column, text, rows)
    note_hand(inputs, grab=grab, first=first)


@action
def slide(inputs: Draft, texts: Texts) -> None:
    assign(inputs, texts)
    note_hand(inputs, slid=True)


def _is_within(field: Real, text: str) -> bool:
    try:
        field.read(text)
    except InputError:
        return False
    return True
