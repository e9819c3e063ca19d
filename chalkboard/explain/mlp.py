"""A training run in words and tables."""

import math as maths
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from algorithms.inspection import backprop_step, confusion, generalises, misses, on_test_rows, predictions
from algorithms.luck import Trials
from algorithms.numbers import Array
from algorithms.runs import Run
from chalkboard.explain.backprop import Working
from chalkboard.explain.document import Block, Document, Failed, Fold, Step, Table, Voice, frame, inline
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


def verdict(run: Run, t: Words, done: bool = True) -> str:
    """A run that is not `done` has not failed yet."""
    values = {
        "score": score(run, run.data.train, run.scores[-1], t),
        "loss": f"{run.losses[-1]:.3g}",
        "epochs": t(
            ".verdict.one_epoch" if run.epochs[-1] == 1 else ".verdict.epochs", count=f"{run.epochs[-1]:,}"
        ),
    }
    solved = generalises(run)
    sentence = t(".verdict.solved" if solved else ".verdict.ended", **values)
    if len(run.data.test):
        (loss,), (value,) = on_test_rows(run, np.array([-1]))
        tested = score(run, run.data.test, value, t)
        sentence += " " + t(".verdict.test", score=tested, loss=f"{loss:.3g}", rows=len(run.data.test))
    return Failed.unless(solved or not done, sentence)


def pinned(run: Run, data: str, t: Words) -> str:
    settings = run.settings
    more = [
        f"{t.label(name)} {value:g}" for name in ("batch", "l1", "l2") if (value := getattr(settings, name))
    ]
    more += [t(".loss.squared")] * bool(run.data.classes and not settings.cross_entropy)
    more += [t(".given_start")] * (settings.start is not None)
    more += [t(f".features.{name}") for name in run.data.features]
    details = {"data": data, "seed": run.seed, "more": "".join(f", {each}" for each in more)}
    return t(".pinned", **_method(run, t), **details, verdict=verdict(run, t).replace("**", ""))


def worked_step(run: Run, index: int, row: int, voice: Voice) -> list[Step]:
    """The working of /backprop, after a word on where its numbers come from."""
    t, tex, settings, record = voice.t, voice.tex, run.settings, backprop_step(run, index, row)
    first, *rest = Working(record, voice, penalty=bool(settings.l1 or settings.l2)).steps()
    lead: list[Block] = [t(".step_text.which", epoch=run.epochs[index], sample=row + 1)]
    raw, x = run.data.points[row], record.problem.x[1:, 0]
    if not np.array_equal(raw, x):
        lead.append(t(".step_text.scaled", raw=inline(tex.point(raw)), x=inline(tex.point(x))))
    last = rest.pop()
    note = t(f".step_text.{settings.optimiser}")
    return [
        Fold(first.title, lambda: lead + first.build()),
        *rest,
        Fold(last.title, lambda: [*last.build(), note]),
    ]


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
