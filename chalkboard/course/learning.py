"""From a rule that moves one line, to a trained network."""

from chalkboard.course.tasks import Goal, Prediction, Tasks
from chalkboard.links import backprop, descent, perceptron, practice

POINTS = perceptron.SPEC.examples["line"]
ROUND = {"hessian": "[[5,0],[0,5]]", "d": "[-5,-10]", "w": "[-2,0]", "rate": "0.05", "updates": "4"}
CIRCLE = {"dataset": "circle", "hidden": "1"}
COURSE = practice.COURSE

TASKS: Tasks = {
    "perceptron": {
        # Several neurons put a record of their layer first.
        "tangle": Goal(POINTS, lambda *records: records[-1].kind == "inseparable"),
        "head_start": Goal(POINTS, lambda *records: not records[-2].at(0).mistakes),
        "no_bias": Prediction(perceptron.AND, {"bias": "0"}, 1),
        "xor": Prediction(perceptron.AND, perceptron.XOR | {"tab": "proof"}, 2),
    },
    "xor": {
        "spoil": Goal({}, lambda table: table.correct < 4),
        "solve": Goal(
            {"hidden": "[[-1,2,0],[-1,0,2]]"},
            lambda table: table.correct == 4 and list(table.targets) == [-1, 1, 1, -1],
        ),
        "linear": Prediction({}, {"activation": "linear"}, 1),
    },
    "descent": {
        "fly": Goal({}, lambda walk, _, land: land.has_minimum and land.stability(walk.rate) == "neither"),
        "one_step": Goal(
            ROUND,
            lambda _, path, land: (
                land.shape == "bowl"
                and [bool((w == land.stationary.x).all()) for w in path.points[:2]] == [False, True]
            ),
        ),
        "rivals": Prediction(
            descent.VALLEY | {"rate": "0.01", "updates": "60"}, {"beside": "momentum,adam"}, 1
        ),
    },
    "backprop": {
        "by_hand": Goal(backprop.TWO_BY_TWO, lambda step: 4 * step.loss < 1),
        "leap": Goal(backprop.RELU | {"numbers": "decimal"}, lambda step: step.loss_after > step.loss),
        "zero": Prediction(backprop.TWO_BY_TWO, {"w2": "[[0,0],[0,0]]", "step": "5"}, 1),
    },
    "mlp": {
        "starve": Goal({}, lambda run: not run.solved and run.settings.hidden == (1,)),
        "linear": Prediction({}, {"activation": "linear"}, 1),
        "circle": Goal(CIRCLE, lambda run: run.solved and run.data.classes == 2 and len(run.data.points) > 4),
        "feature": Prediction(CIRCLE | {"hidden": "0"}, {"features": "x1sq,x2sq"}, 0),
    },
    "practice": {
        "first": Goal({"topic": "gram_schmidt"}, lambda marks: marks and marks[0].outcome == "right"),
        "all": Goal(
            {"topic": "perceptron"}, lambda marks: marks and all(m.outcome == "right" for m in marks)
        ),
        "multiple": Prediction(
            COURSE,
            {"answers": practice.ANSWERS.write(["1/3", "2/3, -1/3, -1/3", "1/3, -1/2", "0, 1/3, -1/3"])},
            1,
        ),
    },
}
