// A flat figure that needs no Plotly: a sketch with handles. The home page loads the sooner for it.
import { element } from "./dom.js";
import Handles from "./handles.js";
import { onResize, themeOf } from "./plotting.js";
import Sketch from "./sketch.js";
import { View } from "./view.js";

export default class Slate extends View {
  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    // Sketches and handles find a plot's area by this class, as Plotly names it.
    this.area = element("div", { className: "nsewdrag" });
    this.node = element("div", { className: "cb-plot cb-slate", role: "figure" }, this.area);
    this.sketch = new Sketch(this.node);
    this.handles = new Handles(this, this.node);
    host.append(
      element("div", { className: "cb-board cb-live" }, this.sketch.node, this.node, this.handles.node),
    );
    this.observer = onResize(this.node, () => this.update());
  }

  update() {
    const { data, layout, grab, description } = this.data.bulk;
    const [across, up] = [layout.xaxis.range, layout.yaxis.range].map(([low, high]) => high - low);
    Object.assign(this.node, { layout, ariaLabel: description }).style.aspectRatio = across / up;
    const { clientWidth: width, clientHeight: height } = this.node;
    for (const [name, value] of Object.entries({ x: 0, y: 0, width, height }))
      this.area.setAttribute(name, value);
    this.sketch.close();
    this.sketch.draw(data, themeOf(this.node));
    this.handles.show(grab);
  }

  refresh() {
    this.handles.refresh();
  }

  dispose() {
    this.observer.disconnect();
  }
}
