"""The perceptron's updates, as homework asks for them."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from algorithms.limits import MAX_WORKING_SIDE
from algorithms.perceptron import Assessment, Learning
from chalkboard.explain.document import (
    Block,
    Document,
    Failed,
    Fold,
    Math,
    Step,
    Table,
    Voice,
    chain,
    frame,
    inline,
    math,
)
from chalkboard.notation.latex import shown
from chalkboard.palette import RESULT, WRONG, paint
from chalkboard.text import quote

if TYPE_CHECKING:
    from pandas import DataFrame

PAGE_ROWS = 8
MAX_SUMS_IN_A_ROW = 6
# A longer table of updates has its first rows and its last.
MAX_CSV_CELLS = 150_000
MAX_EXPORTED_UPDATES = 60


@dataclass(frozen=True)
class Homework:
    """`hagan` writes labels as t = 0 or 1 and mistakes as e = t − a. The weights are the same either way."""

    learning: Learning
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
            {"updates": self._updates},
        )

    def answer(self, names: dict[int, str]) -> list[Block]:
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        counts = {"updates": f"{len(learning.causes):,}", "epoch": f"{learning.epoch:,}"}
        ending = "still" if learning.ending == "cycle" and learning.rate == 0 else learning.ending
        blocks: list[Block] = [
            Failed.unless(ending == "converged", t(f".ending.{ending}", **counts)),
            math(
                paint(RESULT, f"w = {tex.row(learning.w)}"),
                *[f"b = w_0 = {tex(learning.w[0])}"] * learning.bias,
            ),
            self.convention(),
        ]
        if ending != "converged":
            best, wrong = learning.best, learning.mistake_counts
            outcome = {"last": wrong[-1], "best": wrong[best], "total": len(learning.labels), "update": best}
            blocks.append(
                t(
                    ".best" if wrong[best] < wrong[-1] else ".no_better",
                    w=tex.point(learning.weights[best]),
                    **outcome,
                )
            )
        if not set(names.values()) <= {"1", "-1", "+1"}:
            blocks.append(
                " ".join(
                    t(".positive" if sign > 0 else ".negative", name=quote(names[sign]))
                    for sign in sorted(names)[::-1]
                )
            )
        return blocks

    def convention(self) -> str:
        """What is in force, named for a book only where all of it is that book's."""
        learning, t = self.learning, self.voice.t.on("perceptron")
        online, edged = learning.online, learning.threshold is not None
        books = {(True, True, False): "hagan", (True, False, True): "fausett"}
        book = books.get((online, self.hagan, edged), "course" if not (self.hagan or edged) else "mixed")
        tie = "threshold" if edged else "hagan" if self.hagan else "course"
        theta = inline(self.voice.tex(learning.threshold or 0))
        rule = t(f".convention.{'online' if online else 'batch'}")
        return f"{t(f'.as_in.{book}', rule=rule)} {t(f'.tie.{tie}', theta=theta)}"

    def table(self, first: int, count: int = PAGE_ROWS) -> list[Block]:
        """These rows, and the last. Many samples' sums are left to the steps, so that a row fits."""
        learning, t, tex = self.learning, self.voice.t, self.voice.tex
        online, few = learning.online, len(learning.labels) <= MAX_SUMS_IN_A_ROW

        def row(n: int) -> dict[str, str]:
            state, cells = learning.at(n), {"#": str(n)}
            cells["$w$"] = inline(tex.point(state.w))
            if online:
                epoch, sample = learning.causes[n] if n < len(learning.causes) else (0, None)
                cells[t(".used")] = "—" if sample is None else f"{epoch}: {sample + 1}"
            if few:
                cells["$n$" if self.hagan else "$s$"] = inline(tex.point(state.sums))
            if self.hagan:
                for name, values in (("$a$", state.outputs.clip(0)), ("$e = t - a$", state.errors)):
                    cells[name] = inline(tex.point(values.astype(object)))
                return cells
            wrong = ", ".join(f"#{k + 1}" for k in state.mistakes[:4]) + f" … ({len(state.mistakes)})" * (
                len(state.mistakes) > 4
            )
            return cells | {
                t(".mistakes"): wrong or "—",
                "$J$": inline(tex(state.cost)),
                r"$\nabla J$": inline(tex.point(state.gradient)),
            }

        last = len(learning.causes)
        rows = [row(n) for n in range(first, min(first + count, last + 1))]
        if first + count <= last:
            rows += [dict.fromkeys(rows[0], "⋮")] * (first + count < last) + [row(last)]
        note = t(f".rule_text.{'hagan_' * self.hagan}{'online' if online else 'batch'}")
        return [
            Table(list(rows[0]), [list(cells.values()) for cells in rows]),
            " ".join([note, *[t(".bias_first")] * learning.bias]),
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
            last = str(state.errors[k]) if self.hagan else r"\times" if label != output else r"\checkmark"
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

    def _updates(self) -> "DataFrame":
        learning, t = self.learning, self.voice.t
        numbers = range(1 - learning.bias, len(learning.w) + 1 - learning.bias)
        header = [
            t(".slider"),
            *(f"w{j}" for j in numbers),
            t(".mistakes"),
            "J",
            *(f"dJ/dw{j}" for j in numbers),
        ]
        count = len(learning.weights)
        states = (
            (n, learning.at(n)) for n in [*range(min(count - 1, MAX_CSV_CELLS // len(header))), count - 1]
        )
        return frame(([n, *s.w, len(s.mistakes), s.cost, *s.gradient] for n, s in states), header)
