"""What each memory made of a damaged picture."""

from functools import partial

from algorithms.numbers import Array
from algorithms.recall import Attempt, winners
from chalkboard.explain.document import Block, Document, Failed, Fold, Table, Voice, inline, math
from chalkboard.explain.patterns import ending, visits
from chalkboard.notation.latex import Printer, array
from chalkboard.text import quote


def document(attempt: Attempt, voice: Voice) -> Document:
    t, patterns = voice.t, attempt.pictures.reshape(len(attempt.pictures), -1)

    def drawn(values: Array) -> str:
        signs = {1: r"\blacksquare", -1: r"\cdot", 0: "?"}
        return array([signs[v] for v in row] for row in values.reshape(attempt.pictures.shape[1:]))

    def given() -> list[Block]:
        return [
            math(*(f"p_{{{q + 1}}} = {drawn(p)}" for q, p in enumerate(patterns))),
            t(".probe"),
            math(drawn(attempt.probe.values)),
        ]

    def outputs() -> list[Block]:
        blocks = raw_outputs(attempt, voice)
        for rule, each in attempt.recalls.items() if attempt.mode != "label" else ():
            blocks += [t(f"common.rule.{rule}"), math(drawn(each.output))]
        return blocks

    def results() -> dict[str, Array]:
        nets = {f"{t(f'common.rule.{rule}')} Wp": each.net[None] for rule, each in attempt.recalls.items()}
        return {"P": patterns.T.astype(object), "p": attempt.probe.values[None].astype(object), **nets}

    return Document(
        t(".title"), given, answer(attempt, voice), [Fold(t(".tab.outputs"), outputs)], results=results
    )


def answer(attempt: Attempt, voice: Voice) -> list[Block]:
    t, size = voice.t, len(attempt.probe.values)
    blocks: list[Block] = []
    for rule, recall in attempt.recalls.items():
        if attempt.mode == "label":
            best = winners(recall.net)
            right = best == [attempt.source]
            kind = "tie" if len(best) > 1 else "label_right" if right else "label_wrong"
            sentences = [t(f".outcome.{kind}", names=", ".join(quote(attempt.names[k]) for k in best))]
        else:
            wrong = int(attempt.wrong(rule).sum())
            right = not wrong
            sentences = [t(".outcome.wrong" if wrong else ".outcome.right", count=wrong, size=size)]
            sentences += ending(recall, voice)
            sentences += [t(".outcome.zeros", count=recall.ties)] if recall.ties else []
        blocks.append(Failed.unless(right, f"**{t(f'common.rule.{rule}')}:** {' '.join(sentences)}"))
    counts = {"rank": attempt.rank, "count": len(attempt.pictures)}
    if attempt.mode in ("repeat", "async"):
        blocks += [t(".dependent_only", **counts)] * (attempt.rank < len(attempt.pictures))
        lone = attempt.memories["pinv"].lone_units
        blocks += [t(".lone_pixels", count=lone)] * bool(lone)
    elif attempt.rank < len(attempt.pictures):
        blocks.append(
            t(".spans_all" if attempt.rank == size and attempt.mode == "once" else ".dependent", **counts)
        )
    return blocks


def raw_outputs(attempt: Attempt, voice: Voice) -> list[Block]:
    t = voice.t
    if attempt.mode == "label":
        rows = [
            [quote(name), *(inline(voice.tex(each.net[k])) for each in attempt.recalls.values())]
            for k, name in enumerate(attempt.names)
        ]
        return [t(".net.label"), Table([t(".label"), t("common.rule.hebb"), t("common.rule.pinv")], rows)]

    def numbers(rule: str) -> list[Block]:
        tex = Printer(voice.tex.form, 3) if voice.tex.form == "auto" else voice.tex
        return [
            math(
                array(map(tex, row) for row in attempt.recalls[rule].net.reshape(attempt.pictures.shape[1:]))
            )
        ]

    folds = [
        Fold(t(".numbers", rule=t(f"common.rule.{rule}")), partial(numbers, rule)) for rule in attempt.recalls
    ]
    if attempt.mode == "async":
        tables = (partial(visits, each, attempt.probe.values, voice) for each in attempt.recalls.values())
        folds = [Fold(fold.title, table) for fold, table in zip(folds, tables, strict=True)]
        return [t(".typed.async", off=-1), *folds]
    return [t(f".net.{attempt.mode}"), *folds]
