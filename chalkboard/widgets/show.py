"""Putting blocks, steps and figures on the page."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

import streamlit as st

from chalkboard.explain.document import Block, Fold, Step
from chalkboard.explain.markdown import markdown
from chalkboard.figures.film import Stage
from chalkboard.figures.parts import Figure
from chalkboard.links.fields import Integer
from chalkboard.links.inputs import Inputs
from chalkboard.links.spec import ALL_STEPS, STEP
from chalkboard.text.glossary import glossed
from chalkboard.widgets.components import PLOTLY_URL, mount
from chalkboard.widgets.controls import control, unfolded
from chalkboard.widgets.state import Page, language_in_use

# Typesetting is the slow part of a rerun, so a long derivation is shown this much at a time.
MAX_CHARACTERS_AT_ONCE = 40_000


def show(blocks: Iterable[Block], key: str = "") -> None:
    for index, (folded, group) in enumerate(groupby(blocks, lambda block: isinstance(block, Fold))):
        if not folded:
            st.markdown(glossed(markdown(group), language_in_use()), anchors=False)
            continue
        for position, fold in enumerate(group):
            assert isinstance(fold, Fold)
            with unfolded(fold.title, f"fold-{key}-{index}-{position}") as expander:
                if expander.open:
                    show(fold.build())


def current_step(page: Page, count: int) -> int:
    """The index of the step on show; with all on show, the last."""
    return count - 1 if page[ALL_STEPS] else min(page[STEP], count) - 1


def stepper(page: Page, field: Integer, value: int, count: int, place: str, still: bool = False) -> None:
    """Previous and Next. `place` is the key of the words for where the reader is."""
    words = {name: page.t(f"common.{name}") for name in ("previous", "next")}
    words["step_of"] = page.t(place, step="@step", count=count)
    data = {"name": field.name, "value": value, "count": count, "still": still, "words": words}
    mount(page, "stepper", f"stepper-{field.name}", data, width="content")


def step_viewer(page: Page, steps: Sequence[Step]) -> None:
    t, everything = page.t, page[ALL_STEPS]
    index = current_step(page, len(steps))

    if len(steps) > 1:
        with st.container(horizontal=True, vertical_alignment="center", key="stepper"):
            stepper(page, STEP, index + 1, len(steps), "common.step_of", everything)
            control(page, ALL_STEPS)
    length = 0
    for number in range(len(steps)) if everything else [index]:
        if length > MAX_CHARACTERS_AT_ONCE:
            st.info(t("common.rest_in_export", step=number + 1))
            break
        blocks = steps[number].build()
        length += len(markdown(block for block in blocks if not isinstance(block, Fold)))
        show([f"### {steps[number].title}", *blocks], key=str(number))


def plot(
    page: Page,
    figure: Figure,
    key: str,
    live: Callable[[Inputs], Figure | None] | None = None,
    fills: bool = False,
) -> None:
    """Updated in place, so it does not flicker and keeps its camera. During a drag, `live` draws it.

    One that `fills` is as high as its container.
    """

    def redraw(inputs: Inputs) -> dict[str, object]:
        drawn = live and live(inputs)
        return {"bulk": drawn | {"motion": None}} if drawn else {}

    bulk = figure | {"motion": figure["motion"]() if "motion" in figure else None}
    mount(page, "plot", f"plot-{key}", {"plotly": PLOTLY_URL, "fills": fills}, bulk, redraw=live and redraw)


def network(page: Page, wiring: Callable[[Inputs], Stage]) -> None:
    mount(page, "network", "network", {"stage": wiring(page)}, redraw=lambda now: {"stage": wiring(now)})


def how_to_drag(page: Page, figure: Figure) -> None:
    """Under a picture whose handles do more than their look tells."""
    if figure.get("grab", {}).get("handles"):
        st.caption(page.t(".dragging"))
