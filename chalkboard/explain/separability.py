"""Why a hyperplane can or cannot part the classes."""

from algorithms.numbers import Array
from algorithms.perceptron import Learning
from algorithms.separability import Bound, Verdict
from chalkboard.explain.document import Block, Math, Voice, chain, math
from chalkboard.notation.latex import shown
from chalkboard.palette import GIVEN, NEGATIVE, RESULT, paint


def summary(verdict: Verdict, bias: bool, voice: Voice) -> str:
    kind = "through_origin" if verdict.kind == "inseparable" and not bias else verdict.kind
    doubt = ".verdict.too_long" if verdict.w is None and verdict.shares is None else ".verdict.rounded"
    return " ".join([voice.t(f".verdict.{kind}"), *([] if verdict.proved else [voice.t(doubt)])])


def proof(verdict: Verdict, points: Array, labels: Array, bias: bool, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    if verdict.w is not None:
        found = [f"w^* = {paint(RESULT, tex.row(verdict.w))}"]
        if verdict.kind == "touching":
            return [t(".proof.touching"), math(*found)]
        return [t(".proof.separable"), math(*found, f"d = {tex.with_decimal(verdict.margin)}")]
    if verdict.shares is None or verdict.meeting is None:
        return [summary(verdict, bias, voice)]

    def mean(sign: int, colour: str) -> list[str]:
        terms = [(share, points[k]) for k, share in (verdict.shares or {}).items() if labels[k] == sign]
        texts = [
            r"\cdots" if i is None else paint(colour, tex.factor(terms[i][0]) + tex.point(terms[i][1]))
            for i in shown(len(terms))
        ]
        return [*texts[:1], *(f"{{}} + {text}" for text in texts[1:])] or ["0"]

    first, *rest = mean(1, GIVEN)
    equation = Math((*mean(-1, NEGATIVE), f"{{}} = {first}", *rest, f"{{}} = {tex.point(verdict.meeting)}"))
    return [
        t(".proof.meeting" if bias else ".proof.cone"),
        equation,
        t(".proof.so" if bias else ".proof.so_cone"),
    ]


def mistakes_allowed(bound: Bound, learning: Learning, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    ratio = rf"\frac{{{tex(bound.radius_squared)}}}{{{tex(bound.margin_squared)}}}"
    count = t(
        ".proof.count" if learning.ending == "converged" else ".proof.count_so_far",
        count=len(learning.causes),
    )
    return [
        t(".proof.bound"),
        chain(r"(R/\gamma)^2", ratio, tex.with_decimal(bound.mistakes)),
        count if bound.covers(learning) else t(".proof.elsewhere"),
    ]
