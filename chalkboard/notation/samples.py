"""Labelled data: measurements that may be missing, and labels that name classes or give values."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress, islice

import numpy as np

from algorithms.errors import InputError
from algorithms.limits import FLOAT_EXPONENT
from algorithms.numbers import Array, to_float
from chalkboard.notation.arithmetic import DECIMAL
from chalkboard.notation.cells import is_numeric, read_number
from chalkboard.notation.grid import Rows
from chalkboard.notation.matrices import read_each
from chalkboard.notation.values import is_missing

MAX_CLASSES = 12
# A column is taken for text, such as names, if none of this many values is a number.
SAMPLED = 20


def is_text(column: Sequence[str]) -> bool:
    """I, II and e are names here, though the grammar could read them as numbers."""
    return not any(
        cell in ("pi", "π") or (not cell.isalpha() and is_numeric(cell)) for cell in _first_values(column)
    )


def read_measurements(rows: Rows) -> Array:
    """Floats, with NaN for a missing value."""
    with suppress(ValueError):
        # Nearly always every cell is a plain decimal, which NumPy reads far sooner.
        values = np.array(rows, float)
        sizes = np.abs(values[values != 0])
        if ((sizes >= 10.0**-FLOAT_EXPONENT) & (sizes <= 10.0**FLOAT_EXPONENT)).all():
            return values
    return np.array(read_each(rows, _measurement), float)


def gaps_among(labels: Sequence[str]) -> Array:
    """Which names are missing values. None can be a class, and so can NA beside EU, and − beside +."""
    distinct = {label.strip() for label in set(labels)}
    gaps = {label for label in distinct if is_missing(label)}
    others = distinct - gaps
    if others and is_text(sorted(others)):
        codes = len(others) == 1 or all(re.fullmatch("[A-Z]{2,4}", label) for label in others)
        gaps -= {"None", "none", "NONE", "NA" if codes else "none", "-" if "+" in others else "none"}
    return np.array([label.strip() in gaps for label in labels], bool)


def classes_of(labels: Sequence[str], most: int) -> tuple[list[str], Array]:
    """The classes in order, and each label's class. 1, +1 and 1.0 are one class, and so are Yes and yes."""
    distinct = list(dict.fromkeys(labels))
    keys: dict[str, float] | dict[str, str] = {label: _plainly(label) for label in distinct}
    if all(DECIMAL.fullmatch(label.replace("−", "-")) for label in distinct):
        keys = {label: float(label.replace("−", "-")) for label in distinct}
    elif len(set(keys.values())) < 2:
        keys = {label: label for label in distinct}
    spelling: dict[object, str] = {keys[label]: label for label in reversed(distinct)}
    if len(spelling) > most:
        raise InputError(
            "class_count", field="labels", count=len(spelling), limit=most, text=", ".join(distinct[:20])
        )
    names = sorted(spelling.values(), key=keys.__getitem__)
    names.sort(key=lambda name: name == "+")
    number = {keys[name]: k for k, name in enumerate(names)}
    return names, np.array([number[keys[label]] for label in labels])


def signs_of(
    labels: Sequence[str], count: int, positive: int = 0, swap: bool = False
) -> tuple[dict[int, str], Array]:
    """The names of −1 and +1, and each label's sign. The larger or later one is +1, unless they `swap`.

    More than two classes need `positive`, which counts from 1 to the class that stands against the rest.
    """
    check_count(labels, count)
    if "" in labels:
        raise InputError("empty_label", field="labels", row=list(labels).index("") + 1)
    names, classes = classes_of(labels, MAX_CLASSES)
    if len(names) > 2:
        if not positive:
            raise InputError("two_classes", field="labels", count=len(names), text=", ".join(names))
        chosen = min(positive, len(names)) - 1
        rest = ", ".join(names[:chosen] + names[chosen + 1 :])
        return {-1: rest, 1: names[chosen]}, np.where(classes == chosen, 1, -1)
    if len(names) == 2:
        sign = -1 if swap else 1
        return {-sign: names[0], sign: names[1]}, sign * (2 * classes - 1)
    sign = -1 if names[0].startswith(("-", "−")) or names[0] == "0" else 1
    return {sign: names[0]}, classes + sign


def answers_of(labels: Sequence[str], complete: Array, task: str) -> tuple[list[str], Array]:
    """The classes, and each complete row's class. Or, for a task of values, no classes and the values."""
    kept = list(compress(labels, complete))
    distinct = set(kept)
    if task == "auto":
        digits = [label.lstrip("+-−").removesuffix(".0") for label in distinct]
        # Class numbers are small, or they recur.
        recur = 2 * len(distinct) <= len(kept)
        whole = all(number.isdigit() and (recur or len(number) == 1) for number in digits)
        ranges = any(re.fullmatch(r"\d+-\d+", label) for label in distinct)
        # A few words among numbers are slips. Beside one number, or as the majority, they are names.
        words = sum(label.isalpha() and not is_numeric(label) for label in distinct)
        named = is_text(kept) or 2 * words >= len(distinct)
        task = "classes" if named or ranges or (whole and len(distinct) <= MAX_CLASSES) else "values"
    if task == "classes":
        names, classes = classes_of(kept, MAX_CLASSES)
        if len(names) < 2:
            raise InputError("one_class", text=names[0])
        return names, classes
    try:
        return [], read_measurements([[label] for label in labels])[complete, 0]
    except InputError as error:
        raise error.at(field="labels") from None


def _plainly(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).rstrip(".")


def _first_values(column: Sequence[str]) -> list[str]:
    return list(islice((cell for cell in column if not is_missing(cell)), SAMPLED))


def check_count(labels: Sequence[str], count: int) -> None:
    if len(labels) != count:
        raise InputError("label_count", points=count, labels=len(labels))


def _measurement(text: str) -> float:
    if DECIMAL.fullmatch(text):
        value = float(text)
    elif is_missing(text):
        return np.nan
    elif isinstance(value := to_float(read_number(text)), complex):
        raise InputError("real_only")
    if value and not 10.0**-FLOAT_EXPONENT <= abs(value) <= 10.0**FLOAT_EXPONENT:
        raise InputError("float_entries", exponent=FLOAT_EXPONENT)
    return value
