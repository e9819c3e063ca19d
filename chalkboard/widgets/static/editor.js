// The matrix editor: grids side by side, their tools, and what Python says of them.
import { button, element, fill, keepingFocus, put, putText } from "./dom.js";
import { drawGrid } from "./grid.js";
import { showEdit } from "./grid_edits.js";
import { same } from "./inputs.js";
import PasteBox from "./paste_box.js";
import { showRoles } from "./roles.js";
import { scrubbable } from "./scrub.js";
import { View } from "./view.js";

export default class Editor extends View {
  /** @type {import("./grid_edits.js").Part[]} */
  parts = [];
  /** The cells and the buttons among them, each with its `place`: part, row and column. @type {any[]} */
  nodes = [];

  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.tables = element("div", { className: "cb-parts" });
    this.tools = element("div", { className: "cb-row" });
    this.box = new PasteBox(this);
    this.messages = element("div", { className: "cb-messages", "aria-live": "polite" });
    host.append(
      element("div", { className: "cb-editor" }, this.tables, this.tools, this.box.root, this.messages),
    );
    scrubbable(this.tables, this, ({ place: [index, row, column] }) => {
      const place = { row: row + (this.data.window?.first ?? 0), column };
      return this.parts[index].numbers
        ? (edit, run) => this.editPart(index, { ...edit, ...place }, run)
        : null;
    });
  }

  update() {
    this.drawMessages();
    this.refresh();
  }

  refresh() {
    const { parts, bulk, window: view } = this.data;
    this.parts = parts.map((part, index) => ({
      ...part,
      header: [...part.header],
      rows: bulk[index].map((row) => [...row]),
    }));
    for (const edit of this.edits) showEdit(this.parts, edit, view);
    const neighbour = ({ place: [index, row, column] }) =>
      this.at(index, Math.min(row, this.height - 1), Math.max(column - 1, 0));
    keepingFocus(this.tables, () => this.drawTables(), neighbour);
    this.drawTools();
    this.box.refresh();
  }

  get showsRoles() {
    return this.rolesOpened ?? this.data.loaded;
  }

  get height() {
    return Math.max(...this.parts.map((part) => part.rows.length), 1);
  }

  /** @param {...number} place */
  at(...place) {
    return this.nodes.find((node) => node.place.every((each, k) => each === place[k]));
  }

  /** @param {number} index @param {import("./inputs.js").Edit} edit @param {import("./inputs.js").Run} [run] */
  editPart(index, edit, run) {
    const { name, empty, suggested, block } = this.parts[index];
    const inList = (/** @type {number} */ row, /** @type {number} */ column) =>
      block.first + row * block.width + column;
    if (block && "row" in edit) edit = { ...edit, row: inList(edit.row, edit.column), column: 0 };
    if (block && edit.at) edit = { ...edit, do: "paste_in_block", ...block };
    const blanks = () => Array.from({ length: this.data.window?.total ?? this.height }, () => [""]);
    const start = this.data.parts[index].empty || empty ? (suggested?.length ? suggested : blanks()) : [];
    this.edit({ ...edit, name, start }, run);
  }

  /** @param {"add" | "remove" | "rotate"} how */
  changeRows(how, row = 0) {
    this.edit({
      do: "change_rows",
      how,
      row,
      blanks: Object.fromEntries(this.parts.map(({ name, blank }) => [name, blank])),
    });
    if (how === "add") this.at(0, this.height - 1, 0)?.focus();
  }

  // Tables are rebuilt only when their layout changes.
  drawTables() {
    const { words, window: view } = this.data;
    const layout = [
      words,
      view,
      this.height,
      this.data.lines,
      this.showsRoles && this.parts.map((part) => part.roles.map(({ at, name, kind }) => [at, name, kind])),
      this.parts.map((part) => [part.title, part.header, part.rows[0]?.length ?? 1]),
    ];
    if (!same(layout, this.layout)) {
      this.layout = layout;
      this.tables.replaceChildren(...this.parts.map((_, index) => drawGrid(this, index)));
      this.nodes = [...this.tables.querySelectorAll("input, button:not(.cb-grip)")];
    }
    for (const input of this.nodes.filter((node) => node.type === "text")) {
      const [index, row, column] = input.place;
      const { rows, bad } = this.parts[index];
      const text = rows[row]?.[column] ?? "";
      putText(input, text);
      put(input, "ariaInvalid", String(bad?.[0] - 1 === row + (view?.first ?? 0) && bad[1] - 1 === column));
      put(input.style, "minWidth", `${Math.min(Math.max(text.length, 3), 16) + 2}ch`);
    }
    showRoles(this);
  }

  drawTools() {
    const { words, window: view, fixedRows, reorder } = this.data;
    if (same([words, Boolean(view), this.data.opener], this.toolsLayout)) return this.drawWindow();
    this.toolsLayout = [words, Boolean(view), this.data.opener];
    const tools = [];
    if (view) {
      const turn = (by) => () =>
        this.showRow(Number(this.pending(view.name) ?? this.data.window.first) + by * this.data.window.size);
      tools.push(
        button("‹", turn(-1), words.earlier_rows),
        (this.place = element("span")),
        button("›", turn(1), words.later_rows),
      );
    } else if (!fixedRows && this.parts[0].shape !== "row") {
      tools.push(button(words.add_row, () => this.changeRows("add")));
      if (reorder) tools.push(button(words.reorder, () => this.changeRows("rotate")));
    }
    const toggleRoles = () => {
      this.rolesOpened = !this.showsRoles;
      this.refresh();
    };
    if (this.parts[0].roles.length) tools.push(button(words.roles, toggleRoles));
    const opener = this.box.rebuild();
    this.tools.replaceChildren(...tools, this.data.opener ? opener : "");
    this.drawWindow();
  }

  drawWindow() {
    const { words, window: view } = this.data;
    const last = view && Math.min(view.first + view.size, view.total);
    if (view) put(this.place, "textContent", fill(words.window, { ...view, first: view.first + 1, last }));
  }

  /** @param {number} row */
  showRow(row) {
    const { name, total } = this.data.window;
    this.edit({ do: "assign", texts: { [name]: String(Math.max(0, Math.min(row, total - 1))) } });
  }

  drawMessages() {
    // A newly loaded table shows its roles, whatever was chosen for the last.
    if (this.data.parts[0].note !== this.said?.[0][0].note) this.rolesOpened = undefined;
    const { parts, words, window: view } = this.data;
    if (same([parts, view], this.said)) return;
    this.said = [parts, view];
    const lines = parts.flatMap(({ name, bad, fixes, choices, note, error }, index) => {
      const [row, column] = (bad ?? []).map((place) => place - 1);
      const offers = [
        ...fixes.map((text) =>
          button(fill(words.use, { text }), () =>
            this.editPart(index, { do: "set_cell", row, column, text }),
          ),
        ),
        ...choices.map(({ how, preview }, choice) => {
          const onclick = () => this.edit({ do: "choose", name, choice });
          const cells = element("pre", {}, preview.map((entries) => `[ ${entries.join("   ")} ]`).join("\n"));
          return element("button", { type: "button", className: "cb-button cb-choice", onclick }, how, cells);
        }),
      ];
      if (view && (row < view.first || row >= view.first + view.size)) {
        offers.push(button(fill(words.show_row, { row: row + 1 }), () => this.showRow(row)));
      }
      return [
        error &&
          element(
            "div",
            { className: "cb-error", role: "alert" },
            error,
            element("div", { className: "cb-row" }, ...offers),
          ),
        note && element("p", { className: "cb-note" }, note),
      ];
    });
    this.messages.replaceChildren(...lines.filter(Boolean));
  }
}
