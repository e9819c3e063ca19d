"""A table's cell is a value as written, never a sum: 10-20 is a range, and 1/15/2024 a date."""

import re
from dataclasses import replace

from chalkboard.notation.cells import NOT_FINITE, comma_readings, is_numeric
from chalkboard.notation.grid import Grid, all_cells, map_cells

UNSIGNED = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
NUMBER = rf"[+−-]?{UNSIGNED}(?:%|/[0-9]+|(?:[+-](?:{UNSIGNED})?)?[ij]m?)?"
DATE = r"[0-9]{1,4}([-/.]) ?[0-9]{1,2}\1 ?[0-9]{2,4}\.?(?:[ T][0-9:.]+Z?)?|[0-9]{4}[-/][0-9]{1,2}[-/][0-9]"
STYLED = re.compile(
    r"\(?[+−-]?[$€£¥₩]? ?[+−-]?[0-9][0-9.,'’ \u00a0\u202f]*(?:[eE][+-]?[0-9]+)? ?[%$€£¥₩]?\)?"
)
FORMULA = re.compile(r"sqrt|√|pi\b|π|\\frac|[¼-¾⅐-⅞²³^]|\d//\d|[\d.][+−-][\d.e+-]*[ij]|\*", re.I)
DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
SPACED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([ '’\u00a0\u202f]\d{3})+([.,]\d+)?")
IN_BRACKETS = re.compile(r"^\((\d[\d.,]*)\)$")
_NUMBER, _DATE = re.compile(NUMBER), re.compile(DATE)


def is_number(cell: str, among_numbers: bool = False) -> bool:
    """On its own, a letter such as i or e is more likely a name."""
    if _NUMBER.fullmatch(cell):
        return True
    return bool(FORMULA.search(cell) or (among_numbers and cell.lstrip("+−-") in "ijeI")) and is_numeric(cell)


def is_value(cell: str, among_numbers: bool = False) -> bool:
    """A number in any style, or a date: what a header is not."""
    return is_number(cell, among_numbers) or bool(STYLED.fullmatch(cell) or _DATE.fullmatch(cell))


def is_missing(text: str) -> bool:
    text = text.strip()
    return text in ("", "?", "-", "—", ".") or (
        bool(NOT_FINITE.fullmatch(text)) and "inf" not in text.lower()
    )


def number_styles(grid: Grid) -> list[Grid]:
    """Settles what commas, dots and brackets mean. 1,5 proves a decimal comma; 1,000 proves nothing."""
    if not re.search(r"[,(−$€£¥₩%]|\d[ '’\u00a0\u202f]\d", "\n".join(map("\n".join, grid.rows))):
        return [grid]
    rows = map_cells(grid.rows, _without_marks)
    # Accounts write −3 as (3), and mathematics does not.
    signs = (
        {"brackets_negative": r"-\1", "brackets_plain": r"\1"}
        if any(map(IN_BRACKETS.match, all_cells(rows)))
        else {}
    )
    signed = [
        replace(
            grid,
            rows=[[IN_BRACKETS.sub(form, cell) for cell in row] for row in rows],
            notes=(*grid.notes, note),
        )
        for note, form in signs.items()
    ]
    return [each for reading in signed or [replace(grid, rows=rows)] for each in _comma_styles(reading)]


def _without_marks(cell: str) -> str:
    if not STYLED.fullmatch(cell):
        return cell
    cell = re.sub(r" ?[$€£¥₩] ?| (?=%)", "", cell).replace("−", "-")
    return re.sub(r"[\s'’]", "", cell) if SPACED_THOUSANDS.fullmatch(cell) else cell


def _comma_styles(grid: Grid) -> list[Grid]:
    options = {
        cell: found for cell in all_cells(grid.rows) if "," in cell and (found := comma_readings(cell))
    }
    sure = {found[0] != cell.replace(",", "") for cell, found in options.items() if len(found) == 1}
    if options and any(
        re.fullmatch(r"[+-]?\d*\.\d+", c) and not DOTTED_THOUSANDS.fullmatch(c) for c in all_cells(grid.rows)
    ):
        sure.add(False)
    # With both styles in one table, each such cell is left to be asked about.
    if not options or len(sure) == 2:
        return [grid]

    def styled(decimal_comma: bool) -> Grid:
        def respell(cell: str) -> str:
            if cell in options:
                return options[cell][-1 if decimal_comma else 0]
            return cell.replace(".", "") if decimal_comma and DOTTED_THOUSANDS.fullmatch(cell) else cell

        note = "decimal_comma" if decimal_comma else "thousands"
        return replace(grid, rows=map_cells(grid.rows, respell), notes=(*grid.notes, note))

    return [styled(decimal_comma) for decimal_comma in sure or (False, True)]
