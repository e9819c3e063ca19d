// Grids of pixels. A stroke is painted at once, and becomes one edit when it ends.
import { typedIn } from "./boxes.js";
import { button, element, fill, keepingFocus, putText, remover, subscript } from "./dom.js";
import { View } from "./view.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export default class Pixels extends View {
  /** @type {{picture: number, cells: number[][], bit: number, at: number[]} | null} */
  stroke = null;

  constructor(host) {
    super();
    this.row = element("div", { className: "cb-pictures" });
    this.spoken = element("div", { className: "cb-unseen", "aria-live": "polite" });
    host.append(this.row, this.spoken);
  }

  /** Shows the edits that lessons/recall.py has yet to make. */
  refresh() {
    const { bulk, paint, columns, most } = this.data;
    const pictures = (this.pictures = structuredClone(bulk));
    for (const edit of this.edits.concat(this.stroke ? [{ do: paint, ...this.stroke }] : [])) {
      const bits = pictures[edit.picture]?.bits;
      if (edit.do === paint) {
        for (const [row, column] of edit.cells)
          if (bits?.[row * columns + column]) bits[row * columns + column] = edit.bit;
      } else if (!most) continue;
      else if (edit.do === "assign_line" && pictures[edit.index]) pictures[edit.index].name = edit.text;
      else if (edit.do === "clear_picture") bits?.fill(-1);
      else if (edit.do === "remove_picture" && pictures.length > 1) pictures.splice(edit.picture, 1);
      else if (edit.do === "add_picture" && pictures.length < most) {
        pictures.push({ ...pictures[0], name: "", bits: pictures[0].bits.map(() => -1) });
      }
    }
    if (most) pictures.forEach((picture, index) => (picture.title = `p${subscript(index + 1)}`));
    keepingFocus(this.row, () => this.draw());
  }

  draw() {
    const { words, columns, width, most } = this.data;
    const layout = JSON.stringify([
      words,
      columns,
      width,
      this.pictures.map((p) => [p.title, p.editable, p.bits.length]),
    ]);
    if (layout !== this.layout && !this.stroke) {
      this.layout = layout;
      const add = () => this.edit({ do: "add_picture" });
      this.row.replaceChildren(...this.pictures.map((_, index) => this.frame(index)));
      if (this.pictures.length < most) this.row.append(button("+", add, words.add, "cb-button cb-add"));
    }
    if (layout !== this.layout) return;
    this.pictures.forEach(({ bits, wrong, name }, index) => {
      const [head, grid] = this.row.children[index].children;
      const input = head.querySelector("input");
      if (input) putText(input, name);
      bits.forEach((bit, k) => {
        const marks = [
          bit > 0 && "cb-on",
          bit === 0 && "cb-hidden",
          wrong.includes(k) && "cb-wrong",
          k === grid.cursor && "cb-cursor",
        ];
        const className = marks.filter(Boolean).join(" ");
        if (grid.children[k].className !== className) grid.children[k].className = className;
      });
    });
  }

  frame(index) {
    const { words, columns, width, most } = this.data;
    const { title, bits, editable } = this.pictures[index];
    const grid = element("div", {
      className: editable ? "cb-pixels" : "cb-pixels cb-still",
      role: editable ? "application" : "img",
    });
    grid.append(...bits.map(() => element("div")));
    grid.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    grid.ariaLabel = editable ? fill(words.canvas, { title }) : title;
    if (editable) this.makeDrawable(grid, index);
    const head = element("div", { className: "cb-picture-head" }, !most && title);
    if (most) {
      const input = element("input", {
        type: "text",
        maxLength: 20,
        placeholder: title,
        "aria-label": fill(words.name, { title }),
      });
      typedIn(input, this, (text) => ({ do: "assign_line", name: "names", index, text }));
      const remove = remover(fill(words.remove, { title }), () =>
        this.edit({ do: "remove_picture", picture: index }),
      );
      const clear = button(
        "",
        () => this.edit({ do: "clear_picture", picture: index }),
        fill(words.clear, { title }),
        "cb-small cb-remove cb-clear",
      );
      head.append(input, clear, this.pictures.length > 1 ? Object.assign(remove, { tabIndex: 0 }) : "");
    }
    const frame = element("div", {}, head, grid);
    frame.style.width = `${width}px`;
    return frame;
  }

  makeDrawable(grid, index) {
    const { words, columns } = this.data;
    const rows = grid.children.length / columns;
    const bitAt = (row, column) => this.pictures[index]?.bits[row * columns + column];
    const paint = (cells, bit) => this.edit({ do: this.data.paint, picture: index, cells, bit });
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
        const fresh = !this.stroke.cells.some((cell) => cell[0] === row && cell[1] === column);
        if (fresh && row >= 0 && row < rows && column >= 0 && column < columns)
          this.stroke.cells.push([row, column]);
      }
      this.stroke.at = to;
      this.refresh();
    };
    grid.onpointerdown = (event) => {
      if (event.button) return;
      const at = under(event);
      this.stroke = { picture: index, cells: [], at, bit: -bitAt(Math.floor(at[0]), Math.floor(at[1])) || 1 };
      grid.setPointerCapture(event.pointerId);
      drag(event);
    };
    grid.onpointermove = drag;
    grid.onpointerup = grid.onpointercancel = () => {
      const stroke = this.stroke;
      this.stroke = null;
      if (stroke) paint(stroke.cells, stroke.bit);
    };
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
      else paint([[row, column]], -bitAt(row, column) || 1);
      this.spoken.textContent = fill(words.pixel, {
        row: row + 1,
        column: column + 1,
        value: bitAt(row, column),
      });
    };
  }
}
