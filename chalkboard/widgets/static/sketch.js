// A stand-in for a flat plot's traces while they move. Plotly takes 10 ms to redraw them, and a canvas under 1.
import { element, penFor } from "./dom.js";
import { inked, pixelsOn } from "./plotting.js";

// Plotly's dashes, in line widths.
const DASHES = { dot: [1, 1], dash: [3, 3], longdash: [5, 5], dashdot: [3, 1, 1, 1] };
// Plotly's markers as corners, in radii. A circle has none.
// prettier-ignore
const SYMBOLS = {
  circle: [],
  square: [[1, 1], [-1, 1], [-1, -1], [1, -1]],
  diamond: [[1.3, 0], [0, 1.3], [-1.3, 0], [0, -1.3]],
  "triangle-up": [[-1.15, 0.5], [1.15, 0.5], [0, -1]],
};
const cornersOf = (/** @type {any} */ marker) => SYMBOLS[marker.symbol.replace("-open", "")];

/** @param {any[]} traces */
export const canSketch = (traces) =>
  traces.every(
    ({ type, marker }) => type === "scatter" && (!marker || (cornersOf(marker) && !marker.colorscale)),
  );

/** The traces with some of their points replaced. @param {any[]} data @param {number[]} traces @param {any} pose */
export function posed(data, traces, { x, y }) {
  const moved = [...data];
  traces.forEach((trace, n) => (moved[trace] = { ...data[trace], x: x[n], y: y[n] }));
  return moved;
}

export default class Sketch {
  /** @param {any} plot Plotly's element, whose axes and legend stay on show */
  constructor(plot) {
    this.plot = plot;
    this.node = element("canvas", { className: "cb-sketch", hidden: true });
  }

  /** @param {any[]} traces @param {any} theme */
  draw(traces, theme) {
    const drawing = JSON.stringify(traces);
    if (this.node.hidden) this.open();
    else if (drawing === this.drawing) return;
    this.drawing = drawing;
    this.pen.clearRect(0, 0, this.node.width, this.node.height);
    for (const trace of JSON.parse(inked(drawing, theme))) {
      const places = trace.x.map((x, i) =>
        x === null || trace.y[i] === null ? null : this.axes.pixels([x, trace.y[i]]),
      );
      if (trace.mode.includes("lines")) this.drawLine(trace, places);
      places.forEach((place, i) => {
        if (place && trace.mode.includes("markers")) this.drawMarker(trace.marker, place);
        if (place && trace.mode.includes("text")) this.drawText(trace, trace.text[i], place, theme);
      });
    }
    this.node.dispatchEvent(new Event("sketched", { bubbles: true }));
  }

  open() {
    this.axes = pixelsOn(this.plot);
    const { left, top, width, height } = this.axes;
    this.pen = penFor(this.node, left + width, top + height);
    this.pen.rect(left, top, width, height);
    this.pen.clip();
    this.node.hidden = false;
  }

  close() {
    this.node.hidden = true;
  }

  drawLine({ line, fill, fillcolor }, places) {
    const path = new Path2D();
    places.forEach((place, i) => place && path[places[i - 1] ? "lineTo" : "moveTo"](place[0], place[1]));
    if (fill) Object.assign(this.pen, { fillStyle: fillcolor }).fill(path);
    this.outline(path, line.color, line.width, DASHES[line.dash]);
  }

  drawMarker(marker, [x, y]) {
    const [{ symbol, size, color, line }, corners, path] = [marker, cornersOf(marker), new Path2D()];
    for (const [across, down] of corners) path.lineTo(x + (across * size) / 2, y + (down * size) / 2);
    if (!corners.length) path.arc(x, y, size / 2, 0, 2 * Math.PI);
    path.closePath();
    if (symbol.endsWith("-open")) return this.outline(path, color, line?.width ?? 1);
    Object.assign(this.pen, { fillStyle: color }).fill(path);
    this.outline(path, line?.color, line?.width);
  }

  drawText({ textfont, textposition, marker }, text, [x, y], theme) {
    const size = textfont?.size ?? 13;
    const rise = textposition === "top center" ? marker.size / 1.6 + size / 2 + 1 : 0;
    const look = {
      font: `${size}px ${theme.font}`,
      fillStyle: textfont?.color ?? theme.ink,
      textAlign: "center",
    };
    Object.assign(this.pen, look).fillText(text, x, y - rise + size / 4);
  }

  outline(path, colour, width, dashes = []) {
    if (!width) return;
    this.pen.setLineDash(dashes.map((length) => length * Math.max(width, 3)));
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width, miterLimit: 2 }).stroke(path);
  }
}
