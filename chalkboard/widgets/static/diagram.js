// The network as it learns: a tile for each unit's output, and a line for each weight.
import { button, element, fill, keepingFocus, penFor } from "./dom.js";

const THICKNESSES = 8;
const LABEL_ROOM = 64;

export default class Diagram {
  constructor(player) {
    this.canvas = element("canvas", { role: "img" });
    this.player = player;
    this.buttons = element("div", { className: "cb-layers" });
    this.node = element("div", { className: "cb-diagram" }, this.buttons, this.canvas);
    this.atlas = element("canvas");
    const under = ({ offsetX, offsetY }) =>
      this.tiles?.find(
        ({ x, y }) => Math.max(Math.abs(x - offsetX), Math.abs(y - offsetY)) <= this.size / 2 + 2,
      );
    this.canvas.onpointermove = (event) =>
      (this.canvas.style.cursor = under(event)?.unit == null ? "" : "zoom-in");
    this.canvas.onclick = (event) => {
      const unit = under(event)?.unit;
      if (unit != null)
        player.edit({
          do: "assign",
          texts: { [player.data.pick]: String(unit === this.stage.picked ? 0 : unit) },
        });
    };
  }

  load(stage, _, theme) {
    this.stage = stage;
    this.theme = theme;
    this.index = null;
    this.width = this.node.clientWidth;
    const { sizes } = stage;
    const height = (this.height = stage.height - stage.top);
    this.buttons.style.height = `${stage.top}px`;
    this.canvas.ariaLabel = stage.description;
    this.pen = penFor(this.canvas, this.width, height);
    const gap = (this.width - 2 * LABEL_ROOM - 30) / (sizes.length - 1);
    this.size = Math.min(44, height / Math.max(...sizes) - 4, gap * 0.6);
    let hidden = 0;
    this.layers = sizes.map((count, layer) =>
      Array.from({ length: count }, (_, j) => ({
        x: LABEL_ROOM + 15 + layer * gap,
        y: (height * (j + 0.5)) / count,
        unit: layer === 0 ? null : layer === sizes.length - 1 ? 0 : ++hidden,
      })),
    );
    keepingFocus(this.buttons, () => this.drawButtons());
    this.tiles = this.layers.flat();
    const side = stage.maps.shape[2];
    Object.assign(this.atlas, { width: side, height: side * this.tiles.length });
    this.image = new ImageData(side, this.atlas.height);
    this.colours = new Uint32Array(stage.colours.values.buffer);
  }

  /** − and + for the number of hidden layers, and above each for its units. */
  drawButtons() {
    const { words, layers: edits } = this.player.data;
    const hidden = this.layers.slice(1, -1);
    const pair = (edit, name, count, [least, most], text, left) => {
      const [less, more] = [-1, 1].map((by) => {
        const label = fill(words[`${by < 0 ? "remove" : "add"}_${name}`], { layer: edit.layer + 1 });
        const node = button(by < 0 ? "−" : "+", () => this.player.edit({ ...edit, by }), label, "cb-small");
        return Object.assign(node, { disabled: count === (by < 0 ? least : most) });
      });
      const group = element("div", { className: `cb-${name}` }, less, text, more);
      group.style.left = `${left}px`;
      return group;
    };
    const count = hidden.length;
    this.buttons.replaceChildren(
      pair(
        edits.layers,
        "layer",
        count,
        [0, edits.mostLayers],
        fill(words.layers, { count }),
        this.width / 2,
      ),
      ...hidden.map((units, layer) =>
        pair(
          { ...edits.units, layer },
          "unit",
          units.length,
          [1, edits.mostUnits],
          String(units.length),
          units[0].x,
        ),
      ),
    );
  }

  show(index) {
    if (index === this.index) return;
    this.index = index;
    this.pen.clearRect(0, 0, this.width, this.height);
    this.drawWeights(this.stage.weights.at(index));
    this.drawTiles(this.stage.maps.at(index));
  }

  // Lines of one colour and thickness share a path, since each stroke has a fixed cost.
  drawWeights(weights) {
    const { pen, size, layers, stage } = this;
    const paths = new Map();
    let k = 0;
    layers.slice(1).forEach((layer, below) => {
      for (const to of layer) {
        const bias = { x: to.x - size - 9, y: to.y + size / 2 };
        for (const from of [bias, ...layers[below]]) {
          const level = Math.round((weights[k++] / 127) * THICKNESSES);
          if (!paths.has(level)) paths.set(level, new Path2D());
          paths.get(level).moveTo(from.x + size / 2, from.y);
          paths.get(level).lineTo(to.x - size / 2, from === bias ? from.y - 2 : to.y);
        }
      }
    });
    for (const [level, path] of paths) {
      if (!level) continue;
      const share = Math.abs(level) / THICKNESSES;
      pen.strokeStyle = level > 0 ? stage.positive : stage.negative;
      pen.globalAlpha = 0.25 + 0.7 * share;
      pen.lineWidth = Math.max(1, share * Math.min(5, size / 6));
      pen.stroke(path);
    }
    pen.globalAlpha = 1;
  }

  drawTiles(levels) {
    const { pen, size, stage, theme } = this;
    const side = this.atlas.width;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let i = 0; i < levels.length; i++) pixels[i] = this.colours[levels[i]];
    this.atlas.getContext("2d").putImageData(this.image, 0, 0);
    Object.assign(pen, {
      fillStyle: theme.ink,
      font: `${Math.min(13, size + 2)}px ${theme.font}`,
      textBaseline: "middle",
    });
    this.tiles.forEach(({ x, y, unit }, n) => {
      const box = [x - size / 2, y - size / 2, size, size];
      pen.drawImage(this.atlas, 0, n * side, side, side, ...box);
      Object.assign(
        pen,
        unit === stage.picked
          ? { strokeStyle: theme.ink, lineWidth: 2.5 }
          : { strokeStyle: "#87918d", lineWidth: 1 },
      );
      pen.strokeRect(...box);
    });
    for (const [layer, names, side] of [
      [this.layers[0], stage.inputs, -1],
      [this.layers.at(-1), stage.outputs, 1],
    ]) {
      pen.textAlign = side < 0 ? "right" : "left";
      layer.forEach(({ x, y }, j) => pen.fillText(names[j], x + side * (size / 2 + 5), y, LABEL_ROOM - 14));
    }
  }

  dispose() {}
}
