"""The trainer's player, and the tabs that look inside a run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import streamlit as st

from algorithms import luck
from algorithms.inspection import on_test_rows, telling_frames
from algorithms.training import Run
from chalkboard.explain import mlp as explain
from chalkboard.figures import training as figures
from chalkboard.figures.film import Film, Stage
from chalkboard.figures.surface import View, frame_count
from chalkboard.links import mlp as link
from chalkboard.links.spec import SEED
from chalkboard.widgets.controls import control, numbered_choice, segments, synced_key
from chalkboard.widgets.pieces import Job, work_on
from chalkboard.widgets.player import follower, player
from chalkboard.widgets.shell import experiment
from chalkboard.widgets.show import Click, plot, show, step_viewer
from chalkboard.widgets.state import Page
from chalkboard.widgets.trainer.data import Source

T = TypeVar("T")

FRAMES_WHILE_TRAINING = 24


def index_on_show(page: Page, run: Run) -> int:
    """The last recorded epoch that is not after the link's."""
    wanted = page[link.EPOCH]
    return len(run.epochs) - 1 if wanted is None else int(np.searchsorted(run.epochs, wanted, "right")) - 1


def view_of(page: Page, run: Run, source: Source, axes: list[int]) -> View:
    count = FRAMES_WHILE_TRAINING if page.unfinished else frame_count(run.data.sizes(run.settings.hidden))
    frames = np.union1d(telling_frames(run, count), [index_on_show(page, run)])
    return View(run, frames, axes, source.features, source.samples.classes, page.t)


@dataclass(frozen=True)
class Inspector:
    page: Page
    view: View

    @property
    def run(self) -> Run:
        return self.view.run

    @property
    def unit(self) -> int:
        return min(self.page[link.UNIT], sum(self.run.settings.hidden))

    def play(self, on_click: Callable[[Click], None] | None) -> None:
        page, run, frames, t = self.page, self.run, self.view.frames, self.page.t
        pinned = page.scratch.get("pinned")

        def film() -> Film:
            test = on_test_rows(run, frames)[0] if len(run.data.test) else None
            losses = figures.losses(run, frames, test, pinned and (pinned.epochs, pinned.losses), t)
            return Film(
                run.epochs[frames].tolist(),
                [self.view.surface(self.unit), losses],
                explain.captions(run, frames, t),
            )

        mark, wanted = int(run.epochs[index_on_show(page, run)]), page[link.EPOCH]
        player(
            page,
            self._kept("film", film, self.unit, id(pinned)),
            [*link.DATA, *link.METHOD],
            mark=mark,
            autoplay=wanted is None,
            on_pause=lambda epoch: page.set(epoch="" if epoch is None else epoch),
            on_click=on_click,
        )
        if wanted not in (None, mark):
            st.caption(t(".unrecorded", wanted=wanted, shown=mark))

    def network(self) -> None:
        page, t, hidden = self.page, self.page.t, self.run.settings.hidden

        def pick(unit: int) -> None:
            page.set(unit=0 if unit == self.unit else unit)

        self._follow("diagram", lambda: self.view.diagram(self.unit), pick)
        st.caption(t(".diagram"))
        with st.container(horizontal=True):
            units = [
                t(".unit", layer=layer, unit=j + 1)
                for layer, size in enumerate(hidden, 1)
                for j in range(size)
            ]
            numbered_choice(page, link.UNIT, [t(".output"), *units])
            if len(hidden) == 1 and self.run.data.points.shape[1] == 1:
                key = synced_key(page, "width", hidden[0])
                st.slider(
                    t(".width"),
                    1,
                    link.HIDDEN.high,
                    key=key,
                    on_change=lambda: page.set(hidden=st.session_state[key]),
                )

    def results(self) -> None:
        show(explain.results(self.run, index_on_show(self.page, self.run), self.view.classes, self.page.t))

    def step(self) -> None:
        page = self.page
        with st.container(horizontal=True, vertical_alignment="bottom"):
            control(page, link.SAMPLE)
            experiment(page, page.t(".textbook"), link.TEXTBOOK)
        assert page.document
        st.markdown(
            page.t(
                ".step_text.which",
                epoch=self.run.epochs[index_on_show(page, self.run)],
                sample=min(page[link.SAMPLE], len(self.run.data.points)),
            )
        )
        step_viewer(page, page.document.steps)

    def space(self) -> None:
        page = self.page
        layers = [layer for layer, size in enumerate(self.run.settings.hidden) if size in (2, 3)]
        if layers:
            st.markdown(page.t(".space", layer=layers[-1] + 1))
            self._follow(
                "space",
                lambda: figures.hidden_space(
                    self.run, self.view.frames, layers[-1], self.view.classes, page.t
                ),
            )
        else:
            st.markdown(page.t(".no_space"))
            experiment(page, page.t(".narrow"), link.NARROW)

    def gradients(self) -> None:
        page, t = self.page, self.page.t
        st.markdown(t(".gradients"))
        plot(
            page,
            self._kept("tab", lambda: figures.gradients(self.run, self.view.frames, t), "gradients"),
            "gradients",
        )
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

        def begin() -> Job[list[luck.Trials]]:
            study = luck.variations(self.run.settings, page[link.VARY])
            return Job(
                study, luck.fill_in(study, self.run.data, range(page[SEED], page[SEED] + page[link.SEEDS]))
            )

        job = page.remember("luck", [*link.RUN, link.VARY, link.SEEDS], begin)
        if not page.unfinished and work_on(page, job):
            names = [
                t(
                    ".luck.name",
                    hidden=",".join(map(str, each.settings.hidden)) or 0,
                    rate=f"{each.settings.rate:g}",
                )
                for each in job.result
            ]
            show([explain.luck(job.result, names, t), t(".luck.note")])
            plot(page, figures.luck(job.result, names, t), "luck")

    def failures(self) -> None:
        st.markdown(self.page.t(".failures"))
        with st.container(horizontal=True):
            for cause, preset in link.FAILURES.items():
                experiment(self.page, self.page.t(f".failure.{cause}"), preset | {"tab": "failures"})

    def _follow(
        self, key: str, stage: Callable[[], Stage], on_pick: Callable[[int], None] | None = None
    ) -> None:
        film = Film(self.run.epochs[self.view.frames].tolist(), [self._kept("tab", stage, key, self.unit)])
        follower(self.page, film, key, on_pick)

    def _kept(self, slot: str, build: Callable[[], T], *more: object) -> T:
        view = self.view
        return self.page.remember(
            slot, link.RUN, build, self.run.epochs[view.frames].tolist(), view.axes, view.t, *more
        )
