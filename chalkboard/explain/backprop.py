"""One step of backpropagation, written out."""

from collections.abc import Callable
from functools import cache

from algorithms.inspection import BackpropStep, backprop_step
from algorithms.runs import Run
from chalkboard.explain.document import Block, Fold, Step, Voice, chain, math
from chalkboard.palette import GIVEN, PROJECTION, RESULT, paint


def steps(run: Run, index: int, row: int, voice: Voice) -> list[Step]:
    t, tex, settings = voice.t, voice.tex, run.settings
    last, classify = len(settings.hidden) + 1, bool(run.data.classes)
    entropy = classify and settings.cross_entropy
    several = run.data.classes > 2
    record: Callable[[], BackpropStep] = cache(lambda: backprop_step(run, index, row))

    def forward() -> list[Block]:
        step = record()
        blocks: list[Block] = [t(".step_text.forward"), chain("z^0", paint(GIVEN, tex(step.values[0][1:])))]
        for n, (u, below, s) in enumerate(zip(step.weights, step.values, step.sums, strict=False), 1):
            blocks.append(
                chain(
                    f"s^{n}",
                    rf"U^{n}\begin{{bmatrix}}1\\z^{n - 1}\end{{bmatrix}}",
                    tex(u) + tex(below),
                    tex(s),
                )
            )
            if n < last:
                blocks.append(chain(f"z^{n}", f"f(s^{n})", tex(step.values[n][1:])))
        squash = r"\mathrm{softmax}" if several and entropy else r"\mathrm{logistic}"
        return [
            *blocks,
            chain(
                "a",
                f"{squash}(s^{last})" if classify else f"s^{last}",
                paint(RESULT, tex(step.outputs)),
            ),
        ]

    def loss() -> list[Block]:
        step = record()
        if entropy:
            cost, delta = r"-\sum_j t_j\ln a_j" if several else r"-t\ln a-(1-t)\ln(1-a)", "a-t"
        else:
            cost, delta = (
                r"\lVert t-a\rVert^2",
                r"-2(t-a)\odot a\odot(1-a)" if classify else "-2(t-a)",
            )
        return [
            math(f"t = {paint(GIVEN, tex(step.target))}", f"a = {paint(RESULT, tex(step.outputs))}"),
            chain("J", cost, tex(step.loss)),
            t(".step_text.delta"),
            chain(rf"\delta^{last}", delta, paint(PROJECTION, tex(step.deltas[-1]))),
        ]

    def backward() -> list[Block]:
        step = record()
        lines = [
            chain(
                rf"\delta^{n}",
                rf"f'(s^{n})\odot(\bar U^{n + 1})^T\delta^{n + 1}",
                rf"{tex(step.slopes[n - 1])}\odot{tex(step.weights[n][:, 1:].T)}{tex(step.deltas[n])}",
                paint(PROJECTION, tex(step.deltas[n - 1])),
            )
            for n in range(last - 1, 0, -1)
        ]
        return [t(".step_text.backward"), *lines]

    def gradients() -> list[Block]:
        lines = [
            chain(
                rf"\frac{{\partial J}}{{\partial U^{n}}}",
                rf"\delta^{n}\begin{{bmatrix}}1\\z^{n - 1}\end{{bmatrix}}^T" + penalty,
                tex(g),
            )
            for n, g in enumerate(record().gradients, 1)
        ]
        return [t(".step_text.gradients"), *lines, *([t(".step_text.penalty")] if penalty else [])]

    def update() -> list[Block]:
        if settings.optimiser != "descent":
            return [t(f".step_text.{settings.optimiser}")]
        lines = [
            chain(
                rf"U^{n} - {tex(settings.rate)}\,\frac{{\partial J}}{{\partial U^{n}}}", paint(RESULT, tex(u))
            )
            for n, u in enumerate(record().updated, 1)
        ]
        return [t(".step_text.descent"), *lines]

    penalty = r"+\lambda_1\mathrm{sign}(U)+\lambda_2U" if settings.l1 or settings.l2 else ""
    parts = [forward, loss, *([backward] if settings.hidden else []), gradients, update]
    return [Fold(t(f".step.{part.__name__}"), part) for part in parts]
