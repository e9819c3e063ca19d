// One figure of a film. What changes in each frame has a layer to itself, so the rest is never redrawn.
import { element, penFor } from "./dom.js";
import Handles from "./handles.js";
import { same } from "./inputs.js";
import Sketch, { canSketch, posed } from "./sketch.js";
import { slices } from "./packing.js";
import { Figure, inked } from "./plotting.js";

const STILL = { staticPlot: true };
const BARE = {
  margin: { l: 0, r: 0, t: 0, b: 0 },
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
};

/** A stage with an `aspect` keeps it: its margins grow, or its height shrinks. @param {any} stage @param {number} width */
export function layoutOf({ figure: { layout }, aspect }, width) {
  if (!aspect) return layout;
  const { l, r, t, b } = layout.margin;
  const spare = (width - l - r - aspect * (layout.height - t - b)) / 2;
  return spare > 0
    ? { ...layout, margin: { ...layout.margin, l: l + Math.round(spare), r: r + Math.round(spare) } }
    : { ...layout, height: Math.round((width - l - r) / aspect) + t + b };
}

export default class Stage {
  constructor(player) {
    this.player = player;
    this.heat = element("div", { className: "cb-surface" });
    this.lines = element("canvas");
    this.figure = new Figure((plot) => this.flattened(plot));
    this.veil = element("div", { className: "cb-veil" }, element("div"));
    this.handles = new Handles(player, this.figure.node);
    this.sketch = new Sketch(this.figure.node);
    const layers = [this.heat, this.lines, this.sketch.node, this.figure.node, this.veil, this.handles.node];
    this.node = element("div", { className: "cb-stage" }, ...layers);
  }

  load(stage, Plotly, theme) {
    this.stage = stage;
    this.Plotly = Plotly;
    this.theme = theme;
    this.index = null;
    const { surface, strokes, veil } = stage;
    const figure = { ...stage.figure, layout: layoutOf(stage, this.node.clientWidth) };
    this.moves = stage.moves ?? [];
    this.strokes = (strokes ?? []).map(({ colour, width, starts, points }) => {
      const { values } = points;
      return {
        colour: inked(colour, theme),
        width,
        at: (frame) => values.subarray(2 * starts[frame], 2 * starts[frame + 1]),
      };
    });
    this.heat.hidden = !surface;
    this.lines.hidden = !strokes;
    this.veil.hidden = !veil;
    this.levels = surface?.levels;
    // In a drag the axes and the layers are already in place.
    this.sketching =
      this.player.data.previewed && figure.grab && same(figure.layout, this.layout) && canSketch(figure.data);
    this.layout = figure.layout;
    if (!this.sketching) this.figure.draw(Plotly, figure, theme, this.player.data, this.node.clientWidth);
    this.handles.show(figure.grab);
    if (this.sketching) return;
    this.sketch.close();
    if (!strokes && !veil) return;
    const { l, r, t, b } = figure.layout.margin;
    for (const layer of [this.heat, this.lines, this.veil]) layer.style.inset = `${t}px ${r}px ${b}px ${l}px`;
    this.width = this.node.clientWidth - l - r;
    this.height = figure.layout.height - t - b;
    if (strokes) this.pen = Object.assign(penFor(this.lines, this.width, this.height), { lineJoin: "round" });
    if (!surface) return;
    const axis = () => ({ visible: false, range: [0, this.levels.shape[1] - 1] });
    const layout = { ...BARE, width: this.width, height: this.height, xaxis: axis(), yaxis: axis() };
    Plotly.react(this.heat, [this.heatmap(0)], layout, STILL);
  }

  heatmap(index) {
    const side = this.levels.shape[1];
    const z = Array.from({ length: side }, (_, row) => slices(this.levels.at(index), side, row));
    return {
      type: "heatmap",
      z,
      zmin: 0,
      zmax: 255,
      zsmooth: "fast",
      showscale: false,
      colorscale: this.stage.surface.colours,
    };
  }

  show(index) {
    if (index === this.index) return;
    this.index = index;
    if (this.stage.veil)
      this.veil.firstChild.style.transform = `translateX(${100 * this.stage.veil[index]}%)`;
    const [size, traces] = [this.moves[0]?.points.shape[1] ?? 2, this.moves.map(({ trace }) => trace)];
    const along = (axis) => this.moves.map(({ points }) => Array.from(slices(points.at(index), size, axis)));
    const pose = Object.fromEntries([..."xyz".slice(0, size)].map((name, axis) => [name, along(axis)]));
    if (this.sketching) this.sketch.draw(posed(this.stage.figure.data, traces, pose), this.theme);
    else if (traces.length) this.Plotly.restyle(this.figure.node, pose, traces);
    if (this.stage.surface) this.Plotly.restyle(this.heat, { z: [this.heatmap(index).z] });
    const { pen, width, height } = this;
    pen?.clearRect(0, 0, width, height);
    for (const stroke of this.strokes) {
      const points = stroke.at(index);
      pen.beginPath();
      for (let i = 0; i < points.length; i += 2) {
        pen[i && !Number.isNaN(points[i - 2]) ? "lineTo" : "moveTo"](
          points[i] * width,
          (1 - points[i + 1]) * height,
        );
      }
      Object.assign(pen, { strokeStyle: stroke.colour, lineWidth: stroke.width }).stroke();
    }
  }

  // The layers as the traces of one figure, for saving.
  flattened(plot) {
    if (!this.strokes.length) return plot.data;
    const [[x0, x1], [y0, y1]] = [plot.layout.xaxis.range, plot.layout.yaxis.range];
    const traces = this.strokes.map(({ at, colour, width }) => {
      const along = (axis, low, high) =>
        Array.from(
          at(this.index).filter((_, i) => i % 2 === axis),
          (share) => low + share * (high - low),
        );
      return {
        mode: "lines",
        x: along(0, x0, x1),
        y: along(1, y0, y1),
        line: { color: colour, width },
        showlegend: false,
      };
    });
    if (this.stage.surface) {
      const steps = this.levels.shape[1] - 1;
      traces.unshift({ ...this.heatmap(this.index), x0, y0, dx: (x1 - x0) / steps, dy: (y1 - y0) / steps });
    }
    return [...traces, ...plot.data];
  }

  dispose() {
    this.figure.dispose();
    this.Plotly?.purge(this.heat);
  }
}
