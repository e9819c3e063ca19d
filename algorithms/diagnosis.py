"""Why a run failed, found by experiment: change one thing, train again, and see whether that solves it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from math import log

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.inspection import generalises, on_test_rows, values_at
from algorithms.numbers import Array
from algorithms.runs import MAX_EPOCHS, Run, Settings, Training, work

RATES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)
OTHER_SEEDS = 5
USUAL_EPOCHS = 400
# All the experiments on one run share this much work, which is about two seconds.
BUDGET = 8 * 10**9
# A run overfits if its score on the test rows is this far below that on the training rows.
GAP = 0.12
MIN_TEST_ROWS = 10


@dataclass(frozen=True)
class Change:
    """The same training but for one thing, whose `kind` this is."""

    kind: str
    settings: Settings
    seed: int


@dataclass(frozen=True)
class Trial:
    """`score` is on the test rows if there are any."""

    change: Change
    solved: bool
    score: float


@dataclass
class Diagnosis:
    """Filled in by `experiment`. `skipped` changes would have taken too long."""

    run: Run
    trials: list[Trial] = field(default_factory=list)
    skipped: int = 0

    @property
    def cure(self) -> Trial | None:
        """The smallest change that solved it."""
        return next((trial for trial in self.trials if trial.solved), None)

    @property
    def improvement(self) -> Trial | None:
        """Short of a cure, the change that scored best, if that was clearly better."""
        best = max(self.trials, key=lambda trial: trial.score, default=None)
        return best if best and best.score >= max(final_score(self.run) + 0.05, 0.05) else None

    @property
    def symptom(self) -> tuple[str, dict[str, int]] | None:
        """What can be measured in the run itself. A cause is not named if something else was the cure."""
        run, cure = self.run, self.cure.change.kind if self.cure else ""
        if run.diverged:
            return "diverged", {"epoch": int(run.epochs[-1])}
        if overfits(run):
            return "overfit", {}
        if cure in ("start", "") and any(_are_copies(u) for u in run.weights(-1)[:-1]):
            return "symmetric", {}
        if cure in ("layer", "activation") and (
            not run.settings.hidden or run.settings.activation == "linear"
        ):
            return "linear", {}
        if cure in ("smaller_rate", "activation", "seed") and (slopes := _slopes(run)):
            dead, flat = max((~s.any(axis=1)).mean() for s in slopes), max((s < 0.01).mean() for s in slopes)
            if run.settings.activation == "relu" and dead >= 0.5:
                return "dead", {"percent": round(100 * dead)}
            if run.settings.activation in ("tanh", "logistic") and flat >= 0.85:
                return "saturated", {"percent": round(100 * flat)}
        return None


def final_score(run: Run) -> float:
    """On the test rows, if there are any."""
    score = on_test_rows(run, np.array([-1]))[1][0] if len(run.data.test) else run.scores[-1]
    return -np.inf if run.diverged else float(np.nan_to_num(score, nan=-np.inf))


def overfits(run: Run) -> bool:
    """Whether it has learnt its training rows fairly well, and far better than the test rows."""
    enough = len(run.data.test) >= MIN_TEST_ROWS and not run.diverged
    return bool(enough and run.scores[-1] >= max(final_score(run) + GAP, 0.7))


def changes(run: Run) -> list[Change]:
    """What to try, the smallest first."""
    now, seed = run.settings, run.seed

    def change(kind: str, **settings: object) -> Change:
        return Change(kind, replace(now, **settings), seed)  # type: ignore[arg-type]

    def distance(rate: float) -> float:
        return abs(log(rate / (now.rate or RATES[0])))

    rates = [
        change("larger_rate" if rate > now.rate else "smaller_rate", rate=rate)
        for rate in sorted(RATES, key=distance)
    ]
    near = sum(distance(rate) < log(4) for rate in RATES)
    longer, longest = (
        change("longer", epochs=min(times * max(4 * now.epochs, USUAL_EPOCHS), MAX_EPOCHS))
        for times in (1, 4)
    )
    wider = [tuple(min(max(2 * n, least), 32) for n in now.hidden) for least in (8, 32)]
    bends = [change("activation", activation=name) for name in ("tanh", "relu")] if now.hidden else []
    found = [
        *(
            Change("start", replace(now, start=None), seed + k)
            for k in range(OTHER_SEEDS * (now.start is not None))
        ),
        *[longer] * (now.epochs < USUAL_EPOCHS / 4),
        *_against_overfitting(run),
        *bends * (now.activation == "linear"),
        *rates[:near],
        change("no_penalty", l1=0, l2=0),
        longer,
        *(Change("seed", now, seed + k) for k in range(1, 1 + OTHER_SEEDS * (now.start is None))),
        *rates[near:],
        *(change("units", hidden=hidden) for hidden in wider),
        change("layer", hidden=(*now.hidden, 8)[:6]),
        *bends,
        change("optimiser", optimiser="adam"),
        longest,
    ]
    return [
        each
        for each in dict.fromkeys(found)
        if (each.settings, each.seed) != (now, seed) and _fits(each, now)
    ]


def experiment(diagnosis: Diagnosis) -> Iterator[float]:
    """Try the changes until one solves it, a few milliseconds at a time, giving the share that is done."""
    data, candidates, left = diagnosis.run.data, changes(diagnosis.run), BUDGET
    for number, change in enumerate(candidates):
        cost = change.settings.epochs * work(data, change.settings)
        if cost > left:
            diagnosis.skipped += 1
            continue
        left -= cost
        training = Training(data, change.settings, [change.seed])
        if not change.settings.stop_when_solved:
            training.detail = 2  # Only the end matters, and a wide network's history is large.
        yield from ((number + share) / len(candidates) for share in training.pieces())
        run = training.run()
        diagnosis.trials.append(Trial(change, generalises(run), final_score(run)))
        if diagnosis.cure:
            return


def _fits(change: Change, now: Settings) -> bool:
    """Given starting weights fit only their own network."""
    return change.settings.start is None or change.settings.hidden == now.hidden


def _against_overfitting(run: Run) -> list[Change]:
    if not overfits(run):
        return []
    now, indices = run.settings, np.unique(np.linspace(1, len(run.epochs) - 1, 40).astype(int))
    best = int(run.epochs[indices[on_test_rows(run, indices)[0].argmin()]]) if len(run.epochs) > 1 else 1
    return [
        Change("earlier", replace(now, epochs=best), run.seed),
        *(Change("penalty", replace(now, l2=l2), run.seed) for l2 in (0.003, 0.03) if l2 > now.l2),
        Change("units", replace(now, hidden=tuple(max(n // 4, min(n, 2)) for n in now.hidden)), run.seed),
    ]


def _are_copies(u: Array) -> bool:
    return len(u) > 1 and np.allclose(u, u[0], rtol=1e-9, atol=1e-12)


def _slopes(run: Run) -> list[Array]:
    """f′ of every hidden unit on every training row, at the end."""
    values = next(values_at(run, np.array([-1]), run.data.points[run.data.train]))
    return [ACTIVATIONS[run.settings.activation].slope(z[0, 1:]) for z in values[1:-1]]
