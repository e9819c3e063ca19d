"""Uploaded files to grids. They are read in memory and never written anywhere."""

import base64
import io
import zipfile
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from algorithms.errors import InputError
from chalkboard.notation.grid import Grid, check_size
from chalkboard.notation.matrices import read_text
from chalkboard.notation.tables import laid_out

MAX_FILE_MEGABYTES = 3
MAX_UNPACKED_MEGABYTES = 30
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp949", "cp1252"]


def file_bytes(file: Mapping[str, Any], megabytes: int = MAX_FILE_MEGABYTES) -> bytes:
    """Files come over the socket, since an HTTP upload may be spooled to disk. Oversized ones come empty."""
    if file["size"] > megabytes * 10**6:
        raise InputError("file_size", limit=megabytes)
    return base64.b64decode(file["content"])


def read_file(data: bytes) -> list[Grid]:
    if len(data) > MAX_FILE_MEGABYTES * 10**6:
        raise InputError("file_size", limit=MAX_FILE_MEGABYTES)
    if data.startswith(b"PK\x03\x04"):
        return laid_out(_first_sheet(data), "workbook")
    from chardet import detect

    encoding = detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        raise InputError("file_kind")
    return read_text(text)


def _first_sheet(data: bytes) -> dict[int, list[str]]:
    """The first visible sheet that holds anything, by row number, with its formulas' last values."""
    from openpyxl import load_workbook

    rows: dict[int, list[str]] = {}
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 10**6:
            raise InputError("file_size", limit=MAX_FILE_MEGABYTES)
        book, formulas = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=each) for each in (True, False)
        )
        for sheet in (each for each in book.worksheets if each.sheet_state == "visible" and not rows):
            sheet.reset_dimensions()
            gaps = set()
            for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
                filled = [j for j, value in enumerate(values) if value is not None]
                gaps |= {number} if len(filled) < len(values) else set()
                if filled:
                    rows[number] = [_cell_text(value) for value in values[: filled[-1] + 1]]
                    check_size(len(rows) - 20, len(filled))
            if gaps:
                _refuse_uncalculated(formulas[sheet.title], rows, gaps)
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in whichever of its parsers meets the damage.
        raise InputError("file_kind") from None
    width = max(map(len, rows.values()), default=0)
    check_size(len(rows) // 50, width)
    return {number: row + [""] * (width - len(row)) for number, row in rows.items()}


def _refuse_uncalculated(sheet: Any, rows: dict[int, list[str]], gaps: set[int]) -> None:
    """A program that writes a formula does not work it out, and the cell would look empty."""
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(max_row=max(gaps)), 1):
        for j, cell in enumerate(cells if number in gaps else ()):
            if (
                cell.data_type == "f"
                and not "".join(rows.get(number, [])[j : j + 1])
                and '""' not in str(cell.value)
            ):
                raise InputError("uncalculated", text=cell.coordinate)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    # Excel shows and accepts 15 digits; the rest is binary noise, as in 0.30000000000000004.
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
