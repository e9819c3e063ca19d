"""The perceptron's updates, as homework asks for them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.limits import MAX_WORKING_SIDE
from algorithms.numbers import Array
from algorithms.perceptron import Assessment, Learning
from chalkboard.explain.document import Block, Document, Fold, Math, Step, Table, Voice, chain, inline, math
from chalkboard.notation.latex import shown
from chalkboard.palette import RESULT, WRONG, paint
from chalkboard.text import quote

PAGE_ROWS = 12
MAX_EXPORTED_UPDATES = 60


@dataclass(frozen=True)
class Homework:
    """`hagan` writes labels as t = 0 or 1 and mistakes as e = t − a. The weights are the same either way."""

    learning: Learning
    bias: bool
    voice: Voice
    hagan: bool = False

    def document(
        self, names: dict[int, str], verdict: list[Block], proof: Fold, rounding: str | None
    ) -> Document:
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        count = min(len(learning.weights), MAX_EXPORTED_UPDATES)
        cut: list[Block] = [t(".export_cut", count=count)] if count < len(learning.weights) else []
        return Document(
            t(".title"),
            lambda: [
                t(".given"),
                math(
                    f"X = {tex(learning.samples)}",
                    f"y = {tex(learning.labels.astype(object))}",
                    rf"\rho = {tex(learning.rate)}",
                ),
            ],
            [*self.answer(names), *verdict, *self.voice.rounding_note(rounding)],
            [Fold(t(".tab.table"), lambda: [*self.table(0, count), *cut]), *self.steps()[:count]],
            [proof],
            lambda: {"w": learning.weights[-1][None]},
            {"updates": self._csv},
        )

    def answer(self, names: dict[int, str]) -> list[Block]:
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        counts = {"updates": f"{len(learning.causes):,}", "epoch": f"{learning.epoch:,}"}
        ending = "still" if learning.ending == "cycle" and learning.rate == 0 else learning.ending
        sentences = [t(f".ending.{ending}", **counts)]
        if not set(names.values()) <= {"1", "-1", "+1"}:
            sentences += [
                t(".positive" if sign > 0 else ".negative", name=quote(name))
                for sign, name in sorted(names.items(), reverse=True)
            ]
        blocks: list[Block] = [
            " ".join(sentences),
            math(paint(RESULT, f"w = {tex.row(learning.weights[-1])}")),
        ]
        if ending == "converged":
            return blocks
        best, wrong = learning.best, learning.mistake_counts
        return [
            *blocks,
            t(
                ".best",
                last=wrong[-1],
                best=wrong[best],
                total=len(learning.labels),
                update=best,
                w=tex.point(learning.weights[best]),
            ),
        ]

    def table(self, first: int, count: int = PAGE_ROWS) -> list[Block]:
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        online = any(sample is not None for _, sample in learning.causes[:1])
        rows = []
        for n in range(first, min(first + count, len(learning.weights))):
            state = learning.at(n)
            if self.hagan:
                middle = [
                    inline(tex.point(v.astype(object))) for v in (state.outputs.clip(0), self._errors(state))
                ]
            else:
                middle = [
                    _numbers(state.mistakes) or "—",
                    inline(tex(state.cost)),
                    inline(tex.point(state.gradient)),
                ]
            epoch, sample = learning.causes[n] if n < len(learning.causes) else (0, None)
            used = [f"{epoch}: {sample + 1}" if sample is not None else "—"] * online
            rows.append([str(n), inline(tex.point(state.w)), inline(tex.point(state.sums)), *middle, *used])
        columns = (
            ["$n$", "$a$", "$e = t - a$"] if self.hagan else ["$s$", t(".mistakes"), "$J$", r"$\nabla J$"]
        )
        note = t(f".rule_text.{'hagan_' * self.hagan}{'online' if online else 'batch'}")
        return [
            Table(["#", "$w$", *columns, *[t(".used")] * online], rows),
            " ".join([note, *[t(".bias_first")] * self.bias]),
        ]

    def steps(self) -> list[Step]:
        title, last = self.voice.t(".step", number="{}"), len(self.learning.causes)
        return [
            Fold(title.format(n + 1) if n < last else self.voice.t(".last_step"), partial(self.update, n))
            for n in range(last + 1)
        ]

    def update(self, n: int) -> list[Block]:
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        state = learning.at(n)
        blocks: list[Block] = [math(f"w = {tex.row(state.w)}"), self._samples(state)]
        if not state.mistakes:
            return [*blocks, t(".no_mistakes")]
        if not self.hagan:
            blocks.append(chain("J", r"\sum_{k\in Y} -y_k\,w^Tx_k", tex(state.cost)))
            blocks.append(chain(r"\nabla J", r"-\sum_{k\in Y} y_k x_k", tex.row(state.gradient)))
        if n == len(learning.causes):
            return blocks
        epoch, sample = learning.causes[n]
        used = state.mistakes if sample is None else [sample]
        terms = [
            r"\cdots"
            if i is None
            else tex.factor(int(learning.labels[used[i]])) + tex.row(learning.samples[used[i]])
            for i in shown(len(used))
        ]
        total = terms[0] if len(terms) == 1 else rf"\left({' + '.join(terms)}\right)"
        why = t(".all_mistakes") if sample is None else t(".next_mistake", epoch=epoch, sample=sample + 1)
        new = Math(
            (
                rf"w \leftarrow {tex.row(state.w)}",
                rf"{{}} + {tex.factor(learning.rate)}\cdot {total}",
                f"{{}} = {paint(RESULT, tex.row(learning.weights[n + 1]))}",
            )
        )
        return [*blocks, why, new]

    def _errors(self, state: Assessment) -> Array:
        return np.asarray((self.learning.labels - state.outputs) // 2)

    def _samples(self, state: Assessment) -> Table:
        """Every sample or, when they are many, the first mistakes."""
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        few = len(learning.labels) <= MAX_WORKING_SIDE
        rows = []
        for k in (
            range(len(learning.labels))
            if few
            else state.mistakes[:MAX_WORKING_SIDE] or range(MAX_WORKING_SIDE)
        ):
            label, output = (max(v[k], 0) if self.hagan else v[k] for v in (learning.labels, state.outputs))
            last = (
                str(self._errors(state)[k]) if self.hagan else r"\times" if label != output else r"\checkmark"
            )
            cells = [
                tex.point(learning.samples[k]),
                str(label),
                tex(state.sums[k]),
                str(output),
                paint(WRONG, last) if label != output else last,
            ]
            rows.append([str(k + 1), *map(inline, cells)])
        header = (
            ["$p$", "$t$", "$n = w^Tp$", "$a$", "$e$"]
            if self.hagan
            else ["$x$", "$y$", "$s = w^Tx$", t(".output"), t(".right")]
        )
        return Table(["$k$", *header], rows + [["…"] * 6] * (not few))

    def _csv(self) -> Iterator[Sequence[object]]:
        learning, t = self.learning, self.voice.t
        numbers = range(1 - self.bias, len(learning.weights[0]) + 1 - self.bias)
        yield [
            t(".slider"),
            *(f"w{j}" for j in numbers),
            t(".mistakes"),
            "J",
            *(f"dJ/dw{j}" for j in numbers),
        ]
        for n, state in enumerate(map(learning.at, range(len(learning.weights)))):
            yield [n, *state.w, len(state.mistakes), state.cost, *state.gradient]


def _numbers(indices: Sequence[int]) -> str:
    return ", ".join("…" if i is None else str(indices[i] + 1) for i in shown(len(indices)))
