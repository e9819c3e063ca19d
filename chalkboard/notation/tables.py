"""Plain rows, as files and spreadsheets hold them: their separator, header, and what stands round them."""

import csv
import re
from collections import Counter
from collections.abc import Container
from dataclasses import replace

from algorithms.errors import InputError
from chalkboard.notation.brackets import spaced_entries
from chalkboard.notation.grid import Grid, Rows, check_size, rectangular
from chalkboard.notation.values import is_missing, is_value, number_styles

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
NO_DATA = re.compile(
    r"sep=.|[\s|:]*(---[\s|:-]*)?|\s*(#+|%|//)( .*|[^\W\d]\w* .*)?|@(relation|data)\b.*", re.I
)
ARFF_COLUMN = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|(\S+))""", re.I)
COMMA_NUMBER = re.compile(r"[+−-]?\d+(,\d+)?([eE][+-]?\d+)?")
UNIT = re.compile(r"[(\[].*[)\]]|[kcmµn]?(m|g|s|L|l|V|A|N|J|W|Pa|Hz)[²³23]?(/\w+)?|min|h|°?[CFK]|%|-|[$€£₩]")
SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average|합계|평균|총계):?", re.I)
WORD = re.compile(r"[^\W\d_]{2}")


def read_table(text: str) -> list[Grid]:
    """Every plausible reading, the likeliest first."""
    numbered = {n: line for n, line in enumerate(text.split("\n"), 1) if not NO_DATA.fullmatch(line)}
    if declared := [n for n, line in numbered.items() if ARFF_COLUMN.match(line)]:
        names = ("".join(ARFF_COLUMN.findall(numbered.pop(n))[0]) for n in declared)
        numbered = {declared[0]: ",".join(names)} | {
            n: line.replace("'", '"') for n, line in numbered.items()
        }
    if not numbered:
        raise InputError("no_numbers")
    check_size(len(numbered) - 20, 1)
    lines, separator = list(numbered.values()), _separator(list(numbered.values()))
    data = lines[1:] if len(lines) > 1 and not re.search(r"\d,|^[\s\d.-]+$", lines[0]) else lines
    # Every comma could be a decimal mark, and no header says otherwise.
    commas_inside = separator == "," and (data is lines or "," not in lines[0])
    commas_inside = commas_inside and all(
        COMMA_NUMBER.fullmatch(word) for line in data for word in line.split()
    )
    if separator is None or (commas_inside and any(len(line.split()) > 1 for line in data)):
        return _spaced(numbered)
    if separator == ";" and (len(lines) == 1 or not any(";" in line.rstrip("; ") for line in lines)):
        return _semicolons_end_rows(lines)
    if commas_inside:
        column = laid_out({n: [line] for n, line in numbered.items()}, "one_column")
        if len({line.count(",") for line in lines}) > 1:
            return [replace(grid, certain=data is not lines) for grid in column]
        return laid_out(_fields(numbered, ","), "commas") + column
    return laid_out(_fields(numbered, separator), SEPARATORS[separator])


def laid_out(rows: dict[int, list[str]], note: str, indented: Container[int] = ()) -> list[Grid]:
    """Rows by their number in the file. Titles and notes are set aside; a doubtful header is asked about."""
    rows = {n: cells for n, row in rows.items() if any(cells := [cell.strip() for cell in row])}
    if not rows:
        raise InputError("no_numbers")
    check_size(len(rows) - 20, 1)
    used = {j for row in rows.values() for j, cell in enumerate(row) if cell}
    if len(used) < max(map(len, rows.values())):
        rows = {n: [cell for j, cell in enumerate(row) if j in used] for n, row in rows.items()}
    lines, table = list(rows), list(rows.values())
    valued = [row for row in table[-300:] if any(map(is_value, row))] or table
    width = max(Counter(map(len, valued)).items(), key=lambda each: each[::-1])[0]
    numeric = [
        j for j in range(width) if 2 * sum(j < len(row) and is_value(row[j]) for row in valued) > len(valued)
    ]

    def is_words(row: list[str]) -> bool:
        """A title, a header or a note: it starts with a word, and its numbers do not fill the columns."""
        filled = [cell for cell in row if cell]
        if len(row) == width and all(is_value(row[j], True) or is_missing(row[j]) for j in numeric):
            return (
                bool(numeric)
                and not any(map(is_value, row))
                and len(table) > 1
                and (row is table[0] or all(map(UNIT.fullmatch, filled)))
                and len(filled) > 1
            )
        return not any(map(is_value, row)) or (
            len(filled) < width and not is_value(filled[0]) and bool(WORD.search(filled[0]))
        )

    start, end = next((i for i, row in enumerate(table) if not is_words(row)), 0), len(table)
    while end > start + 1 and (is_words(table[end - 1]) or SUMMARY.fullmatch(table[end - 1][0])):
        end -= 1
    # Each reading is the header's row, if any, and the first row of data.
    heads = [
        i
        for i in range(start)
        if len(table[i]) in (width, width - 1)
        and sum(map(bool, table[i])) >= max(width - 1, 1)
        and any(re.search(r"\w", cell) for cell in table[i])
    ]
    if len(heads) > 1 and 2 * sum(map(bool, map(UNIT.fullmatch, table[heads[-1]]))) > width:
        heads.pop()
    ways: list[tuple[int | None, int]] = [(heads[-1] if heads else None, start)]
    if not heads and end - start > 1 and (doubt := _might_be_header(table[start:end], numeric, width, note)):
        ways = [(start, start + 1), *ways][: 1 if doubt == "surely" else 2]
    elif heads and end - start > 1 and len(table[heads[-1]]) < width and lines[heads[-1]] not in indented:
        ways += [(None, start)] * any(re.match(r"[-+−.]*\d", row[0]) for row in table[start:end])
    readings = []
    for head, first in ways:
        header = [] if head is None else table[head]
        kept = [i for i in range(first, end) if table[i] != header]
        skipped = [
            " ".join(filter(None, table[i])) for i in (*range(first), *range(end, len(table))) if i != head
        ]
        numbers = [lines[i] for i in kept]
        body = rectangular([table[i] for i in kept], numbers)
        # A header that is one short has a column of row labels under its corner, as pandas and R print.
        header = ([""] * (len(body[0]) - len(header)) + header)[: len(body[0])] if header else []
        notes = (note, *["no_header"] * (len(ways) > 1 and head is None))
        certain = not any(map(_might_be_data, [*skipped, *[" ".join(header)] * bool(heads)]))
        grid = Grid(body, tuple(header), notes, tuple(skipped), lines=tuple(numbers))
        readings += number_styles(replace(grid, certain=certain))
    return readings


def _might_be_data(line: str) -> bool:
    """A title can hold a year or two. A damaged row starts with a number, or has a decimal among several."""
    words = [word for word in re.split(r"[\s,]+", line) if re.search(r"\w", word)]
    numbers = list(filter(is_value, words))
    return len(numbers) > 1 and (words[0] in numbers or any(re.search(r"\d\.\d+$", word) for word in numbers))


def _might_be_header(rows: Rows, numeric: list[int], width: int, note: str) -> str:
    """For a first row that holds numbers, or a table that holds none: surely, maybe, or nothing."""
    first, *body = rows
    if not numeric:
        recurs = [first[j] in column for j, column in enumerate(zip(*body, strict=False)) if j < len(first)]
        return "surely" if width > 1 and len(body) > 2 and not any(recurs) else ""
    if first in ([*map(str, range(width - 1))], ["", *map(str, range(width - 1))]) and width > 1:
        return "surely" if len(first) == width or note == "spaces" else ""
    if len(first) != width:
        return ""
    if not all(is_value(first[j], True) or is_missing(first[j]) for j in numeric):
        return "maybe" if WORD.search("".join(first)) else ""
    named, decimals = [first[j] for j in numeric], any("." in cell for cell in body[0])
    counts = (
        named[0].isdecimal()
        and len(named[0]) < 5
        and named == [str(int(named[0]) + k) for k in range(len(named))]
    )
    as_pandas = named[0] == "0" and note != "spaces" and (len(named) > 2 or decimals)
    as_years = counts and 1800 < int(named[0]) < 2200 and len(body[0][numeric[0]]) != 4
    return "maybe" if counts and len(named) > 1 and (as_pandas or as_years) else ""


def _separator(lines: list[str]) -> str | None:
    bare = [re.sub(r'"[^"]*"|\([^()]*\)', "", line) for line in lines[-200:]]
    bare = [line for line in bare if re.search(r"\d", line)] or bare
    found = next((each for each in SEPARATORS if 2 * sum(each in line for line in bare) >= len(bare)), None)
    # Old data files line their numbers up with spaces, and put a tab before the last column.
    return None if found == "\t" and re.search(r"[\d.] {2,}[-\d.?]", bare[-1]) else found


def _fields(lines: dict[int, str], separator: str) -> dict[int, list[str]]:
    numbers, edges = list(lines), " |" * (separator == "|")
    reader = csv.reader(
        (line.strip(edges) + "\n" for line in lines.values()), delimiter=separator, skipinitialspace=True
    )
    try:
        return {numbers[line - 1]: row for line, row in ((reader.line_num, row) for row in reader)}
    except csv.Error:
        raise InputError("quotes") from None


def _spaced(lines: dict[int, str]) -> list[Grid]:
    def entries(line: str, join_signs: bool = True) -> list[str]:
        if re.search(r"(^|\s\s)\*(\s\s|$)", line):
            raise InputError("star_entry")
        if not re.search(r'[-+−*/^×]\s|\s[*/^×]|[(\[{"⋅]|j', line) or (
            WORD.search(line) and not re.search(r'[\d"]', line)
        ):
            return line.split()
        # Julia prints a dot for a zero that is not stored.
        return [e.strip('"') for e in spaced_entries(re.sub(r"(?<!\S)⋅(?!\S)", "0", line), join_signs)]

    texts = list(lines.values())
    # One column under a header of several words is still one column.
    single = len(texts) > 2 and all(len(line.split()) == 1 for line in texts[-2:])
    rows = {
        n: [line] if single and not is_value(line.split()[0]) else entries(line) for n, line in lines.items()
    }
    readings = laid_out(
        rows, "spaces", {n for n, line in list(lines.items())[:20] if re.match(r' {2}|"', line)}
    )
    if len(texts) == 1 and re.fullmatch(r"-?\d+ \d+/\d+", texts[0].strip()):
        readings.append(Grid([[texts[0].strip()]], notes=("mixed_number",)))
    elif len(texts) == 1:
        readings.append(Grid([entries(texts[0], False)], notes=("spaces",)))
    return readings


def _semicolons_end_rows(lines: list[str]) -> list[Grid]:
    """MATLAB's rows without their brackets, or one line of a spreadsheet: 1,5;2,5 is either."""
    pieces = [piece.strip() for line in lines for piece in line.split(";") if piece.strip()]
    as_cells = len(lines) == 1 and len(pieces) > 1 and all(map(COMMA_NUMBER.fullmatch, pieces))
    rows = [piece.split(",") if "," in piece else spaced_entries(piece) for piece in pieces]
    even = not as_cells or len(set(map(len, rows))) == 1
    as_rows = laid_out(dict(enumerate(rows, 1)), "semicolon_rows") if even else []
    return (laid_out({1: pieces}, "semicolons") if as_cells else []) + as_rows
