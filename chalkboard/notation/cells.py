"""One cell's text to one number, by the grammar in cell.lark. Nothing is ever run as code."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from flint import fmpq
from lark import Lark, LarkError, Token, Transformer, Tree, v_args
from lark.exceptions import VisitError

from algorithms.errors import InputError
from algorithms.numbers import Array
from algorithms.surds import Number
from chalkboard.notation import arithmetic, plain

MAX_CHARACTERS = 5_000
MAX_OPERATORS = 150
MAX_DEPTH = 20

NOT_FINITE = re.compile(r"[+-]?(nan|inf|infinity|∞|n/?a|null|none|#.*[!?a0])", re.IGNORECASE)
DATE = re.compile(r"\d{4}([-/])\d\d?\1\d\d?|\d\d?([-/])\d\d?\2\d{4}")
MIXED_NUMBER = re.compile(r"(-?)(\d+) +(\d+/\d+)")
SIGNS = str.maketrans("−–—‐×·⋅÷⁄[{]}", "----***//(())")
RESPELLINGS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"\b(np|numpy|math|sympy|sp)\.|\\left|\\right|\\displaystyle|\\mathrm|\\[,;! ]|\$", ""),
    (r"\\[dt]frac", r"\\frac"),
    (r"\\frac ?(\d) ?(\d)", r"\\frac(\1)(\2)"),
    (
        r"(?<![\d.^])(\d+) ?\\frac\((\d{1,9})\)\((\d{1,9})\)",
        lambda m: f"({m[1]}+{m[2]}/{m[3]})" if int(m[2]) < int(m[3]) else m[0],
    ),
    (r"(?<=\d)//(?=\d)", "/"),
    (r"(?<=\d)im\b", "i"),
    (r"\\cdot|\\times", "*"),
    (r"\\", " "),
    (r"\*\^", "e"),
    (r"\*\*", "^"),
    (r"rational\((-?\d+), ?(\d+)\)", r"(\1/\2)"),
    (r"\b(float|int|complex)\d+(?=\()", ""),
    ("√", "sqrt"),
    ("π", "pi"),
]


def read_number(text: str) -> Number:
    if match := arithmetic.DECIMAL.fullmatch(text):
        return arithmetic.decimal(match)
    value = read_polynomial(text)
    if len(value) > 1:
        raise InputError("variable", text=text)
    return value[0]


def read_polynomial(text: str) -> Array:
    """The coefficients of a polynomial in x, lowest power first."""
    tree = _parse(text)
    value = _evaluate(tree, join_first=True)
    if any(_divides_by_join(node) for node in tree.iter_subtrees()):
        readings = [plain.polynomial(_evaluate(tree, join_first=False)), plain.polynomial(value)]
        if readings[0] != readings[1]:
            raise InputError("cell_ambiguous", text=text, readings=readings)
    return value


def is_numeric(text: str) -> bool:
    """Whether the text is meant as a number, even one that will be refused, and not as a name."""
    if arithmetic.DECIMAL.fullmatch(text):
        return True
    try:
        spelled = _parse(text)
    except InputError as error:
        return error.code not in ("unreadable", "empty_cell", "date_cell") or bool(
            re.fullmatch(r"[-+\d\s.,'/]*\d[^\w]*", text)
        )
    return not any(token == "x" for token in spelled.scan_values(lambda token: isinstance(token, Token)))


def comma_readings(text: str) -> list[str]:
    """A number with commas, as thousands marks and as a decimal mark, where each is possible."""
    readings = []
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?%?", text):
        readings.append(text.replace(",", ""))
    if re.fullmatch(r"[+-]?(\d+|[1-9]\d{0,2}(\.\d{3})+),\d+([eE][+-]?\d+)?%?", text):
        readings.append(text.replace(".", "").replace(",", "."))
    return readings


def _parse(text: str) -> Tree[Token]:
    if len(text) > MAX_CHARACTERS:
        raise InputError("cell_length", limit=MAX_CHARACTERS)
    spelled = _respell(text)
    if not spelled:
        raise InputError("empty_cell")
    if NOT_FINITE.fullmatch(spelled):
        raise InputError("not_finite", text=text)
    if DATE.fullmatch(spelled):
        raise InputError("date_cell", text=text)
    if readings := comma_readings(spelled):
        raise InputError("cell_comma", text=text, readings=readings)
    if max(accumulate((c == "(") - (c == ")") for c in spelled)) > MAX_DEPTH:
        raise InputError("depth", limit=MAX_DEPTH)
    try:
        tree = _grammar().parse(spelled)
    except LarkError:
        raise InputError("unreadable", text=text) from None
    if sum(node.data not in ("number", "group") for node in tree.iter_subtrees()) > MAX_OPERATORS:
        raise InputError("operators", limit=MAX_OPERATORS)
    return tree


def _respell(text: str) -> str:
    # Superscripts and ½ go first: normalising alone would turn 2² into 22 and 1½ into 11/2.
    text = re.sub("[⁰¹²³⁴-⁹⁺⁻]+", r"^(\g<0>)", text)
    text = re.sub("(?<![0-9])([0-9]*) ?([¼-¾⅐-⅞])", lambda m: f"({m[1] or 0}+{m[2]})", text)
    if any(
        unicodedata.category(c) == "No" and c not in "⁰¹²³⁴⁵⁶⁷⁸⁹¼½¾" and not "⅐" <= c <= "⅞" for c in text
    ):
        raise InputError("unreadable", text=text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if "\\sqrt[" in text:
        raise InputError("unreadable", text=text)
    text = text.translate(SIGNS)
    for pattern, replacement in RESPELLINGS:
        text = re.sub(pattern, replacement, text)
    if mixed := MIXED_NUMBER.fullmatch(text):
        return mixed.expand(r"\1(\2+\3)")
    return text.strip()


@cache
def _grammar() -> Lark:
    return Lark.open("cell.lark", rel_to=__file__, parser="lalr")


def _divides_by_join(node: Tree[Token]) -> bool:
    """As in 1/2sqrt(2), where the root may or may not be under the bar."""
    below = node.children[-1]
    while isinstance(below, Tree) and below.data == "negate":
        below = below.children[0]
    return node.data == "divide" and isinstance(below, Tree) and below.data == "join"


def _evaluate(tree: Tree[Token], join_first: bool) -> Array:
    try:
        with np.errstate(all="ignore"):
            value: Array = _Evaluate().transform(tree if join_first else _LeftToRight().transform(tree))
    except VisitError as visit:
        cause = visit.orig_exc
        if isinstance(cause, OverflowError):
            raise InputError("magnitude", limit=arithmetic.MAX_EXPONENT) from None
        raise (
            InputError("undefined") if isinstance(cause, ValueError | ZeroDivisionError) else cause
        ) from None
    return np.array([arithmetic.within_range(x) for x in value], object)


@v_args(inline=True)
class _LeftToRight(Transformer[Token, Tree[Token]]):
    """Rewrites a/bc as (a/b)c."""

    def divide(self, top: Any, below: Tree[Any]) -> Tree[Token]:
        if below.data == "negate":
            return Tree("negate", [self.divide(top, below.children[0])])
        if below.data == "join":
            return Tree("multiply", [self.divide(top, below.children[0]), below.children[1]])
        return Tree("divide", [top, below])


@v_args(inline=True)
class _Evaluate(Transformer[Token, Array]):
    add = staticmethod(arithmetic.add)
    multiply = join = staticmethod(arithmetic.multiply)
    divide = fraction = staticmethod(arithmetic.divide)
    power = staticmethod(arithmetic.power)
    root = staticmethod(arithmetic.root)
    function = staticmethod(arithmetic.apply)

    def number(self, digits: str) -> Array:
        return arithmetic.constant(read_number(digits))

    def constant(self, name: str) -> Array:
        return np.array(arithmetic.CONSTANTS[name], object)

    def group(self, inner: Array) -> Array:
        return inner

    def negate(self, a: Array) -> Array:
        return -a

    def subtract(self, a: Array, b: Array) -> Array:
        return arithmetic.add(a, -b)

    def percent(self, a: Array) -> Array:
        return arithmetic.divide(a, arithmetic.constant(fmpq(100)))
