"""The Hebb rule beside the pseudoinverse rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from algorithms.associator import Associator, Presentation, Rule, size
from algorithms.limits import MAX_EXACT_CELLS, MAX_WORKING_SIDE, shows_working
from algorithms.numbers import Array
from algorithms.recall import sign
from chalkboard.explain import pseudoinverse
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
    inline,
    math,
)
from chalkboard.notation.latex import Printer
from chalkboard.palette import GIVEN, HEBB, MUTED, PROJECTION, RESULT, WRONG, paint
from chalkboard.text import quote, sub

MAX_TERMS = 4


@dataclass(frozen=True)
class Reading:
    """Whether each pattern starts with a 1 for the bias, and whether an output is the sign of its sum."""

    bias: bool = False
    signed: bool = False


def document(
    memory: Associator,
    raw: Array | None,
    probe: Array | None,
    rounding: str | None,
    voice: Voice,
    reading: Reading,
) -> Document:
    """`raw` holds the patterns as typed, if they were then normalised."""
    t, tex = voice.t, voice.tex
    extras = [] if probe is None else [Fold(t(".tab.probe"), partial(probing, memory, probe, voice, reading))]
    for k in range(min(len(memory.patterns), MAX_WORKING_SIDE)):
        extras.append(Fold(t(".step.crosstalk", k=k + 1), partial(crosstalk, memory, k, voice)))
    return Document(
        t(".title"),
        lambda: [math(f"P = {tex(memory.patterns.T)}", f"T = {tex(memory.targets.T)}")],
        answer(memory, voice, reading) + voice.rounding_note(rounding),
        steps(memory, raw, voice),
        [*extras, Fold(t(".tab.bridge"), partial(bridge, memory, voice))],
        lambda: {
            "W (TP^T)": memory.hebb.weights,
            "W (TP+)": memory.pinv.weights,
            "P+": memory.inverse.pinv,
            "P": memory.patterns.T,
            "T": memory.targets.T,
        },
    )


def answer(memory: Associator, voice: Voice, reading: Reading) -> list[Block]:
    t, tex = voice.t.on("hebb"), voice.tex

    def shown(vector: Array) -> str:
        return inline(tex(vector[0]) if len(vector) == 1 else tex.point(vector))

    def columns(rule: Rule, q: int) -> list[str]:
        if not reading.signed:
            return [shown(rule.outputs[q]), inline(tex(rule.errors[q]))]
        mark = r"\checkmark" if memory.right_by_sign(rule)[q] else paint(WRONG, r"\times")
        return [shown(rule.outputs[q]), f"{shown(sign(rule.outputs[q]).astype(object))} {inline(mark)}"]

    rows = [
        [f"$p_{{{q + 1}}}$", shown(target), *columns(memory.hebb, q), *columns(memory.pinv, q)]
        for q, target in enumerate(memory.targets)
    ]
    last, verdicts = (
        t(".signed" if reading.signed else ".error"),
        [
            Failed.unless(
                memory.diagnosis != "dependent" or not memory.pinv.errors.any(),
                t(f".diagnosis.{memory.diagnosis}"),
            )
        ],
    )
    if reading.signed:
        counts = {
            name: int(memory.right_by_sign(rule).sum())
            for name, rule in (("hebb", memory.hebb), ("pinv", memory.pinv))
        }
        verdict = t(".by_sign", **counts, count=len(rows))
        verdicts = [Failed.unless(min(counts.values()) == len(rows), verdict)]
        verdicts += [t(".targets_not_signs")] * (not all(x in (-1, 1) for x in memory.targets.flat))
    return [
        *verdicts,
        *[t(".bias_first")] * reading.bias,
        math(
            paint(HEBB, f"TP^T = {tex(memory.hebb.weights)}"),
            paint(RESULT, f"TP^+ = {tex(memory.pinv.weights)}"),
        ),
        Table(
            [
                t(".pattern"),
                t(".target"),
                t("common.rule.hebb"),
                last,
                t("common.rule.pinv"),
                last,
            ],
            rows,
        ),
    ]


def steps(memory: Associator, raw: Array | None, voice: Voice) -> list[Step]:
    t, tex = voice.t.on("hebb"), voice.tex
    if not (shows_working(memory.patterns) and shows_working(memory.targets)):
        return voice.too_large_for_working()

    def normalising(typed: Array) -> list[Block]:
        pairs = enumerate(zip(typed, memory.patterns[:, -typed.shape[1] :], strict=True))
        return [
            t(".normalising"),
            *(
                chain(f"p_{{{q + 1}}}", rf"\frac{{1}}{{\sqrt{{{tex.products(p, p)}}}}}{tex(p)}", tex(unit))
                for q, (p, unit) in pairs
            ),
        ]

    def storing(q: int) -> list[Block]:
        outer, before = tex(memory.outer_product(q)), tex(memory.weights_after(q))
        name = f"t_{{{q + 1}}} p_{{{q + 1}}}^T"
        return [
            t(".storing"),
            chain(name, tex(memory.targets[q]) + tex.row(memory.patterns[q]), outer),
            Math(
                (
                    rf"W \leftarrow W + {name}",
                    f"{{}} = {before}",
                    f"{{}} + {outer}",
                    f"{{}} = {paint(HEBB, tex(memory.weights_after(q + 1)))}",
                )
            ),
        ]

    def recalling(rule: Rule, colour: str) -> list[Block]:
        recall = chain("WP", tex(rule.weights) + tex(memory.patterns.T), paint(colour, tex(rule.outputs.T)))
        return [t(".recalling"), recall, math(f"T = {paint(GIVEN, tex(memory.targets.T))}")]

    def pinv_rule() -> list[Block]:
        weights = chain(
            "W",
            "TP^+",
            tex(memory.targets.T) + tex(memory.inverse.pinv),
            paint(RESULT, tex(memory.pinv.weights)),
        )
        return [weights, *recalling(memory.pinv, RESULT)]

    return [
        *([] if raw is None else [Fold(t(".step.normalise"), partial(normalising, raw))]),
        *(Fold(t(".step.store", q=q + 1), partial(storing, q)) for q in range(len(memory.patterns))),
        Fold(t(".step.recall"), partial(recalling, memory.hebb, HEBB)),
        *pseudoinverse.derivation(memory.inverse, voice),
        Fold(t(".step.pinv"), pinv_rule),
    ]


def probing(memory: Associator, probe: Array, voice: Voice, reading: Reading) -> list[Block]:
    t, tex = voice.t, voice.tex
    blocks: list[Block] = []
    for name, rule, colour in (("hebb", memory.hebb, HEBB), ("pinv", memory.pinv, RESULT)):
        sums = rule.recall(probe)
        blocks += [
            f"**{t(f'common.rule.{name}')}**",
            chain(
                "n" if reading.signed else "a",
                "Wp",
                tex(rule.weights) + tex(probe),
                paint(colour, tex(sums)),
            ),
            *[chain("a", r"\mathrm{sign}(n)", paint(colour, tex(sign(sums).astype(object))))]
            * reading.signed,
        ]
    return blocks


def crosstalk(memory: Associator, k: int, voice: Voice, names: Sequence[str] = ()) -> list[Block]:
    """The largest terms come first, and small ones past those are added up."""
    t, tex, terms = voice.t, voice.tex, memory.recall_terms(k)
    others = memory.interferers(k)
    rest = others[MAX_TERMS:] if len(others) > MAX_TERMS + 1 else []
    order = [k, *others[: len(others) - len(rest)]]
    remainder = [paint(MUTED, tex(terms[rest].sum(axis=0)))] if rest else []

    def line(parts: list[str]) -> tuple[str, ...]:
        crossed = [*(paint(PROJECTION, part) for part in parts[1:]), *remainder]
        return f"Wp_{{{k + 1}}} = {paint(RESULT, parts[0])}", *(f"{{}} + {part}" for part in crossed)

    def named(q: int) -> str:
        return f"$p_{{{q + 1}}}$" + (f" ({quote(names[q])})" if names and names[q] != sub("p", q + 1) else "")

    largest = [named(q) for q in order[1:] if terms[q].any()]
    return [
        " ".join(
            [
                t(".crosstalk"),
                *[t(".largest", names=", ".join(largest))] * bool(largest),
                *[t(".rest", count=len(rest))] * bool(rest),
            ]
        ),
        Math(line([f"t_{{{q + 1}}}(p_{{{q + 1}}}^T p_{{{k + 1}}})" for q in order])),
        Math(line([rf"{tex(memory.targets[q])}\cdot {tex.factor(memory.gram[q, k])}" for q in order])),
        Math((*line([tex(terms[q]) for q in order]), f"{{}} = {paint(HEBB, tex(memory.hebb.outputs[k]))}")),
        t(".gram", k=k + 1),
        math(f"P^TP = {tex(memory.gram)}"),
    ]


def bridge(memory: Associator, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    if len(memory.patterns) > MAX_WORKING_SIDE or memory.hebb.weights.size > MAX_EXACT_CELLS:
        return [t(".bridge.too_large", patterns=MAX_WORKING_SIDE, weights=f"{MAX_EXACT_CELLS:,}")]
    crossing = memory.bridge
    if not crossing.process.rank:
        return [t("gram_schmidt.answer.none")]
    q, carried = crossing.process.orthonormal, crossing.targets
    independent = memory.diagnosis != "dependent"
    name = "TR^{-1}" if independent else r"\tilde T"
    agrees = memory.bridge_agrees
    return [
        t(".bridge.patterns"),
        math(f"Q = {tex(q.T)}", f"R = {tex(crossing.process.r)}"),
        t(".bridge.targets"),
        math(f"{name} = {tex(carried.T)}"),
        t(".bridge.hebb"),
        chain(f"({name})Q^T", tex(carried.T) + tex(q), paint(RESULT, tex(crossing.weights))),
        t(".bridge.equal" if agrees else ".bridge.differs"),
        math(paint(RESULT, f"TP^+ = {tex(memory.pinv.weights)}")),
    ]


def angle(memory: Associator, degrees: int, voice: Voice) -> list[Block]:
    t, short = voice.t, Printer("decimal", 4)
    rules = {"hebb": memory.hebb, "pinv": memory.pinv}
    rows = [
        [
            t(f"common.rule.{name}"),
            inline(short(float(np.round(rule.errors.sum(), 12)))),
            inline(short(size(rule.weights))),
        ]
        for name, rule in rules.items()
    ]
    return [
        t(".angle", degrees=degrees),
        Table([t(".rule"), t(".plot.error"), r"$\lVert W\rVert$"], rows),
        t(".price"),
    ]


def presentation(shown: Presentation, voice: Voice) -> list[Block]:
    t, tex, q = voice.t, voice.tex, shown.index + 1
    return [
        t(".unsupervised.rule"),
        chain("a", f"Wp_{{{q}}}", tex(shown.before) + tex(shown.pattern), tex(shown.output)),
        math(rf"W \leftarrow (1-\gamma)W + \alpha\,a\,p_{{{q}}}^T", f"{{}} = {tex(shown.unsupervised)}"),
        t(".unsupervised.beside"),
        math(rf"W \leftarrow W + t_{{{q}}}p_{{{q}}}^T", f"{{}} = {paint(HEBB, tex(shown.supervised))}"),
        t(".unsupervised.growth"),
        t(".unsupervised.kinds"),
    ]
