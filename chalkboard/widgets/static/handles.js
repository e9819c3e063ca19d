// The handles over a plot. They follow the hand here, and Python says what that does to the numbers.
import { element, fill, put } from "./dom.js";
import { follow, liveRun } from "./gesture.js";
import { endRun, isInRun } from "./inputs.js";
import { PIXELS_A_STEP } from "./scrub.js";
import { pixelsOn } from "./plotting.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// With more points or weights than this, their handles are small, show only under the pointer, and are one stop of Tab.
const CROWD = 12;
const PAINT_GAP_PIXELS = 20;

const isOneOfMany = (/** @type {any} */ { kind }) => ["point", "weight", "chosen"].includes(kind);

/** @typedef {{index: number, at: number[], edit: any, key: string}} Grip */

export default class Handles {
  /** What lessons/handles.py put in the figure. @type {any} */
  grab = null;
  /** @type {Grip | null} */
  grip = null;
  /** @type {any[]} */
  nodes = [];
  /** The point that Tab reaches in a crowd. */
  stop = 0;

  /** @param {import("./view.js").View} view @param {any} plot Plotly's element */
  constructor(view, plot) {
    this.view = view;
    this.plot = plot;
    this.drawings = element("div", { className: "cb-guides" });
    this.node = element("div", { className: "cb-handles" }, this.drawings);
    this.node.onpointerdown = (/** @type {PointerEvent} */ event) => this.press(event);
    this.node.onkeydown = (/** @type {KeyboardEvent} */ event) => this.key(event);
    this.node.ondblclick = (/** @type {MouseEvent} */ event) => this.act(this.nearest(event), "remove");
    this.node.addEventListener("focusout", () => setTimeout(() => this.refresh()));
    plot.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => this.paint(event));
  }

  /** Once the plot is drawn. @param {any} grab */
  show(grab) {
    this.grab = grab ?? null;
    this.plot.classList.toggle("cb-paintable", Boolean(grab?.paint));
    if (grab) this.area = pixelsOn(this.plot);
    const handles = this.grab?.handles ?? [];
    while (this.nodes.length > handles.length) this.nodes.pop().remove();
    while (this.nodes.length < handles.length)
      this.nodes.push(this.node.appendChild(element("button", { type: "button", className: "cb-handle" })));
    const crowded = handles.filter(isOneOfMany).length > CROWD;
    this.node.classList.toggle("cb-crowded", crowded);
    this.stop = isOneOfMany(handles[this.stop] ?? {}) ? this.stop : handles.findIndex(isOneOfMany);
    handles.forEach(({ kind, name, colour }, index) => {
      const [node, label] = [this.nodes[index], fill(this.view.data.words[kind], { name })];
      if (node.title !== label) Object.assign(node, { title: label, ariaLabel: label });
      put(node.dataset, "handle", kind);
      put(node, "tabIndex", crowded && isOneOfMany({ kind }) && index !== this.stop ? -1 : 0);
      node.style.color = colour ?? "";
      this.place(index);
    });
    this.drawGuides();
  }

  /** A handle that the keys moved goes back to its number once their run is over. */
  refresh() {
    if (!this.grip || this.dragging || isInRun(this.grip.key)) return;
    this.letGo();
  }

  letGo() {
    const { index } = this.grip;
    [this.grip, this.dragging] = [null, false];
    this.nodes[index]?.classList.remove("cb-held");
    this.placeAround(index);
  }

  /** Where the hand has it, or left it, until Python has drawn that. @param {number} index */
  placeOf(index) {
    if (this.grip?.index === index) return this.grip.at;
    const [handle, before] = [0, -1].map((by) => this.grab.handles[index + by]);
    // A line's two handles move together: the arrow goes with the foot, and the foot waits while it turns.
    if (this.grip?.index === index + 1 && handle.kind === "slide" && this.grip.edit.pivot)
      return this.pivotOf(index + 1);
    if (this.grip?.index === index - 1 && handle.pivot && before?.kind === "slide")
      return handle.at.map((value, axis) => value - handle.pivot[axis] + this.grip.at[axis]);
    const waits = this.left?.index === index && this.view.edits.some((edit) => edit.path === this.left.path);
    return waits ? this.left.path[0] : handle.at;
  }

  /** @param {number} index of a line's arrow */
  pivotOf(index) {
    if (this.grip?.index === index && this.grip.edit.pivot) return this.grip.edit.pivot;
    return this.grab.handles[index - 1]?.kind === "slide"
      ? this.placeOf(index - 1)
      : this.grab.handles[index].pivot;
  }

  /** The point that lies these pixels away, within the axes. @param {number[]} from */
  moved(from, dx = 0, dy = 0) {
    const shares = [dx / this.area.width, -dy / this.area.height];
    return this.area.ranges.map(([low, high], axis) =>
      Math.max(low, Math.min(from[axis] + shares[axis] * (high - low), high)),
    );
  }

  /** @param {number} index */
  place(index) {
    const [x, y] = this.area.pixels(this.placeOf(index));
    put(this.nodes[index].style, "translate", `${x.toFixed(1)}px ${y.toFixed(1)}px`);
  }

  /** @param {number} index */
  placeAround(index) {
    for (const each of [index - 1, index, index + 1]) if (this.grab?.handles[each]) this.place(each);
    this.drawGuides();
  }

  /** The stalk of each normal, and an unseen strip by which a line is grabbed anywhere. */
  drawGuides() {
    const guides = (this.grab?.handles ?? []).flatMap(({ along, pivot }, index) =>
      along || pivot
        ? [{ index, ends: along ?? [this.pivotOf(index), this.placeOf(index)], strip: Boolean(along) }]
        : [],
    );
    const nodes = this.drawings.children;
    while (nodes.length > guides.length) this.drawings.lastChild.remove();
    guides.forEach(({ index, ends, strip }, k) => {
      const node = nodes[k] ?? this.drawings.appendChild(element("div"));
      const [[x, y], [x1, y1]] = ends.map((end) => this.area.pixels(end));
      const turn = `${Math.atan2(y1 - y, x1 - x)}rad`;
      Object.assign(node, { index, className: strip ? "cb-strip" : "cb-stalk" });
      Object.assign(node.style, {
        translate: `${x}px ${y}px`,
        rotate: turn,
        width: `${Math.hypot(x1 - x, y1 - y)}px`,
        color: this.grab.handles[index].colour,
      });
      if (!strip) this.nodes[index].style.setProperty("--cb-turn", turn);
    });
  }

  /** Handles overlap, so the one that is meant is the nearest, and the last among equals. @param {any} event */
  nearest({ target, clientX, clientY }) {
    if (target.index !== undefined) return target.index;
    const corner = this.node.getBoundingClientRect();
    const distances = this.nodes.map((_, index) => {
      const [x, y] = this.area.pixels(this.placeOf(index));
      return Math.round(Math.hypot(corner.left + x - clientX, corner.top + y - clientY));
    });
    return distances.lastIndexOf(Math.min(...distances));
  }

  /** @param {number} index @param {string} how */
  take(index, how) {
    const { edit } = this.grab.handles[index];
    const at = this.placeOf(index);
    if (this.grip) this.letGo();
    this.grip = { index, at, edit, key: `${this.view.data.id} ${how} ${performance.now()}` };
  }

  /** @param {any} edit @param {number[][]} path @param {string} key @param {object} more */
  send(edit, path, key, more) {
    this.view.edit(
      { ...edit, path, frame: { ...this.grab.frame, ranges: this.area.ranges }, ...more },
      liveRun(key),
    );
  }

  /** @param {number[]} at @param {{held: boolean, stepping?: boolean}} how */
  moveTo(at, how) {
    const { index, edit, key } = Object.assign(this.grip, { at });
    this.left = { index, path: [at] };
    this.send(edit, this.left.path, key, how);
    this.placeAround(index);
  }

  /** A press on an arrow flips its line, and a point can be removed. @param {number} index @param {string} name */
  act(index, name) {
    const edit = this.grab?.handles[index]?.[name];
    if (edit) this.view.edit(edit);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button || !event.isPrimary || !this.grab) return;
    event.preventDefault();
    const index = this.nearest(event);
    this.nodes[index].focus({ preventScroll: true, focusVisible: false });
    if (this.grab.handles[index].scrub) return this.scrub(event, index);
    this.take(index, "drag");
    const from = this.grip.at;
    this.dragging = true;
    this.nodes[index].classList.add("cb-held");
    follow(event, {
      move: (dx, dy) => this.grab && this.moveTo(this.moved(from, dx, dy), { held: true }),
      lift: (moved) =>
        moved && this.grab ? this.moveTo(this.grip.at, { held: false }) : this.act(index, "press"),
      end: () => this.letGo(),
    });
  }

  /** A number on a diagram stays where it is, and a sideways drag changes it. @param {PointerEvent} event @param {number} index */
  scrub(event, index) {
    const edit = { ...this.grab.handles[index].scrub, grab: Date.now() };
    follow(event, {
      move: (dx) =>
        this.view.edit({ ...edit, steps: Math.round(dx / PIXELS_A_STEP) }, liveRun(String(edit.grab))),
      lift: (moved) => moved || this.act(index, "press"),
    });
  }

  /** @param {PointerEvent} event */
  paint(event) {
    const edit = this.grab?.paint;
    if (!edit || event.button || !event.isPrimary || !event.target["matches"](".nsewdrag")) return;
    const corner = this.node.getBoundingClientRect();
    const [x, y] = [event.clientX - corner.left - this.area.left, event.clientY - corner.top - this.area.top];
    const path = [this.moved([this.area.ranges[0][0], this.area.ranges[1][1]], x, y)];
    const key = `${this.view.data.id} paint ${performance.now()}`;
    let last = [0, 0];
    const add = (/** @type {boolean} */ held) => this.grab && this.send(edit, [...path], key, { held });
    follow(event, {
      move: (dx, dy) => {
        if (Math.hypot(dx - last[0], dy - last[1]) < PAINT_GAP_PIXELS) return;
        last = [dx, dy];
        path.push(this.moved(path[0], dx, dy));
        add(true);
      },
      lift: () => add(false),
    });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const [index, way] = [this.nodes.indexOf(event.target), ARROWS[event.key]];
    const next = this.nodes[index + { PageDown: 1, PageUp: -1 }[event.key]];
    if (this.dragging || event.altKey || event.ctrlKey || event.metaKey) return;
    const scrub = way && this.grab.handles[index].scrub;
    if (scrub) {
      const going = this.keys?.index === index && isInRun(String(this.keys.grab));
      const { grab, steps } = going ? this.keys : { grab: Date.now(), steps: 0 };
      this.keys = { index, grab, steps: steps + way[0] + way[1] };
      this.view.edit({ ...scrub, grab, steps: this.keys.steps }, liveRun(String(grab)));
    } else if (way) {
      if (this.grip?.index !== index || !isInRun(this.grip.key)) this.take(index, "keys");
      const steps = event.shiftKey ? 4 : 1;
      const at = this.grip.at.map((value, axis) => value + steps * way[axis] * this.grab.frame.units[axis]);
      this.moveTo(this.moved(at), { held: false, stepping: true });
    } else if (next) {
      this.stop = this.nodes.indexOf(next);
      next.focus();
    } else if (["Delete", "Backspace"].includes(event.key)) this.act(index, "remove");
    else if (["Enter", " "].includes(event.key)) {
      endRun();
      this.act(index, "press");
    } else return;
    event.preventDefault();
  }
}
