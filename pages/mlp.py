"""Train a multilayer perceptron, and look inside it."""

import streamlit as st

from chalkboard.explain import backprop
from chalkboard.explain import mlp as explain
from chalkboard.links import mlp as link
from chalkboard.links.spec import SEED
from chalkboard.widgets.controls import row_of, tabs, unfolded
from chalkboard.widgets.labelled import labelled_editor
from chalkboard.widgets.shell import guarded, open_page
from chalkboard.widgets.trainer import data, looking, running

with open_page(link.SPEC) as (page, layout):
    t = page.t
    with layout.inputs:
        row_of(page, link.HIDDEN, link.ACTIVATION, link.RATE, link.EPOCHS, SEED)
        with st.container(horizontal=True, key="folds"):
            with unfolded(t(".fold.data"), "fold-data") as fold:
                if fold.open:
                    data.data_controls(page)
            with unfolded(t(".fold.method"), "fold-method") as fold:
                if fold.open:
                    running.method_controls(page)
        if page[link.DATASET] == "own":
            labelled_editor(page, link.POINTS, link.LABELS)
        source = data.source_of(page)
        if page[link.START] == "typed":
            running.typed_start(page, source.data)
    with layout.answer:
        run = running.train(page, source.data)
        answer = running.verdict(page, run, data.left_out(page, source))
    index, row = looking.index_on_show(page, run), min(page[link.SAMPLE], len(run.data.points)) - 1
    steps = backprop.steps(run, index, row, page.voice)
    page.document = explain.document(
        run, index, source.features, source.samples.classes, answer, steps, page.voice
    )
    with layout.picture.container():
        axes, on_click = data.axes_of(page, source), data.clicks_of(page, source)
    inspector = looking.Inspector(page, looking.view_of(page, run, source, axes))
    with layout.picture:
        inspector.play(on_click)
    with layout.working, guarded(page, layout.working):
        getattr(inspector, tabs(page, link.TAB))()
