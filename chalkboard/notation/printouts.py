"""What a console prints round a matrix. Each wrapper is known, and none can change a number unseen."""

import re
from decimal import Decimal

from algorithms.errors import InputError
from chalkboard.notation.arithmetic import DECIMAL

PROMPT = re.compile(r"^[^\S\n]*(>>>|>>|>|julia>|octave:\d+>|(In|Out) ?\[\d+\]:?=?|##(?= +\[))[^\S\n]?")
NAME_LINE = re.compile(r"\s*[^\W\d][\w.]*\s*=\s*")
ASSIGNED = re.compile(r"\s*(\w+)\s*=.*\d")
SIZE_LINE = re.compile(r"\s*(\d+([×x]\d+|-element) [A-Za-z].*|\[\d+ rows x \d+ columns\]|Diagonal Matrix)\s*")
SERIES_END = re.compile(r"(Name: .*, )?dtype: \w+\s*")
SCALE = re.compile(r"^\s*(\d\.\d+e[+-]\d{1,3}) +\*")
IN_PARTS = re.compile(r"\s*Columns? \d+( (through|to|and) \d+)?:?\s*")
R_COLUMNS, R_ROW, R_RUN = (
    re.compile(r"(\s*\[,\d+\])+\s*"),
    re.compile(r"^\s*\[\d+,\]"),
    re.compile(r"^\s*\[\d+\] +(?=[-\d])"),
)
TALL_BRACKETS = str.maketrans("⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠", " " * 12)


def unwrapped(text: str) -> tuple[str, str]:
    """The text with its wrappers blanked, so that lines keep their numbers, and MATLAB's common factor."""
    lines = text.translate(TALL_BRACKETS).split("\n")
    if re.search("■|<<.*>>|─", text):
        raise InputError("document_form")
    if any(map(IN_PARTS.fullmatch, lines)) or (
        re.search(r"(?m)(^|\s)(\.\.\.?|[…⋮⋱])\s", text) and "[" not in text
    ):
        raise InputError("elided")
    starts = [n for n, line in enumerate(lines) if R_COLUMNS.fullmatch(line) or NAME_LINE.fullmatch(line)]
    if len(starts) > 1 and "(" not in text:
        raise InputError("several_matrices")
    commands = {
        n
        for n, line in enumerate(lines)
        if PROMPT.match(line)
        and not re.fullmatch(r"[^\w\[(]*\d[\d.]*([\s,;].*)?", PROMPT.sub("", line))
        and not line.lstrip().startswith(("Out", "##"))
    }
    printed = [n for n, line in enumerate(lines) if n not in commands and re.search(r"\d", line)]
    # Commands are no part of their output, but one that goes on over lines is the matrix itself.
    has_output = printed and not any(lines[n].count("[") > lines[n].count("]") for n in commands)
    given, shown = (
        {m[1] for n in where if (m := ASSIGNED.match(PROMPT.sub("", lines[n])))}
        for where in (commands, printed)
    )
    if has_output and (
        any(
            n > min(printed + starts) and (n < printed[-1] or re.search(r"\d", PROMPT.sub("", lines[n])))
            for n in commands
        )
        or (shown and given - shown)
    ):
        raise InputError("several_matrices")
    for n, line in enumerate(lines):
        line = PROMPT.sub("", line)
        wrapper = n in starts or (has_output and n in commands) or SIZE_LINE.fullmatch(line)
        lines[n] = "" if wrapper else R_ROW.sub("", line)
    body = [line for line in lines if line.strip()]
    if body and all(map(R_RUN.match, body)):
        if sum(line.lstrip().startswith("[1]") for line in body) > 1:
            raise InputError("several_matrices")
        return " ".join(R_RUN.sub("", line) for line in body), ""
    if body and SERIES_END.fullmatch(body[-1]):
        return "\n".join(line.split()[-1] for line in body[:-1] if len(line.split()) > 1), ""
    text = "\n".join(lines)
    scale = SCALE.match(text)
    return (text[scale.end() :], scale[1]) if scale else (text, "")


def scaled(cell: str, factor: str) -> str:
    plain = DECIMAL.fullmatch(cell) and len(cell) < 20 and "e" not in cell.lower()
    return f"{(Decimal(cell) * Decimal(factor)).normalize():f}" if plain else f"({cell})*{factor}"
