"""Matrices as programs and books write them. Every character is read by this grammar, or the text is refused.

text   = item, { separator, item }          several items must all be vectors
item   = [ name, "=" ], value, [ transpose ]
value  = list | call | LaTeX matrix
list   = "[", rows or lists, "]"            also in ( ) or { }
call   = array(list, known options) | matrix(list, list, …) | R's c, matrix, rbind and cbind
"""

import re

from algorithms.errors import InputError
from chalkboard.notation.cells import MAX_DEPTH
from chalkboard.notation.grid import Grid, Rows, all_cells, check_size, map_cells, rectangular, transposed

STRUCTURE = re.compile(r'"(?:[^"]|"")*+"|[()\[\]{},;\n]|[^\S\n]+')
COMMENT = re.compile(r"(?:^|(?<=[\s,;\]]))(?:#|(?<!\d )%).*", re.M)
NAME = re.compile(r"(?<![\w\\])(?:\\?[^\W\d][\w{}\\]{0,30}) ?(?::=|=|<-)\s*")
CALL = re.compile(
    r"(?:\w+\.)?((?:as)?(?:array|\w*matrix(?:form)?|tensor|mat|c|[rc]bind))[(\[](.*)[)\]]", re.I | re.S
)
HARMLESS_OPTION = re.compile(
    r"(dtype|device|requires_grad|grad_fn|shape) ?=.*|(np\.)?(float|complex)\d*", re.S
)
TRANSPOSE = re.compile(r"(?<=[\])}])(\.?['’]|\.T|\^\{?(?:T|\\top)\}?|ᵀ)$")
ENVIRONMENT = re.compile(
    r"\\begin\{(?:\w*matrix\*?|array)\}(?:\{[lcr| ]*\}|\[[lcr]\])?(.*?)\\end\{[\w*]+\}", re.S
)
LATEX_FRAME = re.compile(
    r"\\(begin|end)\{(equation|align|gather)\*?\}|\\(left|right) ?[][()]|\\q?quad|\\[][(),;\\]|[\s$.,&]"
)
PAIRS = {"(": ")", "[": "]", "{": "}"}
# NumPy and Python break a printed line near 75 characters.
WRAPPED = 55


def read_bracketed(text: str, in_link: bool) -> list[Grid] | None:
    """The readings of bracketed mathematics, or None if the text is plain rows or a lone number."""
    text = COMMENT.sub("", text).strip().removesuffix(";")
    if "\\begin{" in text:
        return [Grid(_latex(text, in_link), notes=("latex",))]
    first = text[named.end() :] if (named := NAME.match(text)) else text
    if not (first[:1] in PAIRS or CALL.fullmatch(first[: first.rfind(")") + 1]) or CALL.fullmatch(first)):
        if factor := re.fullmatch(r"([^][\n]{1,40}?)\s*(?<![a-zA-Z])\[[^]]*[,; ].*\]", first, re.S):
            raise InputError("outside_matrix", text=factor[1])
        return None
    # Names stand outside all brackets, so options such as nrow=3 are left alone.
    named_parts = (re.sub(r"^(and )?" + NAME.pattern, "", part.strip()) for part in split(first, ",;\n"))
    items = [item for part in named_parts for item in split(part, " ") if item and item != "and"]
    check_size(len(items), 1)
    values = [_item(item, in_link) for item in items]
    if not any(values):
        return None
    if not all(values):
        raise InputError(
            "outside_matrix", text=" ".join(i for i, v in zip(items, values, strict=True) if not v)
        )
    readings = values[0] if len(values) == 1 else [_stacked([each[0] for each in values])]
    return [Grid(rectangular(rows), notes=("brackets",)) for rows in readings]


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


def spaced_entries(line: str, join_signs: bool = True) -> list[str]:
    """Entries between blanks. A lone + or − joins both neighbours, or else signs the next one."""
    entries: list[str] = []
    for piece in filter(None, split(line, " ")):
        binary = piece[0] in "*/^×" or (join_signs and piece in "+-−")
        # NumPy pads the real part of a complex number: 1. +2.j
        padded = entries and re.fullmatch(r"-?\d+\.\d* [+-][\d.]+j", f"{entries[-1]} {piece}")
        if entries and (binary or padded or entries[-1][-1] in "+-−*/^×"):
            entries[-1] += piece
        else:
            entries.append(piece)
    return entries


def _item(text: str, in_link: bool) -> list[Rows]:
    """Its readings, or none if it is no list at all."""
    if (flip := TRANSPOSE.search(text[-12:])) and not TRANSPOSE.search(text.removesuffix(flip[0])[-12:]):
        # In MATLAB a bare ' also conjugates.
        turn = (lambda cell: re.sub(r"(?<![a-z])[ij](?![a-z])", "(-i)", cell)) if flip[0] in "'’" else str
        return [
            map_cells(transposed(rectangular(rows)), turn)
            for rows in _item(text.removesuffix(flip[0]), in_link)
        ]
    if call := CALL.fullmatch(text):
        return _call(call[1], [part.strip() for part in split(call[2], ",")], in_link)
    if not _is_list(text):
        return []
    body, multiplies = text[1:-1], text[0] == "{" and not in_link
    parts = [part for part in split(body, ",;\n ") if part]
    if {"...", "…"} & set(parts):
        raise InputError("elided")
    if parts and all(map(_is_list, parts)):
        # Where commas part the rows, a space within one may be a plus sign that a link has lost.
        strict = in_link and len(split(body, ",")) > 1
        return _rows([part[1:-1].replace("\n", " ") for part in parts], multiplies, strict)
    lines, unbroken = (
        [line for line in split(each, ";\n") if line.strip()] for each in (body, body.replace("\n", " "))
    )
    goes_on = len(unbroken) < len(lines) and (len(lines[0]) > WRAPPED or lines[0].rstrip().endswith(","))
    readings = _rows(lines, multiplies, False) + (
        _rows(unbroken, multiplies, False) if goes_on and ";" not in body else []
    )
    return [rows for rows in readings if len(set(map(len, rows))) == 1] or readings[:1]


def _call(name: str, arguments: list[str], in_link: bool) -> list[Rows]:
    if name == "c":
        return [[arguments]]
    options = dict(
        each.replace(" ", "").split("=", 1) for each in arguments if re.match(r"(n(row|col)|byrow) ?=", each)
    )
    given = [
        each
        for each in arguments
        if not HARMLESS_OPTION.fullmatch(each) and each.split("=")[0].strip() not in options
    ]
    values = [_item(each, in_link) for each in given]
    if not values or not all(values) or (given[0].startswith("c(") and name == "matrix" and len(given) > 1):
        raise InputError("call_arguments", text=name)
    if len(values) > 1:
        rows = _stacked([each[0] for each in values])
        return [transposed(rectangular(rows)) if name == "cbind" else rows]
    # Inside a call, a line break never ends a row.
    rows, entries = values[0][-1], list(all_cells(values[0][-1]))
    if name == "matrix" and given[0].startswith("c("):
        return [_shaped_as_in_r(entries, options)]
    if options:
        raise InputError("call_arguments", text=name)
    # SymPy stands a flat list upright, and NumPy does not.
    return (
        [rows, transposed(rows)] if name == "Matrix" and not in_link and given[0].count("[") == 1 else [rows]
    )


def _shaped_as_in_r(entries: list[str], options: dict[str, str]) -> Rows:
    sizes = {key: int(text) for key, text in options.items() if re.fullmatch("[1-9][0-9]{0,5}", text)}
    height = sizes.get("nrow") or len(entries) // sizes.get("ncol", 1) or 1
    width, by_row = sizes.get("ncol") or len(entries) // height, options.pop("byrow", "F")
    if (
        height * width != len(entries)
        or sizes.keys() != options.keys()
        or by_row not in ("T", "TRUE", "F", "FALSE")
    ):
        raise InputError("call_arguments", text="matrix")
    return [
        entries[i * width : (i + 1) * width] if by_row[0] == "T" else entries[i::height]
        for i in range(height)
    ]


def _stacked(vectors: list[Rows]) -> Rows:
    if any(len(rows) > 1 and max(map(len, rows)) > 1 for rows in vectors):
        raise InputError("several_matrices")
    return [list(all_cells(rows)) for rows in vectors]


def _rows(lines: list[str], spaces_multiply: bool, strict: bool) -> list[Rows]:
    """In [1 - 2], the sign may join or part."""
    ways = [True, False][: 1 + any(re.search(r"\s[-+−]\s", line) for line in lines)]
    readings = [
        [_entries(line, n, way, spaces_multiply, strict) for n, line in enumerate(lines, 1)] for way in ways
    ]
    return [rows for rows in readings if len(set(map(len, rows))) == 1] or readings[:1]


def _entries(line: str, row: int, join_signs: bool, spaces_multiply: bool, strict: bool) -> list[str]:
    entries = [entry.strip() for entry in split(line, ",")]
    if len(entries) > 1 and not entries[-1]:
        entries.pop()
    elif len(entries) == 1 and not spaces_multiply:
        entries = spaced_entries(line, join_signs)
        if strict and len(entries) > 1 and re.search(r"[^\d\s.+-]", line):
            raise InputError("mixed_separators", text=line, row=row)
    if {"...", "…"} & set(entries):
        raise InputError("elided")
    for entry in entries:
        if not spaces_multiply and entry[:1] not in "\"'" and re.search(r"[\w.)\]}] +[\w.(\\√]", entry):
            raise InputError("mixed_separators", text=entry, row=row)
    return [e[1:-1].replace('""', '"') if len(e) > 1 and e[0] == e[-1] in "\"'" else e for e in entries]


def _is_list(text: str) -> bool:
    """One pair of brackets round everything. Round ones must hold several entries: (1+i) is a number."""
    try:
        pieces = split(text[1:-1], ",;") if text and PAIRS.get(text[0]) == text[-1] else []
        return bool(pieces) and (text[0] != "(" or len(pieces) > 1 or len(spaced_entries(pieces[0])) > 1)
    except InputError as error:
        if error.code == "depth":
            raise
        return False


def _latex(text: str, in_link: bool) -> Rows:
    if not (bodies := ENVIRONMENT.findall(text)):
        raise InputError("brackets")
    *before, after = ENVIRONMENT.split(text)[::2]
    turned = len(bodies) == 1 and (flip := TRANSPOSE.search("}" + LATEX_FRAME.sub("", after)))
    # A factor or a power outside the brackets would change every entry.
    outside = LATEX_FRAME.sub("", "".join(part.rpartition("=")[2] for part in before) + after)
    if extra := outside.removesuffix(flip[0] if turned and flip else ""):
        raise InputError("outside_matrix", text=extra)
    if any(re.search(r"\\[cvdl]?dots", body) for body in bodies):
        raise InputError("elided")
    lines = (re.split(r"\\\\(?:\[[\w.]+\])?", body.replace("\\hline", "")) for body in bodies)
    matrices = [
        rectangular([[c.strip() for c in line.split("&")] for line in each if line.strip()]) for each in lines
    ]
    rows = matrices[0] if len(matrices) == 1 else rectangular(_stacked(matrices))
    for cell in all_cells(rows):
        if in_link and re.search(r"[\d}] +(\d|i|\\sqrt|\\frac)", cell):
            raise InputError("mixed_separators", text=cell)
    return transposed(rows) if turned else rows
