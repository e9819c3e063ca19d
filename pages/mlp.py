"""Train a multilayer perceptron, and look inside it."""

from chalkboard.lessons.mlp_talk import talk
from chalkboard.links import mlp as link
from chalkboard.panels.mlp import controls, looking, running
from chalkboard.widgets.controls import tabs
from chalkboard.widgets.shell import guarded, open_page

with open_page(link.SPEC, talk) as (page, layout):
    with layout.inputs:
        controls.draw(page)
    with layout.answer:
        run, pinned = running.train(page)
        waiting = running.next_moves(page)
        running.compared(page, pinned)
    inspector = looking.Inspector(page, run, pinned)
    with layout.picture:
        inspector.play()
    with layout.working, guarded(page, layout.working):
        getattr(inspector, tabs(page, link.TAB, plain=3))()
    if waiting:
        running.experiment(page, waiting)
