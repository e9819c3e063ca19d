"""Putting blocks, steps and figures on the page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

import streamlit as st

from chalkboard.explain.document import Block, Fold, Step
from chalkboard.explain.markdown import markdown
from chalkboard.figures.parts import Figure
from chalkboard.links.spec import ALL_STEPS, STEP
from chalkboard.widgets.components import Handler, each_new, mount
from chalkboard.widgets.controls import control, unfolded
from chalkboard.widgets.state import Page

# Typesetting is the slow part of a rerun, so a long derivation is shown this much at a time.
MAX_CHARACTERS_AT_ONCE = 40_000


@dataclass(frozen=True)
class Click:
    """A point in a plot's own units, and the widths of its axes."""

    point: list[float]
    widths: list[float]

    def snapped(self, divisions: int = 16) -> list[str]:
        """As round numbers: multiples of the 1, 2 or 5 that divides each axis at least this finely."""
        texts = []
        for value, width in zip(self.point, self.widths, strict=True):
            finest = Decimal(width) / divisions
            unit = max(step for n in (1, 2, 5) if (step := Decimal(n).scaleb(finest.adjusted())) <= finest)
            texts.append(f"{(round(Decimal(value) / unit) * unit).normalize():f}")
        return texts


def show(blocks: Iterable[Block], key: str = "") -> None:
    for index, (folded, group) in enumerate(groupby(blocks, lambda block: isinstance(block, Fold))):
        if not folded:
            st.markdown(markdown(group), anchors=False)
            continue
        for position, fold in enumerate(group):
            assert isinstance(fold, Fold)
            with unfolded(fold.title, f"fold-{key}-{index}-{position}") as expander:
                if expander.open:
                    show(fold.build())


def current_step(page: Page, count: int) -> int:
    """The index of the step on show; with all on show, the last."""
    return count - 1 if page[ALL_STEPS] else min(page[STEP], count) - 1


def step_viewer(page: Page, steps: Sequence[Step]) -> None:
    t, everything = page.t, page[ALL_STEPS]
    index = current_step(page, len(steps))

    def move(by: int) -> None:
        page.set(step=max(1, min(min(page[STEP], len(steps)) + by, len(steps))))

    if len(steps) > 1:
        with st.container(horizontal=True, vertical_alignment="center", key="stepper"):
            st.button(
                t("common.previous"),
                key="previous",
                disabled=everything or index == 0,
                on_click=move,
                args=(-1,),
            )
            st.button(
                t("common.next"),
                key="next",
                type="primary",
                disabled=index == len(steps) - 1,
                on_click=move,
                args=(1,),
            )
            st.markdown(t("common.step_of", step=index + 1, count=len(steps)), width="content")
            control(page, ALL_STEPS)
    length = 0
    for number in range(len(steps)) if everything else [index]:
        if length > MAX_CHARACTERS_AT_ONCE:
            st.info(t("common.rest_in_export", step=number + 1))
            break
        blocks = steps[number].build()
        length += len(markdown(block for block in blocks if not isinstance(block, Fold)))
        show([f"### {steps[number].title}", *blocks], key=str(number))


def plot(page: Page, figure: Figure, key: str, on_click: Callable[[Click], None] | None = None) -> None:
    """The plot is updated in place, so it does not flicker and the camera stays where it was left."""
    data = {"figure": figure, "clickable": on_click is not None}
    mount(page, "plot", key, data, clicks=click_handler(page, key, on_click))


def click_handler(page: Page, key: str, on_click: Callable[[Click], None] | None) -> Handler:
    return each_new(
        page, f"clicks-{key}", lambda click: on_click and on_click(Click(click["point"], click["widths"]))
    )
