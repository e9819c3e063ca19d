"""One weight's gradient, factor by factor, and the check of it by a nudge."""

from algorithms.backprop import NUDGE
from algorithms.numbers import to_float
from chalkboard.explain.backprop import Working
from chalkboard.explain.document import Block, chain, math
from chalkboard.notation.latex import Printer, total
from chalkboard.palette import GIVEN, PROJECTION, RESULT, paint

# The nudge's slope agrees if it is this near, relatively, or within what rounding the loss allows.
AGREEMENT = 1e-5


def weight_name(layer: int, unit: int, source: int) -> str:
    """All three count from 0, and source 0 is the bias."""
    return f"w^{layer + 1}_{{{unit + 1}{source}}}" if source else f"b^{layer + 1}_{unit + 1}"


def chain_rule(working: Working, layer: int, unit: int, source: int) -> list[Block]:
    record, t, tex, q = working.record, working.voice.t, working.voice.tex, working.sample
    name, last = weight_name(layer, unit, source), len(record.weights) - 1
    delta, start, gradient = (
        record.deltas[layer][unit, q],
        record.values[layer][source, q],
        record.gradients[layer][unit, source],
    )
    sums, count = f"s^{layer + 1}_{unit + 1}", record.problem.t.shape[1]
    loss = "J" if count == 1 else f"J_{q + 1}"
    blocks: list[Block] = [
        t(".chain.lead"),
        chain(
            rf"\frac{{\partial {loss}}}{{\partial {name}}}",
            rf"\frac{{\partial {loss}}}{{\partial {sums}}}\cdot\frac{{\partial {sums}}}{{\partial {name}}}",
            rf"\delta^{layer + 1}_{unit + 1}\cdot " + (f"{working.z(layer)}_{source}" if source else "1"),
            rf"{paint(PROJECTION, tex.factor(delta))}\cdot {paint(GIVEN, tex.factor(start))}",
            paint(RESULT, tex(delta * start)),
        ),
        t(".chain.paths" if layer < last else ".chain.output"),
        _delta(working, layer, unit),
        *(
            _delta(working, above, k)
            for above in range(layer + 1, last + 1)
            for k in range(len(record.weights[above]))
        ),
    ]
    if count > 1:
        terms = total(tex(each) for each in record.deltas[layer][unit] * record.values[layer][source])
        mean = rf"\frac{{1}}{{{count}}}\left({terms}\right)"
        blocks += [
            t(".mean"),
            chain(rf"\frac{{\partial J}}{{\partial {name}}}", mean, paint(RESULT, tex(gradient))),
        ]
    return [
        *blocks,
        *_nudge(working, layer, unit, source),
        *[t(".frozen")] * (not source and not record.problem.train_bias),
    ]


def _delta(working: Working, layer: int, unit: int) -> Block:
    record, tex, q, problem = working.record, working.voice.tex, working.sample, working.record.problem
    n, j = layer + 1, unit + 1
    slope, two = tex.factor(record.slopes[layer][unit, q]), "2" * (problem.loss == "squared")
    if n < len(record.weights):
        products = tex.products(record.weights[n][:, j], record.deltas[n][:, q])
        middle = [
            rf"f'(s^{n}_{j})\sum_k w^{n + 1}_{{k{j}}}\,\delta^{n + 1}_k",
            rf"{slope}\cdot\left({products}\right)",
        ]
    else:
        error = f"{tex(record.outputs[unit, q])} - {tex.factor(problem.t[unit, q])}"
        if problem.loss == "cross_entropy":
            middle = [f"a_{j} - t_{j}", error]
        elif problem.activations[-1] == "softmax":
            middle = [rf"{two}a_{j}\left((a_{j}-t_{j})-a^T(a-t)\right)"]
        else:
            middle = [rf"{two}(a_{j} - t_{j})\,f'(s^{n}_{j})", rf"{two}\left({error}\right)\cdot {slope}"]
    return chain(rf"\delta^{n}_{j}", *middle, paint(PROJECTION, tex(record.deltas[layer][unit, q])))


def _nudge(working: Working, layer: int, unit: int, source: int) -> list[Block]:
    record, t, name = working.record, working.voice.t, weight_name(layer, unit, source)
    lower, higher = record.nudged(layer, unit, source)
    slope, gradient = (higher - lower) / (2 * NUDGE), to_float(record.gradients[layer][unit, source])
    agrees = abs(slope - gradient) <= AGREEMENT * abs(gradient) + 1e-14 * (abs(higher) + 1) / NUDGE
    long, short = Printer("decimal", 12), Printer("decimal", min(working.voice.tex.digits, 6))
    return [
        t(".chain.nudge", h=short(NUDGE)),
        math(
            rf"\frac{{J({name}+h) - J({name}-h)}}{{2h}}",
            rf"{{}} = \frac{{{long(higher)} - {long(lower)}}}{{2h}}",
            rf"{{}} \approx {short(slope)}",
        ),
        t(".chain.agrees" if agrees else ".chain.differs"),
    ]
