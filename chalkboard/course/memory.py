"""Storing patterns in weights."""

from algorithms.recall import Attempt
from chalkboard.course.tasks import Goal, Prediction, Tasks
from chalkboard.links import hebb, recall

PLANE = hebb.SPEC.examples["plane"]


def _is_wrong(record: object, rule: str) -> bool | None:
    """None unless the page recalls a picture."""
    return bool(record.wrong(rule).any()) if isinstance(record, Attempt) and record.mode != "label" else None


TASKS: Tasks = {
    "hebb": {
        "exact": Goal(PLANE, lambda memory: len(memory.patterns) > 1 and memory.diagnosis == "orthonormal"),
        "parallel": Goal(PLANE, lambda memory: memory.diagnosis == "dependent" and any(memory.pinv.errors)),
        "long": Prediction(
            {"patterns": "[[1,1],[1,-1]]", "targets": "[[1],[-1]]", "normalize": "1"}, {"normalize": "0"}, 1
        ),
    },
    "recall": {
        "ruin": Goal(recall.DIGIT_SET, lambda record: _is_wrong(record, "pinv")),
        "clean": Prediction(recall.DIGIT_SET, {"noise": "0"}, 1),
        "fewer": Goal(recall.DIGIT_SET | {"noise": "0"}, lambda record: _is_wrong(record, "hebb") is False),
    },
}
