"""A fit as an equation in the columns' names, and the working of a table too tall to invert."""

from dataclasses import replace

from algorithms.fitting import NormalEquations, explained
from algorithms.pseudoinverse import LeastSquares
from chalkboard.explain.document import Block, Document, Fold, Table, Voice, chain, inline, math
from chalkboard.notation.latex import Printer

MAX_IN_LINE = 8


def equation(fit: LeastSquares, target: str, terms: list[str], voice: Voice) -> list[Block]:
    """`terms` name the coefficients after the constant. Names are quoted, and stand outside the formulas."""
    t, decimal = voice.t, Printer("decimal", voice.tex.digits)
    relation = r"\approx" if fit.solutions == "none" else "="
    if len(fit.x) <= MAX_IN_LINE:
        parts = [target, inline(f"{{}} {relation} {decimal(fit.x[0])}")]
        for c, name in zip(map(decimal, fit.x[1:]), terms, strict=True):
            parts += [inline(rf"{{}} {'' if c.startswith('-') else '+'} {c} \times {{}}"), name]
        blocks: list[Block] = [" ".join(parts)]
    else:
        blocks = [t(".sum_of_terms", target=target), coefficients(fit, terms, replace(voice, tex=decimal))]
    share = explained(fit)
    return blocks if share is None else [*blocks, t(".explained", share=decimal(share), target=target)]


def coefficients(fit: LeastSquares, terms: list[str], voice: Voice) -> Table:
    names = [voice.t(".constant"), *terms]
    rows = [[name, inline(voice.tex(c))] for name, c in zip(names, fit.x, strict=True)]
    return Table([voice.t(".term"), voice.t(".coefficient")], rows)


def tall_document(record: NormalEquations, answer: list[Block], voice: Voice) -> Document:
    t, tex, fit = voice.t, voice.tex, record.fit

    def forming() -> list[Block]:
        return [t(".normal"), math(f"P^TP = {tex(record.gram.matrix)}", f"P^Tb = {tex(record.moments)}")]

    def solving() -> list[Block]:
        return [chain("x", "(P^TP)^+P^Tb", tex(record.gram.pinv) + tex(record.moments), tex(fit.x))]

    return Document(
        t(".title"),
        lambda: [math(f"P = {tex(record.matrix)}", f"b = {tex(fit.b)}")],
        answer,
        [Fold(t(".step.form", name="P^TP"), forming), Fold(t(".step.solve"), solving)],
        results=lambda: {"x": fit.x[:, None], "(P^TP)+": record.gram.pinv, "null(P)": record.null_space.T},
    )
