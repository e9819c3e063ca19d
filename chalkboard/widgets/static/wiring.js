// One layer's nodes and edges, with the weights on the edges. It stands alone, or as a stage of a film.
import { element } from "./dom.js";
import { View } from "./view.js";

/** @param {string} tag @param {Record<string, any>} attributes @param {...any} children @returns {any} */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const WIDTH = 380;

export class Wiring {
  node = element("div", { className: "cb-wiring" });

  /** @param {any} stage as figures/wiring.py makes it */
  load(stage) {
    this.stage = stage;
    this.index = null;
    this.node.style.height = `${stage.height}px`;
  }

  /** @param {number} index */
  show(index) {
    if (index === this.index) return;
    this.index = index;
    const { inputs, outputs, colours, edges, height, description, before, after, over } = this.stage;
    const radius = Math.min(height / Math.max(inputs.length, outputs.length) / 2 - 2, 24);
    const [left, right] = before ? [80, WIDTH - 100] : [34, WIDTH - 34];
    const level = (k, all) => (height * (k + 0.5)) / all.length;
    const text = (x, y, content, look = {}) => shape("text", { x, y, ...look }, ...[content].flat());
    const [lines, numbers] = [[], []];
    edges[index].forEach((weights, k) => {
      const [j, i] = [Math.floor(k / inputs.length), k % inputs.length];
      const [y1, y2] = [level(i, inputs), level(j, outputs)];
      // Fans cross in the middle, so each output's numbers stand at a distance of their own.
      const share = outputs.length > 1 ? 0.2 + (0.3 * j) / (outputs.length - 1) : 0.38;
      const place = [left + share * (right - left), y1 + share * (y2 - y1)];
      const spans = weights.flatMap((w, n) => [n ? " | " : "", shape("tspan", { fill: colours[n] }, w)]);
      lines.push(shape("line", { x1: left, y1, x2: right, y2 }));
      numbers.push(
        text(place[0], place[1], weights.join(" | "), { class: "cb-weight cb-halo", "aria-hidden": true }),
        text(place[0], place[1], spans, { class: "cb-weight" }),
      );
    });
    const nodes = (names, x) =>
      names.flatMap((name, k) => {
        const [y, rx] = [level(k, names), Math.max(radius, Math.min(4 * name.length + 6, 33))];
        return [shape("ellipse", { cx: x, cy: y, rx, ry: radius }), text(x, y, name)];
      });
    const beside = [
      ...(before ?? []).map((name, k) => text(left - 52, level(k, inputs), name)),
      ...(after ?? []).map((name, k) =>
        text(right + 62, level(k, outputs), `→ ${name}`, { class: "cb-out" }),
      ),
      ...(over ? [text(right, height / 2 - radius - 12, over)] : []),
    ];
    const frame = { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": description };
    const parts = [...lines, ...numbers, ...nodes(inputs, left), ...nodes(outputs, right), ...beside];
    this.node.replaceChildren(shape("svg", frame, ...parts));
  }

  dispose() {}
}

export class Network extends View {
  wiring = new Wiring();

  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    host.append(element("div", { className: "cb-live" }, this.wiring.node));
  }

  update() {
    this.wiring.load(this.data.stage);
    this.wiring.show(0);
  }
}
