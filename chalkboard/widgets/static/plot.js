// One Plotly figure, updated in place.
import { element } from "./dom.js";
import { afterPaint, configFor, forwardClicks, loadPlotly, onResize, themed, themeOf } from "./plotting.js";

// Outlives a plot, which leaves the page while an input is being corrected.
const cameras = new Map();

export default class Plot {
  constructor(host) {
    this.plot = host.appendChild(element("div", { className: "cb-plot", role: "figure" }));
    this.observer = onResize(this.plot, () => this.update());
    forwardClicks(this.plot, this);
  }

  async update() {
    const data = this.data;
    this.plot.style.height = `${data.figure.layout.height}px`;
    this.plot.ariaLabel = data.figure.description;
    this.plot.classList.toggle("cb-clickable", Boolean(data.clickable));
    const [Plotly] = await Promise.all([loadPlotly(data.urls), afterPaint()]);
    const theme = themeOf(this.plot);
    const drawing = JSON.stringify([data.figure, theme, this.plot.clientWidth]);
    if (data !== this.data || drawing === this.drawing || !this.plot.isConnected) return;
    const fresh = !this.drawing;
    Object.assign(this, { drawing, Plotly });
    const { data: traces, layout } = themed(data.figure, theme);
    layout.width = this.plot.clientWidth;
    if (layout.scene && cameras.has(data.id)) layout.scene.camera = cameras.get(data.id);
    const configured = JSON.stringify([theme, data.words]);
    // A new config makes Plotly start again from nothing, so the old one is kept while it holds.
    if (configured !== this.configured) Object.assign(this, { configured, config: configFor(Plotly, data.words, theme) });
    await Plotly.react(this.plot, traces, layout, this.config);
    if (fresh) {
      const keep = (change) => change["scene.camera"] && cameras.set(data.id, change["scene.camera"]);
      this.plot.on("plotly_relayout", keep);
      this.plot.on("plotly_relayouting", keep);
    }
  }

  dispose() {
    this.observer.disconnect();
    this.Plotly?.purge(this.plot);
  }
}
