// One Plotly figure, updated in place.
import { afterPaint, Figure, forwardClicks, loadPlotly, onResize, themeOf } from "./plotting.js";
import { View } from "./view.js";

export default class Plot extends View {
  constructor(host) {
    super();
    this.figure = new Figure();
    this.node = host.appendChild(this.figure.node);
    this.observer = onResize(this.node, () => this.update());
    forwardClicks(this.node, this);
  }

  async update() {
    const data = this.data;
    this.node.style.height = `${data.bulk.layout.height}px`;
    this.node.classList.toggle("cb-clickable", Boolean(data.click));
    const [Plotly] = await Promise.all([loadPlotly(data.plotly), afterPaint()]);
    if (data === this.data && this.node.isConnected)
      this.figure.draw(Plotly, data.bulk, themeOf(this.node), data, this.node.clientWidth);
  }

  dispose() {
    this.observer.disconnect();
    this.figure.dispose();
  }
}
