// One Plotly figure, updated in place.
import Handles from "./handles.js";
import { element } from "./dom.js";
import { afterPaint, Figure, loadPlotly, onResize, themeOf } from "./plotting.js";
import { playStep } from "./motion.js";
import { View } from "./view.js";

export default class Plot extends View {
  constructor(host) {
    super();
    this.figure = new Figure();
    this.node = this.figure.node;
    this.handles = new Handles(this, this.node);
    this.root = host.appendChild(element("div", { className: "cb-board" }, this.node, this.handles.node));
    this.observer = onResize(this.node, () => this.update());
  }

  async update() {
    const data = this.data;
    this.node.style.height = `${data.bulk.layout.height}px`;
    this.root.classList.toggle("cb-live", data.live);
    const [Plotly] = await Promise.all([loadPlotly(data.plotly), afterPaint()]);
    if (data !== this.data || !this.node.isConnected) return;
    this.look = { theme: themeOf(this.node), width: this.node.clientWidth };
    const { motion } = data.bulk;
    const stepped = motion?.step === this.step + 1;
    this.step = motion?.step;
    if (this.draw(Plotly) && stepped) this.stopPlaying = playStep(Plotly, this.node, motion);
  }

  /** At once, and without measuring the page again. */
  preview(change, seen) {
    if (!this.look) return super.preview(change, seen);
    this.data = { ...this.data, ...change, seen };
    this.draw(this.figure.Plotly);
  }

  draw(Plotly) {
    const { bulk } = this.data;
    const drew = this.figure.draw(Plotly, bulk, this.look.theme, this.data, this.look.width);
    if (drew) this.stopPlaying?.();
    this.handles.show(bulk.grab);
    return drew;
  }

  refresh() {
    this.handles.refresh();
  }

  dispose() {
    this.stopPlaying?.();
    this.observer.disconnect();
    this.figure.dispose();
  }
}
