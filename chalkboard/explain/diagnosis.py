"""What the experiments on a failed run showed. Each sentence reports a measurement."""

from collections import Counter

from algorithms.diagnosis import Change, Diagnosis
from chalkboard.explain.document import Block
from chalkboard.explain.mlp import score
from chalkboard.text import Words


def _values(change: Change, t: Words) -> dict[str, object]:
    settings = change.settings
    return {
        "rate": f"{settings.rate:g}",
        "epochs": f"{settings.epochs:,}",
        "seed": change.seed,
        "hidden": ",".join(map(str, settings.hidden)),
        "activation": t(f"common.activation.{settings.activation}"),
        "l2": f"{settings.l2:g}",
    }


def remedy(change: Change, t: Words) -> str:
    """What the button says."""
    return t(f".remedy.{change.kind}", **_values(change, t))


def findings(diagnosis: Diagnosis, t: Words) -> list[Block]:
    data, sentences = diagnosis.run.data, []
    if symptom := diagnosis.symptom:
        cause, measured = symptom
        sentences.append(f"**{t(f'.failure.{cause}')}.** {t(f'.why.{cause}', **measured)}")
    if cure := diagnosis.cure:
        change = t(f".change.{cure.change.kind}", **_values(cure.change, t))
        return [" ".join([*sentences, t(".found.cure", change=change)])]
    kinds = Counter(trial.change.kind for trial in diagnosis.trials)
    tried = ", ".join(t(f".tried.{kind}") + f" ({count})" * (count > 1) for kind, count in kinds.items())
    sentences += [t(".found.none", tried=tried)] if kinds else []
    sentences += [t(".found.skipped", count=diagnosis.skipped)] if diagnosis.skipped else []
    if best := diagnosis.improvement:
        rows, part = (data.test, "test") if len(data.test) else (data.train, "train")
        change = t(f".change.{best.change.kind}", **_values(best.change, t))
        sentences.append(
            t(f".found.best_{part}", change=change, score=score(diagnosis.run, rows, best.score, t))
        )
    return [" ".join(sentences)]
