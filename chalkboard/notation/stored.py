"""Cells as the app writes them into a link, and the exact inverse, whatever the cells hold."""

import re
from collections.abc import Iterable

from chalkboard.notation.grid import Rows

BARE = r"(?:[\w.+\-*/^]++|\((?:[\w.+\-*/^]++|\([\w.+\-*/^]*+\))*+\))++(?<![-+*/^])"
ENTRY = rf'{BARE}|"(?:[^"]|"")*+"'
VECTOR = rf"\[(?:{ENTRY})(?:,(?:{ENTRY}))*+\]"
_BARE, _ENTRY, _VECTOR = map(re.compile, (BARE, ENTRY, VECTOR))
_MATRIX = re.compile(rf"\[{VECTOR}(?:,{VECTOR})*+\]")


def link_vector(entries: Iterable[str]) -> str:
    """Entries that would confuse the brackets, such as a half-typed one, travel in quotes."""
    quoted = (
        e if _BARE.fullmatch(e) and ".." not in e else '"' + e.replace('"', '""') + '"' for e in entries
    )
    return "[" + ",".join(quoted) + "]"


def link_matrix(rows: Iterable[Iterable[str]]) -> str:
    return "[" + ",".join(map(link_vector, rows)) + "]"


def stored_rows(text: str) -> Rows | None:
    """The cells, if the text is just what one of the writers above gives."""
    if not (_MATRIX.fullmatch(text) or _VECTOR.fullmatch(text)):
        return None
    # A table's values recur, and equal cells then share one string.
    seen: dict[str, str] = {}
    rows = [[seen.setdefault(e, e) for e in _ENTRY.findall(vector)] for vector in _VECTOR.findall(text)]
    if ".." in text and any(".." in entry and entry[0] != '"' for row in rows for entry in row):
        return None
    return [[e[1:-1].replace('""', '"') if e[0] == '"' else e for e in row] for row in rows]
