"""Why a run failed, from measurements of it, and the settings that should mend it."""

from dataclasses import dataclass, field, replace

import numpy as np

from algorithms.activations import ACTIVATIONS
from algorithms.inspection import on_test_rows, values_at
from algorithms.numbers import Array
from algorithms.runs import HEALTHY, MAX_EPOCHS, SOLVED, Run, Settings, many_seeds, train, work

RETRIES = 12
# A flat loss says little before this many epochs.
LONG_ENOUGH = 400
RETRY_WORK = 10**9


@dataclass(frozen=True)
class Diagnosis:
    """`settings` and `seed` are those to try instead."""

    cause: str
    settings: Settings
    seed: int
    measured: dict[str, float] = field(default_factory=dict)


def diagnose(run: Run) -> Diagnosis | None:
    """None if the run did well enough."""
    settings, seed = run.settings, run.seed
    rate = 0.03 if settings.rate > 0.03 else min(settings.rate / 3, 0.003)
    gentle = replace(settings, optimiser="adam", rate=rate, start=None)
    if run.diverged or run.losses[-1] > 100 * run.losses[0]:
        return Diagnosis("diverged", gentle, seed, {"epoch": int(run.epochs[-1])})
    if run.scores[-1] >= HEALTHY:
        return _overfitting(run)
    if any(len(u) > 1 and np.allclose(u, u[0], rtol=1e-9, atol=1e-12) for u in run.weights(-1)[:-1]):
        return Diagnosis("symmetric", replace(settings, start=None), seed)
    slopes = _slopes(run, -1)
    if (
        settings.activation == "relu"
        and (dead := max((float((~s.any(axis=1)).mean()) for s in slopes), default=0)) >= 0.6
    ):
        return Diagnosis("dead", gentle, seed, {"percent": round(100 * dead)})
    # A network that is merely too small saturates too, but slowly. This is saturation from the outset.
    early = _slopes(run, min(10, len(run.epochs) - 1))
    flat = min(max((float((s < 0.01).mean()) for s in layers), default=0) for layers in (early, slopes))
    if settings.activation in ("tanh", "logistic") and flat >= 0.85:
        return Diagnosis("saturated", gentle, seed, {"percent": round(100 * flat)})
    wider = replace(settings, hidden=tuple(min(max(2 * n, 8), 32) for n in settings.hidden) or (8,))
    longer = replace(settings, epochs=min(max(4 * settings.epochs, LONG_ENOUGH), MAX_EPOCHS))
    unfinished = settings.epochs < LONG_ENOUGH / 4 or _fall(run) >= 0.02
    if longer.epochs * work(run.data, longer) <= RETRY_WORK / 4:
        continued = train(run.data, longer, seed)
        # More training would only learn the noise, so stopping here was right.
        if _overfitting(continued):
            return None
        unfinished = continued.scores[-1] >= HEALTHY or _fall(continued) >= 0.02
    if unfinished:
        return Diagnosis("unfinished", longer, seed)
    if not settings.hidden or settings.activation == "linear":
        return Diagnosis("linear", replace(wider, activation="tanh"), seed)
    return _stalled(run, seed, wider)


def _slopes(run: Run, index: int) -> list[Array]:
    """f′ of every hidden unit on every training row."""
    values = next(values_at(run, np.array([index]), run.data.points[run.data.train]))
    return [ACTIVATIONS[run.settings.activation].slope(z[0, 1:]) for z in values[1:-1]]


def _fall(run: Run) -> float:
    """By what share the loss fell over the last quarter of the run."""
    earlier = run.losses[min(np.searchsorted(run.epochs, 0.75 * run.epochs[-1]), max(len(run.epochs) - 2, 0))]
    return float(1 - run.losses[-1] / earlier) if earlier else 0


def _stalled(run: Run, seed: int, wider: Settings) -> Diagnosis:
    """Other starts tell bad luck from a network that cannot do the job."""
    settings = replace(run.settings, epochs=max(run.settings.epochs, LONG_ENOUGH))
    if settings.l1 + settings.l2 >= 0.03:
        return Diagnosis("penalised", replace(run.settings, l1=0, l2=0), seed)
    if run.losses[-1] > 0.9 * run.losses[0] and (settings.rate < 0.003 or settings.optimiser != "adam"):
        return Diagnosis("slow", replace(run.settings, optimiser="adam", rate=0.03), seed)
    if settings.epochs * work(run.data, settings, RETRIES) > RETRY_WORK:
        return Diagnosis("stalled", wider, seed + 1)
    others = many_seeds(run.data, settings, range(seed + 1, seed + 1 + RETRIES))
    others.advance(settings.epochs + 1)
    solved = np.flatnonzero(others.scores[-1] >= SOLVED)
    if len(solved):
        return Diagnosis(
            "plateau",
            replace(settings, start=None),
            seed + 1 + int(solved[0]),
            {"solved": len(solved), "tried": RETRIES},
        )
    return Diagnosis("capacity", wider, seed, {"tried": RETRIES})


def _overfitting(run: Run) -> Diagnosis | None:
    if len(run.data.test) < 10:
        return None
    indices = np.unique(np.linspace(0, len(run.epochs) - 1, 40).astype(int))
    losses, scores = on_test_rows(run, indices)
    if run.scores[-1] - scores[-1] < 0.12 or losses[-1] < 1.5 * losses.min():
        return None
    best = max(int(run.epochs[indices[losses.argmin()]]), 1)
    return Diagnosis("overfit", replace(run.settings, epochs=best), run.seed, {"epoch": best})
