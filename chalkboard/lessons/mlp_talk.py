"""The trainer in a lecture: each step is a later epoch."""

from functools import partial

import numpy as np

from algorithms.inspection import telling_frames
from chalkboard.explain import mlp as explain
from chalkboard.explain.document import Block, Fold
from chalkboard.figures.film import still
from chalkboard.figures.parts import Figure
from chalkboard.lessons import mlp as lesson
from chalkboard.lessons.mlp_edits import grabbable
from chalkboard.lessons.talks import Talk
from chalkboard.links.inputs import Inputs

EPOCHS_SHOWN = 12


def talk(inputs: Inputs) -> Talk:
    run, t = lesson.finished_run(inputs), inputs.t
    frames = telling_frames(run, EPOCHS_SHOWN).tolist()

    def state(index: int) -> list[Block]:
        return list(explain.captions(run, np.array([index]), t))

    def picture(step: int) -> Figure:
        view = lesson.view(inputs, run, [frames[min(step, len(frames) - 1)]])
        return still(grabbable(inputs, view.surface(0)))

    sizes = "-".join(map(str, run.data.sizes(run.settings.hidden)))
    titles = [t(".trained" if index else ".untrained") for index in frames]
    return Talk(
        [t(".problem", sizes=sizes, data=lesson.data_name(inputs, t))],
        [Fold(title, partial(state, index)) for title, index in zip(titles, frames, strict=True)],
        [explain.verdict(run, t, True)],
        picture,
    )
