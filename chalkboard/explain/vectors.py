"""Two vectors, worked."""

import numpy as np

from algorithms.numbers import Array
from algorithms.vectors import Norms, Pair
from chalkboard.explain.document import Block, Document, Fold, Table, Voice, chain, inline, math
from chalkboard.notation.latex import shown
from chalkboard.palette import PROJECTION, RESULT, paint

ALONG = r"\mathrm{proj}_u(v)"


def document(pair: Pair, rounding: str | None, voice: Voice) -> Document:
    t, tex = voice.t, voice.tex
    steps = [
        Fold(t(".step.product"), lambda: _product(pair, voice)),
        Fold(t(".step.angle"), lambda: _angle(pair, voice)),
    ]
    results = {"u, v": np.array([pair.u, pair.v])}
    if pair.projection:
        steps.append(Fold(t(".step.projection"), lambda: _projection(pair, voice)))
        results |= {"proj": pair.projection.along[:, None], "v - proj": pair.projection.remainder[:, None]}
    return Document(
        t(".title"),
        lambda: [math(f"u = {tex(pair.u)}", f"v = {tex(pair.v)}")],
        _answer(pair, voice) + voice.rounding_note(rounding),
        steps,
        [Fold(t(".tab.norms"), lambda: norms(pair, voice))],
        results.copy,
    )


def norms(pair: Pair, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex

    def column(x: Array, sizes: Norms) -> list[str]:
        entries = [r"\cdots" if i is None else rf"\lvert {tex(x[i])}\rvert" for i in shown(len(x))]
        return [
            str(sizes.l0),
            f"{' + '.join(entries)} = {tex(sizes.l1)}",
            rf"\sqrt{{{tex(sizes.squared)}}} = ".removeprefix(f"{tex(sizes.l2)} = ")
            + tex.with_decimal(sizes.l2),
            rf"\max({', '.join(entries)}) = {tex(sizes.largest)}",
        ]

    names = [t(f".norm.{name}") for name in ("l0", "l1", "l2", "largest")]
    rows = zip(names, column(pair.u, pair.u_norms), column(pair.v, pair.v_norms), strict=True)
    return [
        Table([t(".norm.name"), "$u$", "$v$"], [[name, inline(u), inline(v)] for name, u, v in rows]),
        t(".norm.order"),
    ]


def _degrees(pair: Pair, voice: Voice) -> str:
    rounded = round(pair.degrees or 0, 12)
    relation = "=" if rounded == round(rounded) else r"\approx"
    size = voice.tex(pair.degrees)
    if size == "90" and pair.kind != "orthogonal":
        relation = "<" if pair.kind == "acute" else ">"
    return rf"\theta {relation} {size}^\circ"


def _answer(pair: Pair, voice: Voice) -> list[Block]:
    t, tex, split = voice.t, voice.tex, pair.projection
    product = rf"\langle u,v\rangle = {tex(pair.product)}"
    if split is None:
        return [math(product), t(".zero_u")]
    if pair.degrees is None:
        verdict, first = t(".zero_v"), math(product)
    else:
        verdict, first = (
            t(f".verdict.{pair.kind}"),
            math(
                product,
                _degrees(pair, voice),
                rf"\frac{{\langle v,u\rangle}}{{\lVert u\rVert}} = {tex(split.scalar)}",
            ),
        )
    return [
        verdict,
        first,
        math(
            paint(PROJECTION, f"{ALONG} = {tex(split.along)}"),
            paint(RESULT, f"v - {ALONG} = {tex(split.remainder)}"),
        ),
    ]


def _product(pair: Pair, voice: Voice) -> list[Block]:
    tex = voice.tex
    return [
        voice.t(".product"),
        chain(r"\langle u,v\rangle", r"\sum_i u_i v_i", tex.products(pair.u, pair.v), tex(pair.product)),
    ]


def _angle(pair: Pair, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    if pair.cosine is None:
        return [t(".no_angle")]
    lengths = [
        chain(rf"\lVert {name}\rVert", rf"\sqrt{{{tex.products(x, x)}}}", tex(sizes.l2))
        for name, x, sizes in (("u", pair.u, pair.u_norms), ("v", pair.v, pair.v_norms))
    ]
    numbers = (
        rf"\frac{{{tex(pair.product)}}}{{{tex.factor(pair.u_norms.l2)}\cdot {tex.factor(pair.v_norms.l2)}}}"
    )
    cosine = chain(
        r"\cos\theta",
        r"\frac{\langle u,v\rangle}{\lVert u\rVert\,\lVert v\rVert}",
        numbers,
        tex.with_decimal(pair.cosine),
    )
    return [t(".angle"), *lengths, cosine, math(_degrees(pair, voice))]


def _projection(pair: Pair, voice: Voice) -> list[Block]:
    t, tex, split = voice.t, voice.tex, pair.projection
    assert split
    top = tex(pair.product)
    return [
        t(".scalar"),
        chain(
            r"\frac{\langle v,u\rangle}{\lVert u\rVert}",
            rf"\frac{{{top}}}{{{tex(pair.u_norms.l2)}}}",
            tex.with_decimal(split.scalar),
        ),
        t(".vector"),
        chain(
            ALONG,
            r"\frac{\langle v,u\rangle}{\langle u,u\rangle}\,u",
            rf"\frac{{{top}}}{{{tex(pair.u_norms.squared)}}}{tex(pair.u)}",
            paint(PROJECTION, tex(split.along)),
        ),
        t(".remainder"),
        chain(f"v - {ALONG}", f"{tex(pair.v)} - {tex(split.along)}", paint(RESULT, tex(split.remainder))),
        chain(rf"\langle v - {ALONG}, u\rangle", tex.products(split.remainder, pair.u), tex(split.check)),
    ]
