"""A figure as a lecture shows it."""

from typing import Any

from chalkboard import palette
from chalkboard.figures.parts import Figure, Trace

LARGER = 1.5
FOUND = (palette.RESULT, palette.PROJECTION, palette.HEBB)


def only_given(figure: Figure) -> Figure:
    """Without what the method finds, which its colours tell."""

    def is_found(trace: Trace) -> bool:
        colours = [trace.get(part, {}).get("color") for part in ("line", "marker", "textfont")]
        return any(isinstance(colour, str) and colour in FOUND for colour in colours)

    kept = {name: part for name, part in figure.items() if name != "motion"}
    return kept | {"data": [trace for trace in figure["data"] if not is_found(trace)]}


def enlarged(figure: Figure) -> Figure:
    """With type, lines and markers that show from the back of a room."""

    def larger(trace: Trace) -> Trace:
        if not trace["type"].startswith("scatter"):
            return trace
        parts: dict[str, Any] = {"textfont": {"size": 13} | trace.get("textfont", {})}
        parts |= {part: trace[part] for part in ("line", "marker") if part in trace}
        return trace | {
            part: look | {name: look[name] * LARGER for name in ("size", "width") if name in look}
            for part, look in parts.items()
        }

    layout = figure["layout"] | {"font": {"size": 13 * LARGER}}
    if margin := layout.get("margin"):
        layout["margin"] = margin | {side: margin[side] * LARGER for side in "lrtb"}
    return figure | {"data": list(map(larger, figure["data"])), "layout": layout}
