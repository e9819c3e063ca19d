"""The trainer's data: its controls, and the rows that they give."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

import streamlit as st

from algorithms import datasets
from algorithms.errors import InputError
from algorithms.numbers import to_float
from chalkboard.figures.parts import sub
from chalkboard.links import mlp as link
from chalkboard.links.labelled import COLUMNS
from chalkboard.notation.samples import MAX_CLASSES, Samples, complete_samples
from chalkboard.text import quote
from chalkboard.widgets.columns import column_names, target_picker
from chalkboard.widgets.controls import control, numbered_choice, row_of, synced_key
from chalkboard.widgets.labelled import brush
from chalkboard.widgets.show import Click
from chalkboard.widgets.state import Page


@dataclass(frozen=True)
class Source:
    data: datasets.Data
    samples: Samples
    features: list[str]


def source_of(page: Page) -> Source:
    def build() -> Source:
        name = page[link.DATASET]
        if name == "own":
            samples = complete_samples(
                page[link.POINTS], page[link.LABELS].tolist(), page[link.USE], page[link.TASK]
            )
            names = _column_names(page)
        else:
            points, answers = datasets.sample(
                name, page[link.SIZE], to_float(page[link.NOISE]), page[link.DATA_SEED]
            )
            samples = Samples(
                points,
                answers,
                list(map(str, range(datasets.CLASS_COUNTS[name]))),
                [0, 1][: points.shape[1]],
                [],
            )
            names = [sub("x", 1), sub("x", 2)]
        options = page[link.TEST], page[link.EXTRAS], page[link.SCALE], page[link.DATA_SEED]
        return Source(
            datasets.split(samples.points, samples.answers, len(samples.classes), *options),
            samples,
            [names[j] for j in samples.columns],
        )

    return page.remember("source", link.DATA, build)


def data_controls(page: Page) -> None:
    name = page[link.DATASET]
    if name == "own":
        with st.container(horizontal=True):
            target_picker(page, link.POINTS, link.LABELS, COLUMNS, keep_old=True)
            control(page, link.TASK)
        if not (page.error_in(link.POINTS) or page.error_in(link.USE)):
            _column_picker(page)
    row_of(
        page,
        link.DATASET,
        *([] if name in ("own", "xor") else [link.SIZE, link.NOISE]),
        link.TEST,
        link.DATA_SEED,
    )
    control(page, link.EXTRAS)
    with st.container(horizontal=True, vertical_alignment="center"):
        control(page, link.SCALE)
        if name != "own":
            st.button(page.t(".adopt"), on_click=_adopt, args=(page,))


def left_out(page: Page, source: Source) -> list[str]:
    """Sentences on the rows and columns of the user's table that take no part."""
    t, rows, notes = page.t, source.samples.incomplete, []
    if rows:
        listed = ", ".join(str(row + 1) for row in rows[:8]) + "…" * (len(rows) > 8)
        notes.append(
            t(".incomplete", count=len(rows), total=len(rows) + len(source.data.points), rows=listed)
        )
    if page[link.DATASET] == "own" and not page[link.USE]:
        unused = [
            quote(name) for j, name in enumerate(_column_names(page)) if j not in source.samples.columns
        ]
        notes += [t(".text_columns", names=", ".join(unused))] if unused else []
    return notes


def axes_of(page: Page, source: Source) -> list[int]:
    """The features to plot. With more than two, this draws the choice."""
    size = len(source.features)
    if size <= 2:
        return list(range(size))
    with st.container(horizontal=True):
        across, up = (numbered_choice(page, field, source.features) - 1 for field in (link.ACROSS, link.UP))
    st.caption(page.t(".slice"))
    return [across, up if up != across else (across + 1) % size]


def clicks_of(page: Page, source: Source) -> Callable[[Click], None] | None:
    classes = source.samples.classes
    if (
        page[link.DATASET] != "own"
        or not classes
        or page[link.POINTS].shape[1] != 2
        or source.samples.columns != [0, 1]
    ):
        return None
    unused = next(name for name in map(str, count(len(classes))) if name not in classes)
    return brush(page, link.POINTS, link.LABELS, page[link.POINTS], [*classes, unused][:MAX_CLASSES])


def _column_names(page: Page) -> list[str]:
    return column_names(page, COLUMNS, page[link.POINTS].shape[1])


def _column_picker(page: Page) -> None:
    names = _column_names(page)
    key = synced_key(page, "use", [j for j in page[link.USE] if j <= len(names)])
    st.multiselect(
        page.t(".field.use"),
        range(1, len(names) + 1),
        format_func=lambda j: f"{j} · {names[j - 1]}",
        placeholder=page.t(".all_columns"),
        key=key,
        on_change=lambda: page.set(use=",".join(map(str, st.session_state[key]))),
    )


def _adopt(page: Page) -> None:
    """The built-in points become the user's own, and the settings stay."""
    try:
        samples = source_of(page).samples
    except InputError:  # The page is showing it.
        return
    kept = {field.name: page.texts[field.name] for field in (link.HIDDEN, link.RATE, link.EPOCHS, link.TEST)}
    page.set_rows(link.POINTS, [[f"{x:.3g}" for x in row] for row in samples.points])
    page.set_rows(link.LABELS, [[f"{y:.3g}"] for y in samples.answers])
    page.set(dataset="own", columns="", use="", task="auto", **kept)
