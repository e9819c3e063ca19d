// One Plotly figure, updated in place.
import { afterPaint, Figure, forwardClicks, loadPlotly, onResize, themeOf } from "./plotting.js";

export default class Plot {
  constructor(host) {
    this.figure = new Figure();
    this.node = host.appendChild(this.figure.node);
    this.observer = onResize(this.node, () => this.update());
    forwardClicks(this.node, this);
  }

  async update() {
    const data = this.data;
    this.node.style.height = `${data.figure.layout.height}px`;
    this.node.classList.toggle("cb-clickable", data.clickable);
    const [Plotly] = await Promise.all([loadPlotly(data.urls), afterPaint()]);
    if (data === this.data && this.node.isConnected) this.figure.draw(Plotly, data.figure, themeOf(this.node), data, this.node.clientWidth);
  }

  dispose() {
    this.observer.disconnect();
    this.figure.dispose();
  }
}
