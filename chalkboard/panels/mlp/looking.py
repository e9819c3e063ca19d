"""The trainer's player, and the tabs that look inside a run."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import streamlit as st

from algorithms.errors import InputError
from algorithms.inspection import backprop_step, on_test_rows, telling_frames
from algorithms.runs import Run
from chalkboard.edits.actions import doing
from chalkboard.explain import mlp as explain
from chalkboard.figures import training as figures
from chalkboard.figures.film import Film
from chalkboard.figures.parts import Figure
from chalkboard.figures.surface import frame_count
from chalkboard.lessons import mlp as lesson
from chalkboard.lessons import mlp_edits as edits
from chalkboard.lessons.backprop import link_for
from chalkboard.links import mlp as link
from chalkboard.links.backprop import MAX_LAYERS, MAX_UNITS
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.labelled import BRUSH
from chalkboard.widgets.controls import control, numbered_choice, segments, slider_on
from chalkboard.widgets.pieces import work_on
from chalkboard.widgets.player import follower, player
from chalkboard.widgets.show import plot, show, step_viewer
from chalkboard.widgets.state import Page
from chalkboard.widgets.ways import carry, experiment

FRAMES_WHILE_TRAINING = 24


def _unit(inputs: Inputs) -> int:
    return min(inputs[link.UNIT], sum(inputs[link.HIDDEN]))


@remembered
def _film(inputs: Inputs, run: Run, frames: list[int], pinned: Run | None) -> Film:
    t, view = inputs.t, lesson.view(inputs, run, frames)
    test = on_test_rows(run, view.frames)[0] if len(run.data.test) else None
    losses = figures.losses(run, view.frames, test, (pinned.epochs, pinned.losses) if pinned else None, t)
    stages = [edits.grabbable(inputs, view.surface(_unit(inputs))), losses]
    return Film(run.epochs[frames].tolist(), stages, explain.captions(run, view.frames, t))


def _quick_film(inputs: Inputs) -> Film:
    run = lesson.quick_run(inputs)
    view = lesson.view(inputs, run, [len(run.epochs) - 1])
    stage = edits.grabbable(inputs, view.surface(_unit(inputs)))
    return Film(run.epochs[-1:].tolist(), [stage], explain.captions(run, view.frames, inputs.t))


@remembered
def _diagram(inputs: Inputs, run: Run, frames: list[int]) -> Film:
    return Film(run.epochs[frames].tolist(), [lesson.view(inputs, run, frames).diagram(_unit(inputs))])


@remembered
def _hidden_space(inputs: Inputs, run: Run, frames: list[int], layer: int) -> Film:
    stage = figures.hidden_space(run, np.array(frames), layer, lesson.source(inputs).classes, inputs.t)
    return Film(run.epochs[frames].tolist(), [stage])


@remembered
def _gradients(inputs: Inputs, run: Run, frames: list[int]) -> Figure:
    return figures.gradients(run, np.array(frames), inputs.t)


@dataclass(frozen=True)
class Inspector:
    page: Page
    run: Run
    pinned: Run | None

    @property
    def index(self) -> int:
        return lesson.index_on_show(self.page, self.run)

    @cached_property
    def frames(self) -> list[int]:
        run = self.run
        count = (
            FRAMES_WHILE_TRAINING
            if self.page.unfinished
            else frame_count(run.data.sizes(run.settings.hidden))
        )
        return list(map(int, np.union1d(telling_frames(run, count), [self.index])))

    def play(self) -> None:
        page, run, t = self.page, self.run, self.page.t
        features, brushes = lesson.source(page).features, edits.brushes(page)
        with suppress(InputError):  # It is reported where it stands.
            brushes = edits.brushes(page.typed) or brushes
        with st.container():
            if len(features) > 2:
                with st.container(horizontal=True):
                    numbered_choice(page, link.ACROSS, features)
                    numbered_choice(page, link.UP, features)
                st.caption(t(".slice"))
        mark, wanted = int(run.epochs[self.index]), page[link.EPOCH]
        player(
            page,
            _film(page, run, self.frames, self.pinned),
            [*link.DATA, *link.METHOD],
            link.EPOCH,
            mark=mark,
            autoplay=wanted is None,
            live=_quick_film,
        )
        if brushes:
            numbered_choice(page, BRUSH, brushes, as_buttons=True)
        if wanted not in (None, mark):
            st.caption(t(".unrecorded", wanted=wanted, shown=mark))

    def network(self) -> None:
        page, t, hidden = self.page, self.page.t, self.run.settings.hidden
        layers = {
            "units": doing(edits.change_units),
            "layers": doing(edits.change_layers),
            "mostUnits": link.HIDDEN.high,
            "mostLayers": link.HIDDEN.most,
        }
        follower(page, _diagram(page, self.run, self.frames), "diagram", link.UNIT, layers)
        st.caption(t(".diagram"))
        with st.container(horizontal=True):
            units = [
                t(".unit", layer=layer, unit=j + 1)
                for layer, size in enumerate(hidden, 1)
                for j in range(size)
            ]
            numbered_choice(page, link.UNIT, [t(".output"), *units])
            if len(hidden) == 1 and self.run.data.points.shape[1] == 1:
                slider_on(page, link.HIDDEN, t(".width"), 1, link.HIDDEN.high)

    def results(self) -> None:
        show(explain.results(self.run, self.index, lesson.source(self.page).classes, self.page.t))

    def step(self) -> None:
        page, run, t = self.page, self.run, self.page.t
        texts = link_for(backprop_step(run, *lesson.worked_step(page, run)))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            control(page, link.SAMPLE)
            if texts:
                carry(
                    page,
                    t(".to_backprop" + "_alone" * bool(run.settings.l1 or run.settings.l2)),
                    "backprop",
                    texts,
                )
            else:
                st.caption(t(".too_large_to_draw", layers=MAX_LAYERS, units=MAX_UNITS))
        assert page.document
        step_viewer(page, page.document.steps)

    def space(self) -> None:
        page = self.page
        layers = [layer for layer, size in enumerate(self.run.settings.hidden) if size in (2, 3)]
        if layers:
            show([page.t(".space", layer=layers[-1] + 1)])
            follower(page, _hidden_space(page, self.run, self.frames, layers[-1]), "space")
        else:
            show([page.t(".no_space")])
            experiment(page, page.t(".narrow"), link.NARROW)

    def gradients(self) -> None:
        page, t = self.page, self.page.t
        show([t(".gradients")])
        plot(page, _gradients(page, self.run, self.frames), "gradients")
        with st.container(horizontal=True):
            for activation in ("logistic", "relu"):
                experiment(
                    page,
                    t(".deep", activation=t(f"common.activation.{activation}")),
                    link.DEEP | {"activation": activation},
                )

    def luck(self) -> None:
        page, t = self.page, self.page.t
        with st.container(horizontal=True):
            segments(page, link.VARY)
            control(page, link.SEEDS)
        job = lesson.luck_study(page)
        if not page.unfinished and work_on(page, job):
            names = [
                t(
                    ".luck.name",
                    hidden=",".join(map(str, each.settings.hidden)) or 0,
                    rate=f"{each.settings.rate:g}",
                )
                for each in job.result
            ]
            ignored = [t(".luck.ignored")] * (self.run.settings.start is not None)
            show([explain.luck(job.result, names, t), *ignored, t(".luck.note")])
            plot(page, figures.luck(job.result, names, t), "luck")

    def failures(self) -> None:
        show([self.page.t(".failures")])
        with st.container(horizontal=True):
            for cause, preset in link.FAILURES.items():
                experiment(self.page, self.page.t(f".failure.{cause}"), preset | {"tab": "failures"})
