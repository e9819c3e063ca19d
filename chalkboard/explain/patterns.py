"""Recall of typed patterns, written out, and Hopfield's updates for any memory."""

from dataclasses import dataclass
from functools import partial

from algorithms.limits import MAX_WORKING_SIDE
from algorithms.numbers import Array
from algorithms.recall import Memory, Recall
from chalkboard.explain.document import Block, Document, Failed, Fold, Table, Voice, chain, inline, math
from chalkboard.palette import HEBB, RESULT, paint

COLOURS = {"hebb": HEBB, "pinv": RESULT}
MAX_VISITS = 40


@dataclass(frozen=True)
class Exercise:
    """`off` is 0 for patterns of 0 and 1, and otherwise −1. They are stored as ±1 either way."""

    patterns: Array
    start: Array
    off: int
    mode: str
    memories: dict[str, Memory]
    recalls: dict[str, Recall]


def document(exercise: Exercise, voice: Voice) -> Document:
    t, tex, recurrent = voice.t, voice.tex, exercise.mode != "once"

    def given() -> list[Block]:
        stored = (f"p_{{{q + 1}}} = {_row(p, voice)}" for q, p in enumerate(exercise.patterns))
        return [math(*stored, f"a(0) = {_row(exercise.start, voice)}")]

    def results() -> dict[str, Array]:
        return {
            f"W ({t(f'common.rule.{rule}')})": each.matrix(recurrent)
            for rule, each in exercise.memories.items()
        }

    steps = [
        Fold(t(f"common.rule.{rule}"), partial(_working, exercise, rule, voice)) for rule in exercise.recalls
    ]
    answer: list[Block] = []
    for rule, each in exercise.recalls.items():
        same = [str(q + 1) for q, p in enumerate(exercise.patterns) if (p == each.output).all()]
        sentences = [
            f"**{t(f'common.rule.{rule}')}:**",
            t(".typed.is", number=same[0]) if same else t(".typed.is_none"),
        ]
        sentences += ending(each, voice)
        nets = [rf"\text{{net}} = {tex.point(each.net)}"] * (not recurrent)
        answer += [
            Failed.unless(same, " ".join(sentences)),
            math(*nets, paint(COLOURS[rule], f"a = {_row(each.output, voice)}")),
        ]
    return Document(t(".title"), given, answer, steps, results=results)


def ending(recall: Recall, voice: Voice) -> list[str]:
    if recall.visits:
        return [voice.t(".outcome.at_rest", count=len(recall.visits))]
    return (
        []
        if recall.ending == "one_pass"
        else [voice.t(f".outcome.{recall.ending}", passes=len(recall.states))]
    )


def visits(recall: Recall, start: Array, voice: Voice) -> list[Block]:
    """A long run shows only the updates that changed a unit."""
    t, tex, few = voice.t, voice.tex, len(start) <= MAX_WORKING_SIDE
    before = [start, *(visit.state for visit in recall.visits)]
    shown = [
        (n, visit)
        for n, visit in enumerate(recall.visits)
        if len(recall.visits) <= MAX_VISITS or visit.state[visit.unit] != before[n][visit.unit]
    ]
    rows = [["0", "", "", *[inline(_row(start, voice)) if few else ""], inline(tex(recall.start_energy))]]
    for n, visit in shown[:MAX_VISITS]:
        state = _row(visit.state, voice) if few else str(visit.state[visit.unit])
        rows.append(
            [str(n + 1), str(visit.unit + 1), *map(inline, (tex(visit.net), state, tex(visit.energy)))]
        )
    header = ["#", t(".typed.unit"), t(".typed.net"), "$a$" if few else "$a_i$", "$E$"]
    cut = [t(".typed.changes_only", count=len(rows) - 1, total=len(shown))] * (
        len(recall.visits) > MAX_VISITS
    )
    return [Table(header, rows), *cut]


def _row(state: Array, voice: Voice) -> str:
    return voice.tex.point(state.astype(object))


def _working(exercise: Exercise, rule: str, voice: Voice) -> list[Block]:
    t, tex, recall, recurrent = voice.t, voice.tex, exercise.recalls[rule], exercise.mode != "once"
    memory = exercise.memories[rule]
    formula = ("PP^T" if rule == "hebb" else "PP^+") + r"\ \text{(diag} = 0)" * recurrent
    blocks: list[Block] = [
        *[t(".typed.binary")] * (exercise.off == 0),
        chain("W", formula, paint(COLOURS[rule], tex(memory.matrix(recurrent)))),
        t(f".typed.{exercise.mode}", off=exercise.off),
    ]
    if recall.visits:
        return [*blocks, *visits(recall, exercise.start, voice)]
    nets = memory.recurrent_net if recurrent else memory.net
    passes = zip([exercise.start, *recall.states], recall.states[:MAX_VISITS], strict=False)
    rows = [
        [str(n), inline(tex.point(nets(a))), inline(_row(new, voice))] for n, (a, new) in enumerate(passes, 1)
    ]
    return [*blocks, Table(["#", t(".typed.net"), "$a$"], rows)]
