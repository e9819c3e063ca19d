// Grids of pixels. A stroke is painted at once and the whole state is sent, so no quick click is lost.
import { button, element, fill, stamp } from "./dom.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export default class Pixels {
  constructor(host) {
    this.row = element("div", { className: "cb-pictures" });
    this.spoken = element("div", { className: "cb-unseen", "aria-live": "polite" });
    host.append(this.row, this.spoken);
  }

  update() {
    // An answer to an older edit must not undo what has been drawn since.
    if (this.stroke || (this.awaited && this.awaited !== this.data.acknowledged)) return;
    this.awaited = null;
    this.pictures = structuredClone(this.data.pictures);
    this.draw();
  }

  draw() {
    const { words, columns, width, most } = this.data;
    const layout = JSON.stringify([words, columns, width, this.pictures.map((p) => [p.title, p.editable, p.bits.length])]);
    if (layout !== this.layout) {
      this.layout = layout;
      const add = () => {
        this.pictures.push({ title: "", name: "", editable: true, bits: this.pictures[0].bits.map(() => -1), wrong: [] });
        this.commit();
      };
      const focused = this.row.contains(document.activeElement) && document.activeElement.ariaLabel;
      this.row.replaceChildren(...this.pictures.map((_, index) => this.frame(index)));
      if (this.pictures.length < most) this.row.append(button("+", add, words.add, "cb-button cb-add"));
      [...this.row.querySelectorAll("[aria-label]")].find((node) => node.ariaLabel === focused)?.focus();
    }
    this.pictures.forEach(({ bits, wrong, name }, index) => {
      const [head, grid] = this.row.children[index].children;
      const input = head.querySelector("input");
      if (input && input !== document.activeElement) input.value = name;
      bits.forEach((bit, k) => {
        const marks = [bit > 0 && "cb-on", bit === 0 && "cb-hidden", wrong.includes(k) && "cb-wrong", k === grid.cursor && "cb-cursor"];
        const className = marks.filter(Boolean).join(" ");
        if (grid.children[k].className !== className) grid.children[k].className = className;
      });
    });
  }

  frame(index) {
    const { words, columns, width, most } = this.data;
    const { title, bits, editable } = this.pictures[index];
    const grid = element("div", { className: editable ? "cb-pixels" : "cb-pixels cb-still", role: editable ? "application" : "img" });
    grid.append(...bits.map(() => element("div")));
    grid.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    grid.ariaLabel = editable ? fill(words.canvas, { title }) : title;
    if (editable) this.makeDrawable(grid, index);
    const head = element("div", { className: "cb-picture-head" }, !most && title);
    if (most) {
      const input = element("input", { type: "text", maxLength: 20, placeholder: title, "aria-label": fill(words.name, { title }) });
      input.onchange = () => {
        this.pictures[index].name = input.value;
        this.commit();
      };
      const remove = () => {
        this.pictures.splice(index, 1);
        this.commit();
      };
      head.append(input, this.pictures.length > 1 ? button("×", remove, fill(words.remove, { title }), "cb-small") : "");
    }
    const frame = element("div", {}, head, grid);
    frame.style.width = `${width}px`;
    return frame;
  }

  makeDrawable(grid, index) {
    const { words, columns } = this.data;
    const rows = grid.children.length / columns;
    const paint = (k, bit) => {
      const picture = this.pictures[index];
      if (picture.bits[k]) picture.bits[k] = bit;
    };
    const under = ({ clientX, clientY }) => {
      const box = grid.getBoundingClientRect();
      return [((clientY - box.top) / box.height) * rows, ((clientX - box.left) / box.width) * columns];
    };
    // A quick drag skips pixels between two events, so the line between them is painted.
    const drag = (event) => {
      if (!this.stroke) return;
      const [from, to] = [this.stroke.at, under(event)];
      for (let share = 0; share <= 1; share += 1 / 32) {
        const [row, column] = from.map((start, axis) => Math.floor(start + share * (to[axis] - start)));
        if (row >= 0 && row < rows && column >= 0 && column < columns) paint(row * columns + column, this.stroke.bit);
      }
      this.stroke.at = to;
      this.draw();
    };
    grid.onpointerdown = (event) => {
      if (event.button) return;
      const at = under(event);
      this.stroke = { at, bit: -this.pictures[index].bits[Math.floor(at[0]) * columns + Math.floor(at[1])] || 1 };
      grid.setPointerCapture(event.pointerId);
      drag(event);
    };
    grid.onpointermove = drag;
    grid.onpointerup = grid.onpointercancel = () => this.stroke && this.commit();
    Object.assign(grid, { tabIndex: 0, cursor: 0 });
    grid.onkeydown = (event) => {
      const move = ARROWS[event.key];
      if (!move && event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      const within = (value, count) => Math.max(0, Math.min(value, count - 1));
      const row = within(Math.floor(grid.cursor / columns) + (move?.[0] ?? 0), rows);
      const column = within((grid.cursor % columns) + (move?.[1] ?? 0), columns);
      grid.cursor = row * columns + column;
      if (move) this.draw();
      else {
        paint(grid.cursor, -this.pictures[index].bits[grid.cursor]);
        this.commit();
      }
      this.spoken.textContent = fill(words.pixel, { row: row + 1, column: column + 1, value: this.pictures[index].bits[grid.cursor] });
    };
  }

  commit() {
    this.stroke = null;
    this.awaited = stamp();
    this.send("edit", { stamp: this.awaited, pictures: this.pictures.map(({ bits, name }) => ({ bits: [...bits], name })) });
    this.draw();
  }
}
