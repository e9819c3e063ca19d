"""The source of the functions that ran, read with `inspect`, and whatever else they need to run alone."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from types import ModuleType
from typing import Any

import numpy as np

from algorithms.numbers import is_rational, to_floats

# Outside the app, exact numbers are Python's own fractions, and roots are floats.
PLAIN = {
    "ZERO": "ZERO = Fraction(0)",
    "ONE": "ONE = Fraction(1)",
    "conjugate": "def conjugate(a):\n    return np.asarray(np.conjugate(a))",
    "to_float": "to_float = float",
    "exact": "exact = np.vectorize(Fraction, otypes=[object])",
    "matmul": "def matmul(a, b):\n    return np.asarray(a @ b)",
    "over_root": "def over_root(x, radicand):\n    return x / float(radicand) ** 0.5",
    "to_floats": "def to_floats(a):\n    return a.astype(float) if a.dtype == object else a",
}
# These convert the arguments or only save time, so the function means the same without them.
DEVICES = ("coerced", "sped_up_by")


def source_of(function: Callable[..., Any]) -> str:
    return inspect.getsource(function).rstrip()


class Listing:
    """`core` comes first, in its order. `helpers` is what it calls, down to NumPy."""

    def __init__(self, core: Iterable[Any]) -> None:
        self.imports = {"import numpy as np"}
        self._sources: dict[str, str] = {}
        # A class is listed with only those methods that something else in the listing names.
        self._spare_methods: list[tuple[Any, str, ast.AST, str]] = []
        self._attributes: set[str] = set()
        self._core = [each.__name__ for each in core]
        for each in core:
            self.literal(each)

    def literal(self, value: Any) -> str:
        """An expression for the value. Any function or class in it joins the listing."""
        if inspect.isfunction(value) or inspect.isclass(value):
            self._add(value.__name__, value)
            return str(value.__name__)
        if isinstance(value, np.ndarray):
            return self._array(value)
        if is_dataclass(value):
            # Fields that only describe it, such as an activation's formulas, are marked as not compared.
            given = (f"{f.name}={self.literal(getattr(value, f.name))}" for f in fields(value) if f.compare)
            return f"{self.literal(type(value))}({', '.join(given)})"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.literal, value))}]"
        return repr(value.item() if isinstance(value, np.generic) else value)

    def use(self, code: str) -> None:
        """Takes note of the methods that this code may call."""
        self._attributes |= {
            node.attr for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Attribute)
        }
        while wanted := next((each for each in self._spare_methods if each[1] in self._attributes), None):
            self._spare_methods.remove(wanted)
            owner, _, node, text = wanted
            self._sources[owner.__name__] += "\n\n" + text
            self._follow(node, owner)

    @property
    def core(self) -> str:
        return "\n\n\n".join(self._sources[name] for name in self._core)

    @property
    def helpers(self) -> str:
        rest = [text for name, text in self._sources.items() if name not in self._core]
        constants = [text for text in rest if "\n" not in text]
        return "\n\n\n".join(filter(None, ["\n".join(constants), *(text for text in rest if "\n" in text)]))

    def _array(self, array: Any) -> str:
        if array.dtype == object and is_rational(array):
            self._add("exact", None)
            text = np.frompyfunc(lambda x: int(x.p) if x.q == 1 else str(x), 1, 1)(array)
            return f"exact({_rows(np.asarray(text, object).tolist())})"
        return f"np.array({_rows(to_floats(array).tolist())})"

    def _add(self, name: str, thing: Any) -> None:
        if name in self._sources:
            return
        if name in PLAIN:
            self._sources[name] = PLAIN[name]
            self.imports |= {"from fractions import Fraction"} if "Fraction" in PLAIN[name] else set()
        elif isinstance(thing, ModuleType):
            self.imports.add(f"import {thing.__name__}" + f" as {name}" * (name != thing.__name__))
        elif not callable(thing):
            self._sources[name] = f"{name} = {self.literal(thing)}"
        elif not thing.__module__.startswith("algorithms"):
            self.imports.add(f"from {thing.__module__} import {name}")
        else:
            self._add_definition(name, thing)

    def _add_definition(self, name: str, thing: Any) -> None:
        lines = source_of(thing).split("\n")
        (tree,) = ast.parse("\n".join(lines)).body
        assert isinstance(tree, ast.FunctionDef | ast.ClassDef)

        def text(node: ast.FunctionDef | ast.ClassDef, end: int | None) -> str:
            node.decorator_list = [d for d in node.decorator_list if not ast.unparse(d).startswith(DEVICES)]
            return "\n".join(
                [*(lines[d.lineno - 1] for d in node.decorator_list), *lines[node.lineno - 1 : end]]
            )

        if is_dataclass(thing):
            methods = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
            self._spare_methods += [(thing, node.name, node, text(node, node.end_lineno)) for node in methods]
            tree.body = [node for node in tree.body if node not in methods]
        self._sources[name] = text(tree, tree.body[-1].end_lineno)
        self._follow(tree, thing)

    def _follow(self, tree: ast.AST, owner: Any) -> None:
        for node in ast.walk(tree):
            # Annotations are never evaluated.
            for slot in ("annotation", "returns"):
                if getattr(node, slot, None):
                    setattr(node, slot, ast.Constant(None))
        nodes, scope = list(ast.walk(tree)), vars(sys.modules[owner.__module__])
        local = {n.arg for n in nodes if isinstance(n, ast.arg)}
        local |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        self._attributes |= {n.attr for n in nodes if isinstance(n, ast.Attribute)}
        for name in (n.id for n in nodes if isinstance(n, ast.Name) and n.id in scope.keys() - local):
            self._add(name, scope[name])


def _rows(rows: Any) -> str:
    if not (isinstance(rows, list) and rows and isinstance(rows[0], list)) or len(repr(rows)) < 70:
        return repr(rows)
    return "[\n" + "".join(f"    {row!r},\n" for row in rows) + "]"
