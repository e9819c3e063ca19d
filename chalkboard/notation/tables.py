"""Tables as spreadsheets and people write them: separators, titles, headers and decimal commas."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from functools import partial

from algorithms.errors import InputError
from chalkboard.notation.brackets import spaced_entries
from chalkboard.notation.cells import comma_readings, is_numeric
from chalkboard.notation.grid import Grid, Rows, all_cells, check_size, map_cells, rectangular

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
COMMA_NUMBER = re.compile(r"[+−-]?\d+(,\d+)?([eE][+-]?\d+)?")
DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(\.\d{3})+")
SPACED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([ '’\u00a0\u202f]\d{3})+([.,]\d+)?")
IN_BRACKETS = re.compile(r"^\((\d[\d.,]*)\)$")
MATLAB_SCALE = re.compile(r"(\d\.\d+e[+-]\d+) +\*")


def read_table(text: str) -> list[Grid]:
    """Every plausible reading, the likeliest first."""
    lines = [
        line for line in text.splitlines() if not re.fullmatch(r"sep=.|[\s|:]*(---[\s|:-]*)?|\w+ =", line)
    ]
    if not lines:
        raise InputError("no_numbers")
    check_size(len(lines) - 20, 1)
    if scale := MATLAB_SCALE.fullmatch(lines[0].strip()):
        rows = map_cells(
            rectangular([spaced_entries(line, True) for line in lines[1:]]), lambda c: f"({c})*{scale[1]}"
        )
        return [Grid(rows, notes=("scaled",))]
    if re.match(r"\s*Columns? \d+ (through|to) ", lines[0]):
        raise InputError("elided")
    separator = _separator(lines)
    if separator == ";" and (len(lines) == 1 or not any(";" in line.rstrip("; ") for line in lines)):
        return _semicolons_end_rows(lines)
    if separator is None:
        return _spaced(lines)
    if separator == "|":
        lines = [line.strip().strip("|") for line in lines]
    rows = _fields(lines, separator)
    return _commas(lines, rows) if separator == "," else tidy(rows, SEPARATORS[separator])


def tidy(rows: Rows, note: str) -> list[Grid]:
    """Set aside what surrounds the numbers, then settle what their commas and dots mean."""
    rows = [row for row in map_cells(rows, str.strip) if any(row)]
    check_size(len(rows) - 20, max(map(len, rows), default=0))
    used = {j for row in rows for j, cell in enumerate(row) if cell}
    rows = [[cell for j, cell in enumerate(row) if j in used] for row in rows]
    filled = Counter(sum(map(bool, row)) for row in rows)
    width = max(filled, key=lambda n: (filled[n], n), default=0)

    def is_remark(row: list[str]) -> bool:
        texts = list(filter(None, row))
        return not is_numeric(texts[0]) and (texts[0].startswith("#") or len(texts) < min(width, 3))

    start = next((i for i, row in enumerate(rows) if not is_remark(row) and _is_data(row)), 0)
    end = len(rows)
    while end > start + 1 and is_remark(rows[end - 1]) and not _is_data(rows[end - 1]):
        end -= 1
    above, body = rows[:start], rows[start:end]
    header = above.pop() if above and sum(map(bool, above[-1])) >= max(width - 1, 1) else []
    if not header and len(body) > 1 and _names_columns(body):
        header = body.pop(0)
    if (
        body
        and len(header) == len(body[0]) - 1
        and all(row[0] == str(i) for i, row in enumerate(body, _first_index(body)))
    ):
        header = ["", *header]
    notes = [note]
    if len(header) > 1 and not header[0] and len(set(next(zip(*body, strict=False), ()))) == len(body):
        header, body = header[1:], [row[1:] for row in body]
        notes.append("row_names")
    skipped = tuple(" ".join(filter(None, row)) for row in above + rows[end:])
    grid = Grid(rectangular(body), tuple(header), tuple(notes), skipped)
    if header and len(header) != len(body[0]):
        grid = replace(grid, header=(), skipped=(*skipped, " ".join(header)))
    return [styled for signed in _bracketed_numbers(grid) for styled in _number_styles(signed)]


def _bracketed_numbers(grid: Grid) -> list[Grid]:
    """Accounts write −3 as (3), and mathematics does not."""
    if not any(map(IN_BRACKETS.fullmatch, all_cells(grid.rows))):
        return [grid]
    return [
        replace(grid, rows=map_cells(grid.rows, partial(IN_BRACKETS.sub, form)), notes=(*grid.notes, note))
        for form, note in ((r"-\1", "brackets_negative"), (r"\1", "brackets_plain"))
    ]


def _first_index(body: Rows) -> int:
    """pandas counts rows from 0, and R from 1."""
    return int(body[0][0] == "1")


def _is_data(row: list[str]) -> bool:
    # On their own, i, j and e are more likely the names of columns.
    return any(is_numeric(cell) and cell.lower() not in ("i", "j", "e") for cell in row) or all(
        map(is_numeric, row)
    )


def _names_columns(body: Rows) -> bool:
    """A header of numbers, as pandas writes it: an empty corner, then 0, 1, 2…"""
    return len(body[0]) > 1 and body[0] == ["", *map(str, range(len(body[0]) - 1))] and body[1][0] == "0"


def _separator(lines: list[str]) -> str | None:
    bare = [re.sub(r'"[^"]*"|\([^()]*\)', "", line) for line in lines[-200:]]
    with_digits = [line for line in bare if re.search(r"\d", line)] or bare
    for separator in SEPARATORS:
        if 2 * sum(separator in line for line in with_digits) >= len(with_digits):
            return separator
    return None


def _fields(lines: list[str], separator: str) -> Rows:
    try:
        return list(csv.reader(io.StringIO("\n".join(lines)), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise InputError("quotes") from None


def _spaced(lines: list[str]) -> list[Grid]:
    def entries(line: str, join_signs: bool) -> list[str]:
        if not re.search(r'[-+−*/^×]\s|\s[*/^×]|[(\[{"]|j', line):
            return line.split()
        try:
            return [entry.strip('"') for entry in spaced_entries(line, join_signs)]
        except InputError as error:
            if error.code == "depth":
                raise
            return line.split()

    # One column under a header of several words is still one column.
    single = len(lines) > 2 and all(len(line.split()) == 1 for line in lines[-2:])
    rows = [
        [line] if single and not any(map(is_numeric, line.split()[:1])) else entries(line, True)
        for line in lines
    ]
    if any(cell in ("...", "…") for cell in all_cells(rows)):
        raise InputError("elided")
    readings = tidy(rows, "spaces")
    if len(lines) == 1 and re.fullmatch(r"-?\d+ \d+/\d+", lines[0].strip()):
        readings.append(Grid([[lines[0].strip()]], notes=("mixed_number",)))
    elif len(lines) == 1 and (signed := entries(lines[0], False)) != rows[0]:
        readings.append(Grid([signed], notes=("spaces",)))
    return readings


def _semicolons_end_rows(lines: list[str]) -> list[Grid]:
    """MATLAB's rows without their brackets, or one line of a spreadsheet: 1,5;2,5 is either."""
    pieces = [piece.strip() for line in lines for piece in line.split(";") if piece.strip()]
    readings = []
    if len(lines) == 1 and len(pieces) > 1 and all(map(COMMA_NUMBER.fullmatch, pieces)):
        readings = tidy([pieces], "semicolons")
    try:
        rows = [piece.split(",") if "," in piece else spaced_entries(piece, True) for piece in pieces]
        return readings + tidy(rows, "semicolon_rows")
    except InputError:
        if not readings:
            raise
        return readings


def _commas(lines: list[str], rows: Rows) -> list[Grid]:
    """Commas part the entries, unless every one of them could sit inside a number."""
    data = lines[1:] if not re.search(r"\d,|^[\s\d.-]+$", lines[0]) else lines
    inside = all(COMMA_NUMBER.fullmatch(word) for line in data for word in line.split())
    if not inside or (data is not lines and "," in lines[0]):
        return tidy(rows, "commas")
    if any(len(line.split()) > 1 for line in data):
        return _spaced(lines)
    one_column = tidy([[line] for line in lines], "one_column")
    if len({line.count(",") for line in lines}) > 1:
        return [replace(grid, certain=data is not lines and grid.certain) for grid in one_column]
    return tidy(rows, "commas") + one_column


def _number_styles(grid: Grid) -> list[Grid]:
    """1,5 proves a decimal comma, and 1.5 a decimal point. 1,000 alone proves neither."""
    rows = grid.rows
    if any(map(SPACED_THOUSANDS.fullmatch, all_cells(rows))):
        rows = map_cells(rows, lambda c: re.sub(r"[\s'’]", "", c) if SPACED_THOUSANDS.fullmatch(c) else c)
    options = {cell: comma_readings(cell.replace("−", "-")) for cell in all_cells(rows) if "," in cell}
    options = {cell: readings for cell, readings in options.items() if readings}
    if not options:
        return [replace(grid, rows=rows)]
    sure = {
        readings[0] != cell.replace(",", "").replace("−", "-")
        for cell, readings in options.items()
        if len(readings) == 1
    }
    if any(re.fullmatch(r"[+-]?\d*\.\d+", c) and not DOTTED_THOUSANDS.fullmatch(c) for c in all_cells(rows)):
        sure.add(False)
    if len(sure) == 2:
        # Both styles in one table: each such cell is left to be asked about.
        return [replace(grid, rows=rows)]

    def styled(decimal_comma: bool) -> Grid:
        def respell(cell: str) -> str:
            if cell in options:
                return options[cell][-1 if decimal_comma else 0]
            return cell.replace(".", "") if decimal_comma and DOTTED_THOUSANDS.fullmatch(cell) else cell

        note = "decimal_comma" if decimal_comma else "thousands"
        return replace(grid, rows=map_cells(rows, respell), notes=(*grid.notes, note))

    return [styled(decimal_comma) for decimal_comma in sure or (False, True)]
