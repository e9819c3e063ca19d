"""Inner product, angle, projection and norms."""

import streamlit as st

from algorithms.limits import prepare
from algorithms.vectors import compare
from chalkboard.explain import vectors as explain
from chalkboard.figures import vectors as figures
from chalkboard.links import vectors as link
from chalkboard.notation import plain
from chalkboard.widgets.controls import segments, tabs
from chalkboard.widgets.editor import Part, editor
from chalkboard.widgets.shell import carry, open_page
from chalkboard.widgets.show import plot, show, step_viewer

with open_page(link.SPEC) as (page, layout):
    with layout.inputs:
        editor(page, Part(link.U), Part(link.V))
    prepared = prepare(page[link.U][None], page[link.V][None])
    pair = compare(*(rows[0] for rows in prepared.arrays))
    page.document = explain.document(pair, prepared.rounding, page.voice)
    with layout.answer:
        show(page.document.answer)
    with layout.picture:
        if len(pair.u) == 2:
            plot(
                page,
                figures.picture(pair, page.t),
                "pair",
                lambda click: page.set(**{page[link.PLACE]: plain.link_vector(click.snapped())}),
            )
            segments(page, link.PLACE)
        elif len(pair.u) == 3:
            plot(page, figures.picture(pair, page.t), "pair")
        else:
            st.caption(page.t("common.no_picture"))
    with layout.working:
        if tabs(page, link.TAB) == "working":
            step_viewer(page, page.document.steps)
        else:
            show([*explain.norms(pair, page.voice), page.t(".norm.balls")])
            plot(page, figures.unit_balls(page.t), "balls")
        carry(
            page,
            page.t(".onward"),
            "gram_schmidt",
            {"vectors": plain.link_matrix(plain.cells(page.document.results()["u, v"]))},
        )
