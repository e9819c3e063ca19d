"""Matrices as programs write them: MATLAB, NumPy, Python, SymPy, Wolfram and LaTeX."""

import re

from algorithms.errors import InputError
from chalkboard.notation.cells import MAX_DEPTH
from chalkboard.notation.grid import Grid, Rows, check_size, map_cells, rectangular, transposed

QUOTED = r'"(?:[^"]|"")*+"'
STRUCTURE = re.compile(QUOTED + r"|[()\[\]{},;\n]|[^\S\n]+")
WRAPPER = re.compile(r"(?:\w+\.)?(?:as)?(?:array|\w*matrix|tensor|mat)(?:\((.*)\)|form\[(.*)\])", re.I | re.S)
TRANSPOSE = re.compile(r"(?<=[\])}])(\.?['’]|\.T|\^\{?(?:T|\\top)\}?|ᵀ)$")
ENVIRONMENT = re.compile(
    r"\\begin\{(?:\w*matrix\*?|array)\}(?:\{[lcr| ]*\}|\[[lcr]\])?(.*)\\end\{[\w*]+\}", re.S
)
LATEX_FRAME = re.compile(r"\\left ?[(\[]|\\right ?[)\]]|\\[\[\]()]|[\s$.,]")
SPACED_OPERANDS = re.compile(r"[\w.)\]}] +[\w.(\\√]")
OPERATORS = "+-−*/^×"
PAIRS = {"(": ")", "[": "]", "{": "}"}


def read_bracketed(text: str, in_link: bool) -> list[Grid] | None:
    """The readings of a bracketed matrix, or None if the text is not one."""
    text = re.sub(r"\A\s*[^\W\d]\w{0,30} ?(:=|=|<-)", "", text).strip().removesuffix(";").rstrip()
    if flip := TRANSPOSE.search(text[-12:]):
        inner = text.removesuffix(flip[0])
        readings = None if TRANSPOSE.search(inner[-12:]) else read_bracketed(inner, in_link)
        # In MATLAB a bare ' also conjugates.
        turn = _conjugated if flip[0] in "'’" else str
        return readings and [
            Grid(map_cells(transposed(g.rows), turn), notes=(*g.notes, "transposed")) for g in readings
        ]
    if "\\begin{" in text[:100]:
        return [Grid(_latex_rows(text, in_link), notes=("latex",))]
    if wrapped := WRAPPER.fullmatch(text):
        text = split(wrapped[1] or wrapped[2] or "", ",")[0].strip()
    if not _is_list(text):
        return _bracketed_lines(text, in_link)
    items = [item for item in split(text[1:-1], ",;\n ") if item]
    if items and all(map(_is_list, items)):
        check_size(len(items), 1)
        # Where commas part the rows, a space within one may be a plus sign that a link has lost.
        strict = in_link and len(split(text[1:-1], ",")) > 1
        return _readings(
            [item[1:-1].replace("\n", " ") for item in items], text[0] == "{" and not in_link, strict
        )
    lines = split(re.sub(r",[^\S\n]*\n", ",", text[1:-1]) if text[0] != "[" else text[1:-1], ";\n")
    return _readings([line for line in lines if line.strip()], text[0] == "{" and not in_link, False)


def split(text: str, separators: str) -> list[str]:
    """Split outside brackets and quotes. A space in `separators` stands for any run of blanks."""
    pieces, start = [], 0
    expected: list[str] = []
    for match in STRUCTURE.finditer(text):
        token = match[0]
        if token in PAIRS:
            expected.append(PAIRS[token])
            if len(expected) > MAX_DEPTH:
                raise InputError("depth", limit=MAX_DEPTH)
        elif token in ")]}":
            if not expected or expected.pop() != token:
                raise InputError("brackets")
        elif not expected and (" " if token != "\n" and token.isspace() else token) in separators:
            pieces.append(text[start : match.start()])
            start = match.end()
    if expected:
        raise InputError("brackets")
    return [*pieces, text[start:]]


def spaced_entries(line: str, join_signs: bool) -> list[str]:
    """Entries between blanks. A lone + or − joins both neighbours, or else signs the next one."""
    entries: list[str] = []
    for piece in filter(None, split(line, " ")):
        binary = piece[0] in "*/^×" or (join_signs and piece in OPERATORS)
        # NumPy pads the real part of a complex number: 1. +2.j
        padded = bool(
            entries and re.fullmatch(r"[+-][\d.]+j", piece) and re.fullmatch(r"-?\d+\.\d*", entries[-1])
        )
        if entries and (binary or padded or entries[-1][-1] in OPERATORS):
            entries[-1] += piece
        else:
            entries.append(piece)
    return entries


def _readings(lines: list[str], spaces_multiply: bool, strict: bool) -> list[Grid]:
    joined, signed = (
        [_entries(line, row, join_signs, spaces_multiply, strict) for row, line in enumerate(lines, 1)]
        if join_signs or any(re.search(r"\s[-+−]\s", line) for line in lines)
        else []
        for join_signs in (True, False)
    )
    both = [joined] if signed in ([], joined) else [joined, signed]
    even = [rows for rows in both if len(set(map(len, rows))) == 1] or [joined]
    return [Grid(rectangular(rows), notes=("brackets",)) for rows in even]


def _entries(line: str, row: int, join_signs: bool, spaces_multiply: bool, strict: bool) -> list[str]:
    entries = [entry.strip() for entry in split(line, ",")]
    if len(entries) > 1 and not entries[-1]:
        entries.pop()
    elif len(entries) == 1 and not spaces_multiply:
        entries = spaced_entries(line, join_signs)
        if strict and len(entries) > 1 and re.search(r"[^\d\s.+-]", line):
            raise InputError("mixed_separators", text=line, row=row)
    if any(entry in ("...", "…") for entry in entries):
        raise InputError("elided")
    for entry in entries:
        if not spaces_multiply and entry[:1] not in "\"'" and SPACED_OPERANDS.search(entry):
            raise InputError("mixed_separators", text=entry, row=row)
    return [_unquoted(entry) for entry in entries]


def _unquoted(entry: str) -> str:
    return entry[1:-1].replace('""', '"') if len(entry) > 1 and entry[0] == entry[-1] in "\"'" else entry


def _is_list(text: str) -> bool:
    """One pair of brackets round everything. Round ones must hold several entries: (1+i) is a number."""
    if text[:1] not in PAIRS:
        return False
    if text[-1] != PAIRS[text[0]]:
        return False
    try:
        pieces = split(text[1:-1], ",;")
        return text[0] != "(" or len(pieces) > 1 or len(spaced_entries(pieces[0], True)) > 1
    except InputError as error:
        if error.code == "depth":
            raise
        return False


def _bracketed_lines(text: str, in_link: bool) -> list[Grid] | None:
    """Vectors listed with no brackets round them all: (1, 2), (3, 4)."""
    if text[:1] not in PAIRS:
        return None
    items = [item for item in split(text, ",;\n ") if item]
    if not all(map(_is_list, items)):
        return None
    return _readings([item[1:-1] for item in items], False, in_link)


def _latex_rows(text: str, in_link: bool) -> Rows:
    body = ENVIRONMENT.search(text) if text.count("\\begin{") == 1 else None
    if not body:
        raise InputError("brackets")
    # A factor or a power outside the brackets would change every entry.
    outside = re.sub(r"^.*=", "", text[: body.start()], flags=re.S) + text[body.end() :]
    if extra := LATEX_FRAME.sub("", outside):
        raise InputError("outside_matrix", text=extra)
    if re.search(r"\\[cvdl]?dots", body[1]):
        raise InputError("elided")
    lines = re.split(r"\\\\(?:\[[\w.]+\])?", body[1].replace("\\hline", ""))
    rows = [[cell.strip() for cell in line.split("&")] for line in lines if line.strip()]
    for row, cells in enumerate(rows, 1):
        for cell in cells:
            if in_link and re.search(r"[\d}] +(\d|i|\\sqrt|\\frac)", cell):
                raise InputError("mixed_separators", text=cell, row=row)
    return rectangular(rows)


def _conjugated(cell: str) -> str:
    return re.sub(r"(?<![a-z])[ij](?![a-z])", "(-i)", cell, flags=re.I)
