"""One step of backpropagation, written out: for the page of that name, and for the trainer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from algorithms.backprop import Step as Record
from algorithms.numbers import Array
from chalkboard.explain.document import Block, Document, Failed, Fold, Step, Voice, chain, math
from chalkboard.palette import GIVEN, PROJECTION, RESULT, paint

FUNCTIONS = {name: rf"\mathrm{{{name}}}" for name in ("logistic", "tanh", "softplus", "softmax")} | {
    "relu": r"\mathrm{ReLU}"
}
COSTS = {"half": r"\tfrac12\lVert t-a\rVert^2", "squared": r"\lVert t-a\rVert^2"}


@dataclass(frozen=True)
class Working:
    """`sample` is the column that is written out. With a `penalty`, the gradients include it."""

    record: Record
    voice: Voice
    sample: int = 0
    penalty: bool = False

    def column(self, values: Array) -> str:
        return self.voice.tex(values[:, self.sample])

    def z(self, layer: int) -> str:
        """What a layer's values are called."""
        return "x" if layer == 0 else "a" if layer == len(self.record.weights) else f"z^{layer}"

    def document(self) -> Document:
        record, t, tex, problem = self.record, self.voice.t, self.voice.tex, self.record.problem

        def given() -> list[Block]:
            first = math(f"x = {tex(problem.x[1:])}", f"t = {tex(problem.t)}", rf"\rho = {tex(problem.rate)}")
            return [first, *(math(*self._layer(n, u)) for n, u in enumerate(record.weights, 1))]

        def results() -> dict[str, Array]:
            layers = enumerate(record.updated, 1)
            return {
                name: part for n, u in layers for name, part in ((f"W{n}", u[:, 1:]), (f"b{n}", u[:, :1]))
            }

        return Document(t(".title"), given, self.answer(), self.steps(), results=results)

    def answer(self) -> list[Block]:
        record, t, tex = self.record, self.voice.t, self.voice.tex
        before, after = record.loss, record.loss_after
        change = "falls" if after < before else "stays" if after == before else "rises"
        verdict = t(f"backprop.verdict.{change}")
        return [
            Failed.unless(change != "rises", verdict),
            math(f"a = {tex(record.outputs)}", rf"J = {tex(before)} \to {tex(after)}"),
            *(
                math(*(paint(RESULT, part) for part in self._layer(n, u)))
                for n, u in enumerate(record.updated, 1)
            ),
        ]

    def steps(self) -> list[Step]:
        t, last = self.voice.t.on("backprop"), len(self.record.weights)
        parts: list[tuple[str, Callable[[], list[Block]]]] = [
            *((t(".step.forward", layer=n), partial(self._forward, n)) for n in range(1, last + 1)),
            (t(".step.loss"), self._loss),
            *((t(".step.backward", layer=n), partial(self._backward, n)) for n in range(last - 1, 0, -1)),
            (t(".step.gradients"), self._gradients),
            (t(".step.update"), self._update),
        ]
        return [Fold(*part) for part in parts]

    def _layer(self, n: int, u: Array) -> tuple[str, str]:
        return f"W^{n} = {self.voice.tex(u[:, 1:])}", f"b^{n} = {self.voice.tex(u[:, 0])}"

    def _forward(self, n: int) -> list[Block]:
        record, tex, name = self.record, self.voice.tex, self.record.problem.activations[n - 1]
        u, below = record.weights[n - 1], self.column(record.values[n - 1][1:])
        numbers = f"{tex(u[:, 1:])}{paint(GIVEN, below) if n == 1 else below} + {tex(u[:, 0])}"
        bent = f"{FUNCTIONS[name]}(s^{n})" if name in FUNCTIONS else f"s^{n}"
        return [
            self.voice.t("backprop.forward"),
            chain(f"s^{n}", f"W^{n}{self.z(n - 1)} + b^{n}", numbers, self.column(record.sums[n - 1])),
            chain(self.z(n), bent, paint(GIVEN, self.column(record.values[n][1:]))),
        ]

    def _loss(self) -> list[Block]:
        record, t, tex, problem = self.record, self.voice.t, self.voice.tex, self.record.problem
        n, mixes, count = len(record.weights), problem.activations[-1] == "softmax", problem.t.shape[1]
        a, target = self.column(record.outputs), self.column(problem.t)
        two = "2" * (problem.loss == "squared")
        if problem.loss == "cross_entropy":
            cost = r"-\sum_j t_j\ln a_j" if mixes else r"-\sum_j \left(t_j\ln a_j+(1-t_j)\ln(1-a_j)\right)"
            delta = ["a-t", f"{a} - {target}"]
        elif mixes:
            cost, delta = COSTS[problem.loss], [rf"{two}a\odot\left((a-t)-a^T(a-t)\right)"]
        else:
            errors, slopes = self.column(record.outputs - problem.t), self.column(record.slopes[-1])
            cost, delta = COSTS[problem.loss], [rf"{two}(a-t)\odot f'(s^{n})", rf"{two}{errors}\odot{slopes}"]
        mean = rf"\frac{{1}}{{{count}}}\sum_{{q}} \left({cost}\right)" if count > 1 else cost
        return [
            math(f"a = {a}", f"t = {target}", *chain("J", mean, tex(record.loss)).parts),
            t("backprop.delta"),
            chain(rf"\delta^{n}", *delta, paint(PROJECTION, self.column(record.deltas[-1]))),
            *self._on_slopes(n),
        ]

    def _backward(self, n: int) -> list[Block]:
        record, tex = self.record, self.voice.tex
        above = f"{tex(record.weights[n][:, 1:].T)}{self.column(record.deltas[n])}"
        return [
            self.voice.t("backprop.backward"),
            chain(
                rf"\delta^{n}",
                rf"f'(s^{n})\odot(W^{n + 1})^T\delta^{n + 1}",
                rf"{self.column(record.slopes[n - 1])}\odot{above}",
                paint(PROJECTION, self.column(record.deltas[n - 1])),
            ),
            *self._on_slopes(n),
        ]

    def _on_slopes(self, n: int) -> list[Block]:
        problem, t = self.record.problem, self.voice.t
        name = problem.activations[n - 1]
        if n == len(problem.weights) and (name == "softmax" or problem.loss == "cross_entropy"):
            return []
        corner = name == "relu" and (self.record.sums[n - 1][:, self.sample] == 0).any()
        return [
            t("backprop.slope", formula=problem.functions[n - 1].formulas[1]),
            *[t("backprop.corner")] * bool(corner),
        ]

    def _gradients(self) -> list[Block]:
        record, t, tex, problem = self.record, self.voice.t, self.voice.tex, self.record.problem
        count = problem.t.shape[1]
        mean = rf"\frac{{1}}{{{count}}}\sum_q " * (count > 1)
        blocks: list[Block] = [t("backprop.gradients"), *[t("backprop.mean")] * (count > 1)]
        for n, g in enumerate(record.gradients, 1):
            penalty = rf"+\lambda_1\mathrm{{sign}}(W^{n})+\lambda_2W^{n}" * self.penalty
            weights = chain(
                rf"\frac{{\partial J}}{{\partial W^{n}}}",
                rf"{mean}\delta^{n}({self.z(n - 1)})^T{penalty}",
                tex(g[:, 1:]),
            )
            biases = chain(rf"\frac{{\partial J}}{{\partial b^{n}}}", rf"{mean}\delta^{n}", tex(g[:, 0]))
            blocks.append(math(*weights.parts, *biases.parts * problem.train_bias))
        return blocks

    def _update(self) -> list[Block]:
        record, t, tex, problem = self.record, self.voice.t, self.voice.tex, self.record.problem
        blocks: list[Block] = [t("backprop.update"), *[t("backprop.frozen")] * (not problem.train_bias)]
        for n, layer in enumerate(zip(record.weights, record.gradients, record.updated, strict=True), 1):
            for letter, part in (("W", slice(1, None)), ("b", slice(1)))[: 1 + problem.train_bias]:
                old, g, new = (tex(each[:, part]) for each in layer)
                numbers = f"{old} - {tex.factor(problem.rate)}{g}"
                blocks.append(math(rf"{letter}^{n} \leftarrow {numbers}", f"{{}} = {paint(RESULT, new)}"))
        return blocks
