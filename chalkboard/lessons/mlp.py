import time
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from algorithms import datasets, luck, shapes
from algorithms.activations import ACTIVATIONS
from algorithms.diagnosis import Diagnosis, experiment
from algorithms.errors import InputError
from algorithms.inspection import generalises
from algorithms.limits import safe_floats
from algorithms.network import backward, forward, weight_count
from algorithms.numbers import Array, to_float
from algorithms.optimisers import OPTIMISERS
from algorithms.runs import Run, Settings, Training, check_work, work
from algorithms.training import batches_of, descend, initial_weights, summed_gradient
from chalkboard.explain import diagnosis
from chalkboard.explain import mlp as explain
from chalkboard.explain.document import Block, Document, Program
from chalkboard.figures.film import still
from chalkboard.figures.parts import Figure
from chalkboard.figures.surface import View
from chalkboard.lessons.common import Job, voice
from chalkboard.lessons.handles import Board
from chalkboard.lessons.table import complete_rows, labels_of, remarks
from chalkboard.links import mlp as link
from chalkboard.links.fields import Texts
from chalkboard.links.inputs import Inputs, remembered
from chalkboard.links.spec import SEED
from chalkboard.links.table import in_files_row
from chalkboard.notation.samples import answers_of, gaps_among
from chalkboard.text import Words, sub

QUICK_SECONDS = 0.25


@dataclass(frozen=True)
class Source:
    """`answers` are numbers in the list of `classes` or, where there are no classes, values."""

    data: datasets.Data
    answers: Array
    classes: list[str]
    features: list[str]
    complete: Array


@remembered
def source(inputs: Inputs) -> Source:
    name = inputs[link.DATASET]
    if name == "own":
        labels, features = labels_of(inputs, link.POINTS), link.POINTS.features(inputs)
        complete = complete_rows(inputs, link.POINTS, gaps_among(labels))
        try:
            classes, answers = answers_of(labels, complete, inputs[link.TASK])
        except InputError as error:
            raise in_files_row(inputs, error) from None
        points, names = features.values[complete], features.names
    else:
        noise = to_float(inputs[link.NOISE])
        points, answers = shapes.sample(name, inputs[link.SIZE], noise, inputs[link.DATA_SEED])
        classes, complete = list(map(str, range(shapes.SHAPES[name].classes))), np.ones(len(points), bool)
        names = [sub("x", j + 1) for j in range(points.shape[1])]
    options = inputs[link.TEST], inputs[link.EXTRAS], inputs[link.SCALE], inputs[link.DATA_SEED]
    return Source(datasets.split(points, answers, len(classes), *options), answers, classes, names, complete)


def suggested_start(inputs: Inputs) -> list[float]:
    sizes = source(inputs).data.sizes(inputs[link.HIDDEN])
    drawn = initial_weights(sizes, ACTIVATIONS[inputs[link.ACTIVATION]], np.random.default_rng(inputs[SEED]))
    return list(map(float, drawn.round(2)))


def settings(inputs: Inputs) -> Settings:
    return replace(_method(inputs), epochs=inputs[link.EPOCHS])


def _method(inputs: Inputs) -> Settings:
    """All but the number of epochs."""
    start = None
    if inputs[link.START] == "zero":
        start = (0.0,) * weight_count(source(inputs).data.sizes(inputs[link.HIDDEN]))
    elif inputs[link.START] == "typed":
        start = tuple(safe_floats(inputs[link.WEIGHTS]).tolist() or suggested_start(inputs))
    return Settings(
        hidden=inputs[link.HIDDEN],
        activation=inputs[link.ACTIVATION],
        optimiser=inputs[link.OPTIMISER],
        cross_entropy=inputs[link.LOSS] == "cross_entropy",
        rate=to_float(inputs[link.RATE]),
        batch=inputs[link.BATCH],
        l1=to_float(inputs[link.L1]),
        l2=to_float(inputs[link.L2]),
        stop_when_solved=inputs[link.STOP],
        start=start,
    )


@remembered
def _under_way(inputs: Inputs) -> list[Job[Training]]:
    """Room for the one job with this data, method and seed, whatever its number of epochs."""
    source(inputs), _method(inputs), inputs[SEED]
    return []


def training(inputs: Inputs) -> Job[Training]:
    """Only a change of epochs carries on from the last run; any other starts afresh."""
    data, wanted, room = source(inputs).data, settings(inputs), _under_way(inputs)
    check_work(wanted.epochs, work(data, wanted))
    for job in room:
        with job.lock:
            if job.result.epoch <= wanted.epochs != job.result.settings.epochs:
                job.result.end_at(wanted.epochs)
                job.steps, job.done = job.result.pieces(), False
            if job.result.settings.epochs == wanted.epochs:
                return job
    fresh = Training(data, wanted, [inputs[SEED]])
    room[:] = [job := Job(fresh, fresh.pieces())]
    return job


def run_so_far(inputs: Inputs) -> Run:
    job = training(inputs)
    if not job.result.epochs:
        job.step()
    with job.lock:
        return job.result.run()


@remembered
def quick_run(inputs: Inputs) -> Run:
    """As much of the run as a drag has time for."""
    job, deadline = training(inputs), time.monotonic() + QUICK_SECONDS
    while not job.done and time.monotonic() < deadline:
        job.step()
    return run_so_far(inputs)


@remembered
def finished_run(inputs: Inputs) -> Run:
    job = training(inputs)
    while not job.done:
        job.step()
    return run_so_far(inputs)


def quick_verdict(inputs: Inputs) -> str:
    return explain.verdict(quick_run(inputs), inputs.t, training(inputs).done)


@remembered
def experiments(inputs: Inputs) -> Job[Diagnosis] | None:
    """None if the run is solved."""
    found = Diagnosis(finished_run(inputs))
    return None if generalises(found.run) else Job(found, experiment(found))


@remembered
def pinned(inputs: Inputs) -> Inputs | None:
    """The pinned run's inputs, which keep their own results."""
    if not inputs[link.PIN]:
        return None
    other = Inputs(link.SPEC, link.SPEC.complete(inputs[link.PIN]))
    try:
        training(other)
    except InputError:
        raise InputError("pinned_run", field=link.PIN.name) from None
    return other


def data_name(inputs: Inputs, t: Words) -> str:
    name = inputs[link.DATASET]
    return t(".data_name", name=t(f".dataset.{name}"), count=len(source(inputs).answers))


def changes_to(run: Run, wanted: Settings, seed: int) -> Texts:
    """The inputs to set, to get these settings in place of the run's."""

    def texts(method: Settings, seed: int) -> Texts:
        return {
            link.HIDDEN.name: link.HIDDEN.write(method.hidden) or "0",
            link.ACTIVATION.name: method.activation,
            link.OPTIMISER.name: method.optimiser,
            link.RATE.name: link.RATE.write(method.rate),
            link.EPOCHS.name: str(method.epochs),
            link.L1.name: link.L1.write(method.l1),
            link.L2.name: link.L2.write(method.l2),
            link.START.name: "seed" if method.start is None else "",
            SEED.name: str(seed),
        }

    return dict(sorted(texts(wanted, seed).items() - texts(run.settings, run.seed).items()))


@remembered
def luck_study(inputs: Inputs) -> Job[list[luck.Trials]]:
    study = luck.variations(settings(inputs), inputs[link.VARY])
    seeds = range(inputs[SEED], inputs[SEED] + inputs[link.SEEDS])
    return Job(study, luck.fill_in(study, source(inputs).data, seeds))


def index_on_show(inputs: Inputs, run: Run) -> int:
    """The last recorded epoch that is not after the link's."""
    wanted = inputs[link.EPOCH]
    return len(run.epochs) - 1 if wanted is None else int(np.searchsorted(run.epochs, wanted, "right")) - 1


def worked_step(inputs: Inputs, run: Run) -> tuple[int, int]:
    """The recorded epoch and the row for the step of backpropagation. A run's end has little left to learn,
    so it is from the start unless an epoch was chosen.
    """
    index = 0 if inputs[link.EPOCH] is None else index_on_show(inputs, run)
    return index, min(inputs[link.SAMPLE], len(run.data.points)) - 1


def document(inputs: Inputs, run: Run | None = None, done: bool = True) -> Document:
    """Of the whole run, with the experiments on it. Given a `run`, of that alone."""
    t, table, findings = inputs.t, source(inputs), []
    if run is None:
        run = finished_run(inputs)
        if job := experiments(inputs):
            while not job.done:
                job.step()
            findings = diagnosis.findings(job.result, t)
    index = index_on_show(inputs, run)
    answer: list[Block] = [explain.verdict(run, t, done), *_on_the_data(inputs), *findings]
    steps = explain.worked_step(run, *worked_step(inputs, run), voice(inputs))
    names = table.features, table.classes
    return replace(explain.document(run, index, *names, answer, steps, voice(inputs)), program=_program(run))


def records(inputs: Inputs) -> list[object]:
    return [finished_run(inputs)]


def figure(inputs: Inputs) -> Figure:
    run = finished_run(inputs)
    return still(view(inputs, run, [index_on_show(inputs, run)]).surface(0))


def view(inputs: Inputs, run: Run, frames: list[int]) -> View:
    table = source(inputs)
    size = len(table.features)
    axes = list(range(size))
    if size > 2:
        across, up = (min(inputs[field], size) - 1 for field in (link.ACROSS, link.UP))
        axes = [across, up if up != across else (across + 1) % size]
    return View(run, np.array(frames), axes, table.features, table.classes, inputs.t, board(inputs).ranges)


def board(inputs: Inputs) -> Board:
    return Board(inputs, "surface", source(inputs).data.points)


def _program(run: Run) -> Program:
    data, method, network = run.data, run.settings, run.network
    f, optimiser = ACTIVATIONS[method.activation], OPTIMISERS[method.optimiser]

    def given() -> dict[str, object]:
        return {
            "points": data.points[data.train],
            "t": data.batch(data.train)[1],
            "extra_features": [datasets.FEATURES[name] for name in data.features],
            "centre": data.centre,
            "spread": data.spread,
            "start": run.parameters[0],
            "network": network,
            "optimiser": optimiser,
            "rate": method.rate,
            "epochs": run.epochs[-1],
            "batch": method.batch,
            "seed": run.seed,
            "torch_activation": f.in_torch,
        }

    pieces = optimiser, f.value, f.slope, network.loss.delta
    return Program(
        [descend, summed_gradient, forward, backward, *pieces], ["mlp"], given, [batches_of, islice]
    )


def _on_the_data(inputs: Inputs) -> list[str]:
    if inputs[link.DATASET] != "own":
        return []
    table = source(inputs)
    none_held_out = inputs[link.TEST] > 0 and len(table.answers) == len(table.data.points[table.data.train])
    return remarks(inputs, link.POINTS, table.complete) + [inputs.t(".too_few")] * none_held_out
