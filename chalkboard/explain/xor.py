"""A hand-made 2-2-1 network on its four corners."""

from algorithms.activations import ACTIVATIONS
from algorithms.boolean import CORNERS, TruthTable
from algorithms.network import collapsed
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
from chalkboard.palette import RESULT, WRONG, paint


def document(record: TruthTable, voice: Voice) -> Document:
    t, tex, name = voice.t, voice.tex, record.activation
    hidden, output = record.weights
    answer: list[Block] = [t(".solved") if record.correct == 4 else Failed(t(".count", count=record.correct))]
    if name == "linear":
        line = tex.combination(collapsed(record.weights)[0], ["", "x_1", "x_2"])
        terms = [rf"\left({tex.combination(row, ['', 'x_1', 'x_2'])}\right)" for row in hidden]
        answer += [
            t(".collapsed"),
            chain("s^2", tex.combination(output[0], ["", *terms]), paint(RESULT, line)),
        ]
    return Document(
        t(".title"),
        lambda: [math(f"U^1 = {tex(hidden)}", f"U^2 = {tex(output)}")],
        answer,
        [
            Fold(t(".tab.table"), lambda: truth_table(record, voice)),
            Fold(t(".tab.activation"), lambda: activation(name, voice)),
        ],
        results=lambda: {"U1": hidden, "U2": output},
        tables={
            "truth": lambda: frame(_columns(record), ["x1", "x2", "s11", "s12", "z1", "z2", "s2", "a", "t"])
        },
    )


def truth_table(record: TruthTable, voice: Voice) -> list[Block]:
    t, tex = voice.t, voice.tex
    hidden, output = record.weights
    header = [
        "$x_1$",
        "$x_2$",
        "$s^1_1$",
        "$s^1_2$",
        "$z_1$",
        "$z_2$",
        "$s^2$",
        t(".output"),
        t(".field.target"),
        t("perceptron.right"),
    ]
    rows = [
        [
            *(inline(tex(x)) for x in row),
            inline(r"\checkmark" if right else paint(WRONG, r"\times")),
        ]
        for row, right in zip(_columns(record), record.right, strict=True)
    ]
    sums = [f"s^1_{j + 1} = {tex.combination(row, ['', 'x_1', 'x_2'])}" for j, row in enumerate(hidden)]
    return [
        Table(header, rows),
        math(*sums, "z_j = f(s^1_j)", f"s^2 = {tex.combination(output[0], ['', 'z_1', 'z_2'])}"),
        t(f".judged.{record.last}"),
    ]


def activation(name: str, voice: Voice) -> list[Block]:
    function, slope, values = ACTIVATIONS[name].formulas
    return [math(f"f(s) = {function}", f"f'(s) = {slope}"), voice.t(".range", range=values)]


def _columns(record: TruthTable) -> list[list[object]]:
    columns = [
        *CORNERS.T.tolist(),
        *record.hidden_sums,
        *record.hidden,
        record.output_sums,
        record.outputs.tolist(),
        record.targets.tolist(),
    ]
    return [list(row) for row in zip(*columns, strict=True)]
