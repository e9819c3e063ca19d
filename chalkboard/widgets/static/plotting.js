// Loading plotly.js from the app's own server, and dressing figures in the current theme.
import { element } from "./dom.js";
import { isLive } from "./inputs.js";

// palette.py writes these for the theme's text and background colours.
export const inked = (text, theme) =>
  text.replaceAll("#010101", theme.ink).replaceAll("#fefefe", theme.paper);

let loading;

/** @param {string} folder */
export function loadPlotly(folder) {
  loading ??= new Promise((resolve) => {
    const src = new URL(`${folder}plotly.min.js`, document.baseURI).href;
    const load = () =>
      document.head.append(
        element("script", {
          src,
          onload: () => resolve(window["Plotly"]),
          onerror: () => setTimeout(load, 1000),
        }),
      );
    load();
  });
  return loading;
}

export function themeOf(node) {
  const style = getComputedStyle(node);
  const read = (name) => style.getPropertyValue(`--st-${name}`).trim();
  return {
    ink: read("text-color"),
    paper: read("background-color"),
    rule: read("border-color"),
    font: read("font"),
  };
}

/** @param {string} figure as JSON */
function themed(figure, theme) {
  const { data, layout } = JSON.parse(inked(figure, theme));
  const axis = {
    gridcolor: "rgba(135,145,141,0.16)",
    zerolinecolor: "rgba(135,145,141,0.55)",
    linecolor: theme.rule,
  };
  const flat = { ...axis, automargin: !layout.margin, title: { standoff: 6 } };
  const deep = { ...axis, gridcolor: theme.rule, showbackground: false, showspikes: false, nticks: 5 };
  layout.template = {
    layout: {
      font: { color: theme.ink, family: theme.font, size: 13 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      margin: { l: 8, r: 8, t: 26, b: 8 },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom" },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "#87918d", activecolor: theme.ink, orientation: "v" },
      xaxis: flat,
      yaxis: flat,
      scene: { xaxis: deep, yaxis: deep, zaxis: deep },
    },
  };
  return { data, layout };
}

// Outlives a plot, which leaves the page while an input is being corrected.
const cameras = new Map();

// A Plotly plot that is redrawn only when it has changed. `tracesToSave` may add other layers to the image.
export class Figure {
  constructor(tracesToSave = (plot) => plot.data) {
    this.node = element("div", { className: "cb-plot", role: "figure" });
    this.tracesToSave = tracesToSave;
  }

  /** @returns {boolean} whether anything had changed */
  draw(Plotly, { description, data: traces, layout: frame }, theme, { id, words }, width) {
    const figure = JSON.stringify({ data: traces, layout: frame });
    const drawing = figure + JSON.stringify([description, theme, width]);
    if (drawing === this.drawing) return false;
    const fresh = !this.drawing;
    this.drawing = drawing;
    this.Plotly = Plotly;
    this.theme = theme;
    this.node.ariaLabel = description;
    const { data, layout } = themed(figure, theme);
    layout.width = width;
    if (width < 480 && layout.legend?.title) layout.legend.title.side = "top";
    if (layout.scene) {
      // The view holds still while a number is scrubbed.
      if (!isLive() || !this.camera) this.camera = layout.scene.camera;
      layout.scene.camera = cameras.get(id) ?? structuredClone(this.camera);
    }
    // A new config makes Plotly start again from nothing, so the old one is kept while it holds.
    if (words.save !== this.saveLabel) {
      const save = {
        name: "save",
        title: (this.saveLabel = words.save),
        icon: Plotly.Icons.camera,
        click: () => this.save(),
      };
      this.config = {
        displaylogo: false,
        showSendToCloud: false,
        showTips: false,
        scrollZoom: false,
        modeBarButtons: [[save]],
      };
    }
    Plotly.react(this.node, data, layout, this.config);
    if (!fresh) return true;
    const keep = (change) => change["scene.camera"] && cameras.set(id, change["scene.camera"]);
    this.node.on("plotly_relayout", keep);
    this.node.on("plotly_relayouting", keep);
    return true;
  }

  save() {
    const figure = {
      data: this.tracesToSave(this.node),
      layout: { ...this.node.layout, paper_bgcolor: this.theme.paper },
    };
    const { width, height } = figure.layout;
    this.Plotly.downloadImage(figure, { format: "png", scale: 2, filename: "chalkboard", width, height });
  }

  dispose() {
    this.Plotly?.purge(this.node);
  }
}

/** Where a flat plot's area lies, in pixels from its corner, and how points fall on it. @param {any} plot */
export function pixelsOn(plot) {
  const area = plot.querySelector(".nsewdrag");
  const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => +area.getAttribute(name));
  const ranges = ["xaxis", "yaxis"].map((axis) => [...plot.layout[axis].range]);
  const pixels = (/** @type {number[]} */ point) => {
    const [across, up] = ranges.map(([low, high], axis) => (point[axis] - low) / (high - low));
    return [left + across * width, top + (1 - up) * height];
  };
  return { left, top, width, height, ranges, pixels };
}

// Calls back when the width, or another size, changes. Returns the observer, to disconnect.
export function onResize(node, callback, size = "clientWidth") {
  let last = node[size];
  const observer = new ResizeObserver(() => {
    if (node[size] && node[size] !== last) callback();
    last = node[size];
  });
  observer.observe(node);
  return observer;
}

// Lets the browser paint the answer before a plot takes the main thread.
export const afterPaint = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
