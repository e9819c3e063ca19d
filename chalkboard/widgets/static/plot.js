// One Plotly figure, updated in place.
import { element } from "./dom.js";
import Handles from "./handles.js";
import { same } from "./inputs.js";
import { playStep } from "./motion.js";
import { afterPaint, Figure, loadPlotly, onResize, themeOf } from "./plotting.js";
import Sketch, { canSketch, posed } from "./sketch.js";
import { View } from "./view.js";

export default class Plot extends View {
  /** Watches the frame that this plot fills. @type {ResizeObserver} */
  filling;

  constructor(host) {
    super();
    this.figure = new Figure();
    this.node = this.figure.node;
    this.sketch = new Sketch(this.node);
    this.handles = new Handles(this, this.node);
    this.root = host.appendChild(
      element("div", { className: "cb-board" }, this.sketch.node, this.node, this.handles.node),
    );
    this.observer = onResize(this.node, () => this.update());
  }

  async update() {
    const data = this.data;
    const frame = data.fills && this.root.closest(".st-key-picture").parentElement;
    if (frame) this.filling ??= onResize(frame, () => this.update(), "clientHeight");
    const { height, xaxis } = data.bulk.layout;
    // On a phone a plot is no higher than it is wide, though a diagram needs its rows.
    const most = xaxis?.visible === false ? height : Math.max(this.node.clientWidth, 330);
    this.height = frame ? frame.clientHeight : Math.min(height, most);
    this.node.style.height = `${this.height}px`;
    this.root.classList.toggle("cb-live", data.live);
    await Promise.all([loadPlotly(data.plotly).then((Plotly) => (this.Plotly = Plotly)), afterPaint()]);
    if (data !== this.data || !this.node.isConnected) return;
    this.look = { theme: themeOf(this.node), width: this.node.clientWidth };
    const { motion } = data.bulk;
    const stepped = motion?.step === this.step + 1;
    this.step = motion?.step;
    if (this.draw() && stepped) this.play(motion);
  }

  /** At once, and as a sketch if the axes are those on show. */
  preview(change, seen) {
    if (!this.look) return super.preview(change, seen);
    this.data = { ...this.data, ...change, seen };
    const { data, layout, grab } = this.data.bulk;
    if (!grab || !same(layout, this.layout) || !canSketch(data)) return this.draw();
    this.stopPlaying?.();
    this.sketch.draw(data, this.look.theme);
    this.handles.show(grab);
  }

  draw() {
    const { bulk } = this.data;
    const sized = { ...bulk, layout: { ...bulk.layout, height: this.height } };
    const drew = this.figure.draw(this.Plotly, sized, this.look.theme, this.data, this.look.width);
    if (drew) this.stopPlaying?.();
    if (!this.stopPlaying) this.sketch.close();
    this.layout = bulk.layout;
    this.handles.show(bulk.grab);
    return drew;
  }

  /** @param {any} motion */
  play(motion) {
    const { data } = this.data.bulk;
    const show = (/** @type {import("./motion.js").Pose} */ pose) =>
      canSketch(data)
        ? this.sketch.draw(posed(data, motion.traces, pose), this.look.theme)
        : this.Plotly.restyle(this.node, pose, motion.traces);
    this.stopPlaying = playStep(motion, show, () => {
      this.stopPlaying = null;
      this.root.classList.remove("cb-moving");
      this.sketch.close();
    });
    this.root.classList.toggle("cb-moving", Boolean(this.stopPlaying));
  }

  refresh() {
    this.handles.refresh();
  }

  dispose() {
    this.stopPlaying?.();
    this.observer.disconnect();
    this.filling?.disconnect();
    this.figure.dispose();
  }
}
