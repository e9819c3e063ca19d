"""Uploaded files to grids. They are read in memory and never written anywhere."""

import base64
import io
import zipfile
from collections.abc import Mapping
from typing import Any

from algorithms.errors import InputError
from chalkboard.notation.grid import Grid, Rows, check_size
from chalkboard.notation.matrices import read_text
from chalkboard.notation.tables import tidy

MAX_FILE_MEGABYTES = 3
MAX_UNPACKED_MEGABYTES = 30
ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]


def file_bytes(file: Mapping[str, Any], megabytes: int = MAX_FILE_MEGABYTES) -> bytes:
    """Files come over the socket, since an HTTP upload may be spooled to disk. Oversized ones come empty."""
    if file["size"] > megabytes * 10**6:
        raise InputError("file_size", limit=megabytes)
    return base64.b64decode(file["content"])


def read_file(data: bytes) -> list[Grid]:
    if len(data) > MAX_FILE_MEGABYTES * 10**6:
        raise InputError("file_size", limit=MAX_FILE_MEGABYTES)
    if data.startswith(b"PK\x03\x04"):
        return tidy(_first_sheet(data), "workbook")
    from charset_normalizer import from_bytes

    # Bytes that are valid UTF-8 are never anything else, however short the file.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=1)
    text = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if text is None or "\0" in str(text):
        raise InputError("file_kind")
    return read_text(str(text))


def _first_sheet(data: bytes) -> Rows:
    """The first visible sheet that holds anything, with the values that its formulas last gave."""
    from openpyxl import load_workbook

    rows: Rows = []
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
            > MAX_UNPACKED_MEGABYTES * 10**6
        ):
            raise InputError("file_size", limit=MAX_FILE_MEGABYTES)
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()
            for values in sheet.iter_rows(values_only=True) if sheet.sheet_state == "visible" else ():
                if any(value is not None for value in values):
                    rows.append([_cell_text(value) for value in values])
                    check_size(len(rows) - 20, len(values))
            if rows:
                break
    except InputError:
        raise
    except Exception:  # A damaged workbook fails in whichever of its parsers meets the damage.
        raise InputError("file_kind") from None
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _cell_text(value: object) -> str:
    # Excel shows and accepts 15 digits; the rest is binary noise, as in 0.30000000000000004.
    return f"{value:.15g}" if isinstance(value, float) else "" if value is None else str(value)
