"""A walk down a quadratic hill, in words, formulas and a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

import numpy as np

from algorithms.associator import hebb_rule
from algorithms.descent import Path, Samples, in_floats
from algorithms.limits import MAX_WORKING_SIDE, Rounding
from algorithms.numbers import Array, alike, is_exact, to_float, to_floats
from algorithms.quadratics import Landscape, Quadratic
from algorithms.surds import Number
from chalkboard.explain.document import (
    Block,
    Document,
    Failed,
    Fold,
    Table,
    Voice,
    chain,
    frame,
    inline,
    math,
)
from chalkboard.palette import HEBB, RESULT, paint

WORKED_UPDATES = 3
# A long table shows this many rows from its start, and its last.
FIRST_ROWS = 11
# A hill this many times steeper one way than another is a valley, and a factor above this one creeps.
NARROW, CREEPING = 20, 0.9


@dataclass(frozen=True)
class Walk:
    """`online` is LMS. `rivals` are other optimisers' paths from the same start."""

    landscape: Landscape
    samples: Samples | None
    online: bool
    rate: Number
    path: Path
    rivals: dict[str, Path]
    symmetrised: bool
    rounding: Rounding | None

    @property
    def w(self) -> Array:
        return self.path.points[-1]

    @property
    def minimum(self) -> Array | None:
        return self.landscape.minimum_nearest(self.path.points[0]) if self.landscape.has_minimum else None

    @cached_property
    def _rough(self) -> Quadratic:
        return in_floats(self.landscape.hill)

    def hill_at(self, w: Array) -> Quadratic:
        """In the same kind of number as this point."""
        return self.landscape.hill if is_exact(w) else self._rough

    def factor(self, eigenvalue: Number) -> Number:
        """1 − ρλ."""
        return 1 - (to_float(self.rate) if isinstance(eigenvalue, float) else self.rate) * eigenvalue


def document(walk: Walk, voice: Voice) -> Document:
    t, hill, count = voice.t, walk.landscape.hill, len(walk.path.points) - 1
    steps = [
        Fold(t(".step.hill"), partial(_hill, walk, voice)),
        *(
            Fold(t(".step.update", k=k + 1), partial(_update, walk, k, voice))
            for k in range(min(count, WORKED_UPDATES))
        ),
        Fold(t(".step.rate"), partial(_eigenvalues, walk, voice)),
    ]
    names = ["k", *(f"w{j + 1}" for j in range(len(walk.w))), "F"]
    return Document(
        t(".title"),
        lambda: [math(f"w = {voice.tex(walk.path.points[0])}", rf"\rho = {voice.tex(walk.rate)}")],
        answer(walk, voice),
        steps if len(walk.w) <= MAX_WORKING_SIDE else voice.too_large_for_working(),
        [
            Fold(t(".tab.table"), partial(table, walk, voice)),
            Fold(t(".tab.bridge"), partial(bridge, walk, voice)),
        ],
        lambda: {"w": walk.w[:, None], "A": hill.a, "d": hill.d[:, None]},
        {
            "updates": lambda: frame(
                ([k, *w, walk.hill_at(w).value(w)] for k, w in enumerate(walk.path.points)), names
            )
        },
    )


def answer(walk: Walk, voice: Voice) -> list[Block]:
    t, tex, land, count = voice.t, voice.tex, walk.landscape, len(walk.path.points) - 1
    reached = [
        paint(RESULT, f"w({count}) = {tex.point(walk.w)}"),
        f"F = {tex(walk.hill_at(walk.w).value(walk.w))}",
    ]
    shape = [r"\lambda = " + tex.listed(land.eigenvalues)]
    if (minimum := walk.minimum) is not None:
        shape.insert(0, f"w^* = {tex.point(minimum)}")
        if land.rate_limit is not None:
            shape.append(rf"\rho < \frac{{2}}{{\lambda_{{\max}}}} = {tex.with_decimal(land.rate_limit)}")
    notes = [t(".symmetrised")] * walk.symmetrised + [t(".overflowed", k=count)] * walk.path.overflowed
    notes += [
        t(
            ".rival",
            name=t(f".beside.{name}"),
            k=len(path.points) - 1,
            value=inline(tex(walk.hill_at(path.points[-1]).value(path.points[-1]))),
        )
        for name, path in walk.rivals.items()
    ]
    if is_exact(land.hill.a) and not is_exact(walk.w):
        notes.append(t(".in_floats", k=walk.path.exact_updates))
    return [
        *_verdict(walk, voice),
        math(f"F(w) = {polynomial(land.hill, voice)}"),
        math(*reached),
        math(*shape),
        *_on_the_shape(land, voice),
        *notes,
        *voice.rounding_note(walk.rounding),
    ]


def _verdict(walk: Walk, voice: Voice) -> list[Block]:
    t, tex, land = voice.t, voice.tex, walk.landscape
    if not land.has_minimum:
        return [Failed(t(f".shape.{land.shape}"))]
    if walk.rate == 0 or land.rate_limit is None:
        return [t(".verdict.still")]
    if walk.online:
        return _on_lms(walk, voice)
    steepest, flattest = (walk.factor(value) for value in land.eigenvalues[land.eigenvalues > 0][[-1, 0]])
    factors = {"steep": inline(tex(steepest)), "flat": inline(tex(flattest))}
    if (stability := land.stability(walk.rate)) != "definite":
        return [
            Failed(t(".verdict.edge") if stability == "semidefinite" else t(".verdict.unstable", **factors))
        ]
    creeps = to_float(flattest) > CREEPING
    # A slight overshoot is not what a creeping walk looks like.
    kind = "zigzag" if to_float(steepest) < -0.3 * creeps else "creeping" if creeps else "steady"
    return [
        t(".verdict.even" if kind == "steady" and steepest == flattest else f".verdict.{kind}", **factors)
    ]


def _on_lms(walk: Walk, voice: Voice) -> list[Block]:
    """The limit on the rate binds LMS only on average, so the verdict is what this walk did."""
    t, tex, samples, minimum = voice.t, voice.tex, walk.samples, walk.minimum
    assert samples and minimum is not None
    before, after = (walk.hill_at(w).value(w) for w in (walk.path.points[0], walk.w))
    values = {"before": inline(tex(before)), "after": inline(tex(after))}
    rose = to_float(after) > to_float(before)
    blocks: list[Block] = [Failed(t(".verdict.lms_rose", **values)) if rose else t(".verdict.lms", **values)]
    longest = max((samples.p * samples.p).sum(axis=1))
    if samples.factor * walk.rate * longest > 2:
        blocks.append(t(".long_sample", limit=inline(tex(2 / (samples.factor * longest)))))
    pulls = (samples.t - samples.p @ minimum)[:, None] * samples.p
    scale = np.abs(to_floats(samples.t)).max() * to_float(longest) ** 0.5
    misfit = pulls.any() if is_exact(pulls) else np.abs(pulls).max() > 1e-9 * scale
    return [*blocks, " ".join([*[t(".circling")] * bool(misfit), t(".batch_limit")])]


def _on_the_shape(land: Landscape, voice: Voice) -> list[Block]:
    if land.shape == "trough":
        return [voice.t(".shape.trough")]
    low, high = land.eigenvalues[[0, -1]]
    narrow = land.shape == "bowl" and low > 0 and not high < NARROW * low
    return [voice.t(".shape.valley", ratio=inline(voice.tex(high / low)))] if narrow else []


def polynomial(hill: Quadratic, voice: Voice) -> str:
    """F, term by term. With many weights it keeps its short form."""
    size = len(hill.d)
    if size > 4:
        return r"\tfrac12 w^TAw + d^Tw" + " + c" * bool(hill.c)
    terms = [(hill.a[i, i] / 2, f"w_{i + 1}^2") for i in range(size)]
    terms[1:1] = [(hill.a[i, j], f"w_{i + 1}w_{j + 1}") for i, j in combinations(range(size), 2)]
    terms += [*((d, f"w_{i + 1}") for i, d in enumerate(hill.d)), (hill.c, "")]
    return voice.tex.combination(*zip(*terms, strict=True))


def table(walk: Walk, voice: Voice) -> list[Block]:
    t, tex, points, samples = voice.t, voice.tex, walk.path.points, walk.samples

    def row(k: int) -> list[str]:
        w = points[k]
        hill = walk.hill_at(w)
        if samples and walk.online:
            q = k % len(samples.p)
            p, target, at = alike(samples.p[q], samples.t[q : q + 1], w)
            middle = [tex.point(samples.p[q]), tex(target[0] - at @ p)]
        else:
            middle = [tex.point(hill.gradient(w))]
        return [str(k), *map(inline, [tex.point(w), *middle, tex(hill.value(w))])]

    header = ["$k$", "$w$", *(["$p$", "$e$"] if walk.online else [r"$\nabla F$"]), "$F$"]
    if len(points) <= FIRST_ROWS + 2:
        return [Table(header, [row(k) for k in range(len(points))])]
    rows = [*map(row, range(FIRST_ROWS)), ["⋮"] * len(header), row(len(points) - 1)]
    return [Table(header, rows), t(".more_rows")]


def bridge(walk: Walk, voice: Voice) -> list[Block]:
    t, tex, samples, land = voice.t, voice.tex, walk.samples, walk.landscape
    if samples is None:
        return [t(".bridge.formula")]
    hebb, multiple = hebb_rule(samples.p.T, samples.t[None]), samples.factor * walk.rate / len(samples.p)
    scale = rf"\frac{{{'2' * (samples.factor == 2)}\rho}}{{Q}}"
    return [
        t(".bridge.first"),
        chain(
            "w(1)^T",
            scale + r"\,TP^T",
            rf"{tex.factor(multiple)}\,{paint(HEBB, tex(hebb))}",
            tex(multiple * hebb),
        ),
        t(".bridge.limit"),
        chain(r"w(\infty)^T", "TP^+", paint(RESULT, tex.row(land.stationary.x))),
    ]


def _hill(walk: Walk, voice: Voice) -> list[Block]:
    t, tex, hill, samples = voice.t, voice.tex, walk.landscape.hill, walk.samples
    blocks: list[Block] = [t(".hill")]
    if samples:
        half, two = (r"\tfrac12", "") if samples.factor == 1 else ("", "2")
        mean = rf"\frac{{{two or 1}}}{{Q}}\sum_q"
        blocks = [
            t(".mean_error", count=len(samples.p)),
            math(rf"F = \frac1Q\sum_q {half}(t_q - w^Tp_q)^2", f"A = {mean} p_qp_q^T", f"d = -{mean} t_qp_q"),
            t(".correlation"),
            math(
                rf"R = \frac1Q\sum_q p_qp_q^T = {tex(hill.a / samples.factor)}",
                rf"\lambda(R) = {tex.listed(walk.landscape.eigenvalues / samples.factor)}",
            ),
        ]
    return [
        *blocks,
        math(f"F = {polynomial(hill, voice)}"),
        chain(r"\nabla F", "Aw + d", f"{tex(hill.a)}w + {tex(hill.d)}"),
    ]


def lms_update(samples: Samples, rate: Number, points: Sequence[Array], voice: Voice, k: int) -> list[Block]:
    tex, w, q, two = voice.tex, points[k], k % len(samples.p), "2" * (samples.factor == 2)
    p, (target,), at = alike(samples.p[q], samples.t[q : q + 1], w)
    error = target - at @ p
    numbers, new = (
        r"\cdot ".join([*two, tex.factor(rate), tex.factor(error)]),
        paint(RESULT, tex(points[k + 1])),
    )
    return [
        voice.t(".lms_update", q=q + 1),
        chain("e", "t - w^Tp", rf"{tex(target)} - \left({tex.products(w, p)}\right)", tex(error)),
        chain(f"w({k + 1})", rf"w({k}) + {two}\rho\,e\,p", f"{tex(w)} + {numbers}{tex(p)}", new),
    ]


def _update(walk: Walk, k: int, voice: Voice) -> list[Block]:
    if walk.samples and walk.online:
        return lms_update(walk.samples, walk.rate, walk.path.points, voice, k)
    t, tex = voice.t, voice.tex
    w, new, name = walk.path.points[k], paint(RESULT, tex(walk.path.points[k + 1])), f"w({k})"
    hill = walk.hill_at(w)
    gradient = tex(hill.gradient(w))
    return [
        t(".batch_update"),
        chain(r"\nabla F", f"A{name} + d", f"{tex(hill.a)}{tex(w)} + {tex(hill.d)}", gradient),
        chain(
            f"w({k + 1})", rf"{name} - \rho\,\nabla F", f"{tex(w)} - {tex.factor(walk.rate)}{gradient}", new
        ),
    ]


def _eigenvalues(walk: Walk, voice: Voice) -> list[Block]:
    t, tex, land = voice.t, voice.tex, walk.landscape
    rows = [
        [inline(tex(value)), inline(tex.point(vector.round(12) + 0)), inline(tex(walk.factor(value)))]
        for value, vector in zip(land.eigenvalues, land.eigenvectors, strict=True)
    ]
    blocks: list[Block] = [t(".factors"), Table([r"$\lambda$", t(".eigenvector"), r"$1-\rho\lambda$"], rows)]
    if walk.minimum is None:
        return [*blocks, t(f".shape.{land.shape}")]
    formula = "-A^{-1}d" if land.shape == "bowl" else "w(0) - A^+(Aw(0) + d)"
    return [*blocks, t(".minimum"), chain("w^*", formula, paint(RESULT, tex(walk.minimum)))]
