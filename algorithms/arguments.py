"""The one place where a caller's lists and arrays become the numbers that the methods work in."""

import inspect
import threading
from collections.abc import Callable
from functools import wraps
from numbers import Rational
from typing import Annotated, Any, ParamSpec, TypeAlias, TypeVar, get_args

import numpy as np
from flint import fmpq, fmpz

from algorithms.errors import InputError
from algorithms.numbers import Array, exact, require_finite, to_floats
from algorithms.surds import Number, Surd

T = TypeVar("T")
P = ParamSpec("P")

# The number of axes that an argument must have. `Whole` ones, such as labels, stay integers.
Scalar: TypeAlias = Annotated[Number, 0]
Vector: TypeAlias = Annotated[Array, 1]
Matrix: TypeAlias = Annotated[Array, 2]
Whole: TypeAlias = Annotated[Array, int]

EXACT = {fmpq, Surd}


class _Depth(threading.local):
    """The methods call each other with numbers that are converted already."""

    inside = False


_depth = _Depth()


def as_numbers(values: Any, axes: int) -> Array:
    """Exact if every entry is an integer, a fraction or a Surd, and otherwise finite floats."""
    array = values if isinstance(values, np.ndarray) else np.array(values, object)
    if array.ndim != axes:
        raise InputError("axes", given=array.ndim, needed=axes)
    if array.dtype.kind in "fc":
        return require_finite(array.astype(np.result_type(array, float), copy=False))
    kinds = set(map(type, array.flat))
    if kinds <= EXACT and array.dtype == object:
        return array
    entries = [x.item() if isinstance(x, np.generic) else x for x in array.flat]
    for x in entries:
        if not isinstance(x, Rational | fmpz | fmpq | Surd | float | complex):
            raise InputError("unreadable", text=str(x))
    if any(isinstance(x, float | complex) for x in entries):
        return require_finite(to_floats(np.array(entries, object))).reshape(array.shape)
    return exact(entries).reshape(array.shape)


def coerced(function: Callable[P, T]) -> Callable[P, T]:
    """Converts each argument that is annotated as above. If one holds floats, they all become floats."""
    parameters = inspect.signature(function).parameters.values()
    wanted = [
        (place, each.name, get_args(each.annotation)[1])
        for place, each in enumerate(parameters)
        if each.annotation in (Scalar, Vector, Matrix, Whole)
    ]

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if _depth.inside:
            return function(*args, **kwargs)
        positional, floating = list(args), False
        numbers: list[tuple[Any, Any, Any]] = []
        for place, name, axes in wanted:
            holder, key = (positional, place) if place < len(args) else (kwargs, name)
            if place < len(args) or name in kwargs:
                numbers.append((holder, key, axes))
        for holder, key, axes in numbers:
            holder[key] = np.asarray(holder[key], int) if axes is int else as_numbers(holder[key], axes)
            floating |= holder[key].dtype.kind in "fc"
        for holder, key, axes in numbers:
            if floating and axes is not int:
                holder[key] = to_floats(holder[key])
            if axes == 0:
                holder[key] = holder[key].item()
        _depth.inside = True
        try:
            return function(*positional, **kwargs)  # type: ignore[arg-type]
        finally:
            _depth.inside = False

    return call


def sped_up_by(device: Callable[P, T | None]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """The function below is the definition. `device` gives the same sooner, or None if it cannot."""

    def decorate(definition: Callable[P, T]) -> Callable[P, T]:
        @wraps(definition)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            result = device(*args, **kwargs)
            return definition(*args, **kwargs) if result is None else result

        return call

    return decorate
