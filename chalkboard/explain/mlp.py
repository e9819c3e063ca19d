"""A training run in words and tables."""

import math as maths
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from algorithms.diagnosis import Diagnosis
from algorithms.inspection import confusion, generalises, misses, on_test_rows, predictions
from algorithms.luck import Trials
from algorithms.numbers import Array
from algorithms.runs import Run
from chalkboard.explain.document import Block, Document, Fold, Step, Table, Voice, frame
from chalkboard.explain.script import script
from chalkboard.text import Words, quote

if TYPE_CHECKING:
    from pandas import DataFrame


def percent(share: float) -> str:
    """100% means every one."""
    return f"{min(round(100 * share, 1), 100 if share == 1 else 99.9):g}%"


def score(run: Run, rows: Array, value: float, t: Words) -> str:
    if run.data.classes:
        return t(".accuracy", percent=percent(value))
    if not np.ptp(run.data.answers[rows]):
        return t(".no_spread")
    return f"R² {maths.floor(1000 * value) / 1000:.3f}" if value > -100 else "R² < −100"


def verdict(run: Run, t: Words) -> str:
    values = {
        "score": score(run, run.data.train, run.scores[-1], t),
        "loss": f"{run.losses[-1]:.3g}",
        "epochs": t(
            ".verdict.one_epoch" if run.epochs[-1] == 1 else ".verdict.epochs", count=f"{run.epochs[-1]:,}"
        ),
    }
    sentence = t(".verdict.solved" if generalises(run) else ".verdict.ended", **values)
    if not len(run.data.test):
        return sentence
    (loss,), (value,) = on_test_rows(run, np.array([-1]))
    tested = score(run, run.data.test, value, t)
    return sentence + " " + t(".verdict.test", score=tested, loss=f"{loss:.3g}", rows=len(run.data.test))


def pinned(run: Run, t: Words) -> str:
    return t(".pinned", **_method(run, t), verdict=verdict(run, t).replace("**", ""))


def _method(run: Run, t: Words) -> dict[str, str]:
    settings = run.settings
    return {
        "sizes": "-".join(map(str, run.data.sizes(settings.hidden))),
        "activation": t(f"common.activation.{settings.activation}"),
        "optimiser": t(f".optimiser.{settings.optimiser}"),
        "rate": f"{settings.rate:g}",
    }


def captions(run: Run, frames: Array, t: Words) -> list[str]:
    return [
        t(
            ".caption",
            epoch=run.epochs[i],
            loss=f"{run.losses[i]:.3g}",
            score=score(run, run.data.train, run.scores[i], t),
        )
        for i in frames
    ]


def why(diagnosis: Diagnosis, t: Words) -> str:
    return f"**{t(f'.failure.{diagnosis.cause}')}.** {t(f'.why.{diagnosis.cause}', **diagnosis.measured)}"


def results(run: Run, index: int, classes: Sequence[str], t: Words) -> list[Block]:
    data, blocks = run.data, list[Block]()
    for name, rows in (("train", data.train), ("test", data.test)):
        if not len(rows):
            continue
        blocks.append(t(f".results.{name}", rows=len(rows), epoch=run.epochs[index]))
        if classes:
            counts = confusion(run, index, rows).tolist()
            lines = [
                [quote(classes[i]), *(f"**{n}**" if i == j else str(n) for j, n in enumerate(row))]
                for i, row in enumerate(counts)
            ]
            blocks.append(Table([t(".results.corner"), *map(quote, classes)], lines))
        else:
            typical, worst = misses(run, index, rows)
            blocks.append(t(".results.misses", typical=f"{typical:.3g}", worst=f"{worst:.3g}"))
    return blocks


def luck(study: Sequence[Trials], names: Sequence[str], t: Words) -> Table:
    rows = [
        [
            name,
            f"{each.solved} / {len(each.losses)}",
            f"{each.success.low:.0%} – {each.success.high:.0%}",
            f"{each.spread[1, -1]:.3g}",
        ]
        for each, name in zip(study, names, strict=True)
    ]
    return Table([t(f".luck.{column}") for column in ("setting", "solved", "interval", "median")], rows)


def document(
    run: Run,
    index: int,
    features: Sequence[str],
    classes: Sequence[str],
    answer: list[Block],
    steps: list[Step],
    voice: Voice,
) -> Document:
    """The weights and predictions are those of the recorded epoch at `index`."""
    t, data = voice.t, run.data

    def given() -> list[Block]:
        return [t(".given", **_method(run, t), rows=len(data.train), epoch=run.epochs[index])]

    def predicted() -> "DataFrame":
        name = (lambda k: classes[k]) if classes else float
        held = np.isin(np.arange(len(data.points)), data.test)
        rows = zip(
            data.points.tolist(), data.answers, predictions(run, index, data.points), held, strict=True
        )
        return frame(
            ([*x, name(y), name(a), t(".plot.test" if test else ".plot.train")] for x, y, a, test in rows),
            [*features, *(t(f".column.{column}") for column in ("target", "predicted", "part"))],
        )

    def history() -> "DataFrame":
        rows = zip(run.epochs.tolist(), run.losses.tolist(), run.scores.tolist(), strict=True)
        return frame(rows, [t(".slider"), t(".plot.loss"), t(".column.accuracy") if classes else "R²"])

    def confused() -> "DataFrame":
        rows = [
            [t(f".plot.{part}"), name, *counts]
            for part, chosen in (("train", data.train), ("test", data.test))
            if len(chosen)
            for name, counts in zip(classes, confusion(run, index, chosen).tolist(), strict=True)
        ]
        return frame(rows, [t(".column.part"), t(".column.target"), *classes])

    return Document(
        t(".title"),
        given,
        answer,
        steps,
        [Fold(t(".tab.results"), partial(results, run, index, classes, t))],
        lambda: {f"U{n}": u for n, u in enumerate(run.weights(index), 1)},
        {"history": history, "predictions": predicted} | ({"confusion": confused} if classes else {}),
        {"network.py": partial(script, run, index, features, classes)},
    )
