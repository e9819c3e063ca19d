// The matrix editor. It holds text only, and sends its whole state, so no quick edit can be lost.
import { button, element, fileButton, fill, stamp } from "./dom.js";
import { drawGrid } from "./grid.js";

const TYPING_PAUSE = 700;

export default class Editor {
  constructor(host) {
    this.tables = element("div", { className: "cb-parts" });
    this.tools = element("div", { className: "cb-row" });
    this.box = element("div", { className: "cb-paste", hidden: true });
    this.messages = element("div", { "aria-live": "polite" });
    host.append(element("div", { className: "cb-editor" }, this.tables, this.tools, this.box, this.messages));
    this.edited = new Set();
  }

  update() {
    // An answer to an older edit must not overwrite what has been typed since.
    if (this.typing || (this.awaited && this.awaited !== this.data.acknowledged)) return;
    this.awaited = null;
    this.edited.clear();
    this.parts = structuredClone(this.data.parts);
    this.draw();
    this.drawMessages();
  }

  get rowCount() {
    return Math.max(...this.parts.map((part) => part.rows?.length ?? 0));
  }

  // Rebuilds only when the layout changes, so the cursor stays in its cell.
  draw() {
    const { words, window: view } = this.data;
    const layout = JSON.stringify([words, view, this.parts.map((p) => [p.title, p.header, p.rows?.length, p.rows?.[0]?.length]), this.rowCount]);
    if (layout !== this.layout) {
      this.layout = layout;
      const focused = this.tables.contains(document.activeElement) && document.activeElement.ariaLabel;
      this.tables.replaceChildren(...this.parts.map((_, index) => drawGrid(this, index)));
      [...this.tables.querySelectorAll("[aria-label]")].find((node) => node.ariaLabel === focused)?.focus();
      this.drawTools();
    }
    for (const input of this.tables.querySelectorAll("input")) {
      const [index, row, column] = input.place;
      const { rows, bad } = this.parts[index];
      const text = rows[row]?.[column] ?? "";
      if (input.value !== text) input.value = text;
      const invalid = String(bad?.[0] - 1 === row + (view?.first ?? 0) && bad[1] - 1 === column);
      if (input.ariaInvalid !== invalid) input.ariaInvalid = invalid;
      const width = `${Math.min(Math.max(text.length, 3), 16) + 2}ch`;
      if (input.style.minWidth !== width) input.style.minWidth = width;
    }
  }

  drawTools() {
    const { words, window: view, fixedRows, reorder, maxBytes } = this.data;
    const toolsLayout = JSON.stringify([words, view]);
    if (toolsLayout === this.toolsLayout) return;
    this.toolsLayout = toolsLayout;
    const tools = [];
    if (view) {
      const last = Math.min(view.first + view.size, view.total);
      const turn = (by) => () => this.trigger("action", { first: view.first + by * view.size });
      tools.push(button("‹", turn(-1), words.earlier_rows), fill(words.window, { ...view, first: view.first + 1, last }));
      tools.push(button("›", turn(1), words.later_rows));
    } else if (!fixedRows && this.parts[0].shape !== "row") {
      tools.push(button(words.add_row, () => this.changeRows((rows, part) => rows.push(rows[0].map(() => part.blank)))));
      if (reorder) tools.push(button(words.reorder, () => this.changeRows((rows) => rows.push(rows.shift()))));
    }
    this.opener = button(words.paste, () => this.showBox(this.box.hidden, true));
    this.opener.ariaExpanded = String(!this.box.hidden);
    this.tools.replaceChildren(...tools, this.opener);

    const typed = this.areas?.map((area) => area.value) ?? [];
    this.areas = this.parts.map(({ name, title }, index) => {
      const area = element("textarea", { rows: 3, spellcheck: false, placeholder: words.hint, value: typed[index] ?? "" });
      const read = () => {
        clearTimeout(area.timer);
        if (area.value.trim() && area.value !== area.sent) this.trigger("action", { name, text: (area.sent = area.value) });
      };
      area.ariaLabel = `${words.paste_box}: ${title}`;
      area.onchange = read;
      area.oninput = (event) => {
        clearTimeout(area.timer);
        area.timer = setTimeout(read, event.inputType === "insertFromPaste" ? 0 : TYPING_PAUSE);
      };
      return area;
    });
    this.box.replaceChildren(
      ...this.parts.map(({ name, title }, index) => {
        const upload = fileButton(words.upload, ".csv,.tsv,.txt,.dat,.xlsx", maxBytes, (file) => this.trigger("action", { name, file }));
        return element("div", {}, this.parts.length > 1 && element("div", { className: "cb-title" }, title), this.areas[index], upload);
      }),
    );
  }

  showBox(open, focus) {
    this.box.hidden = !open;
    this.opener.ariaExpanded = String(open);
    if (open && focus) this.areas[0].focus();
  }

  drawMessages() {
    const lines = this.parts.flatMap((part, index) => {
      if (part.text) {
        if (document.activeElement !== this.areas[index]) this.areas[index].value = this.areas[index].sent = part.text;
        this.showBox(true);
      }
      const fixes = part.fixes.map((text) =>
        button(fill(this.data.words.use, { text }), () => {
          this.setCell(index, part.bad[0] - 1 - (this.data.window?.first ?? 0), part.bad[1] - 1, text);
          this.commit();
        }),
      );
      const choices = part.choices.map(({ how, preview }, choice) => {
        const onclick = () => this.trigger("action", { name: part.name, choice });
        const cells = element("pre", {}, preview.map((row) => `[ ${row.join("   ")} ]`).join("\n"));
        return element("button", { type: "button", className: "cb-button cb-choice", onclick }, how, cells);
      });
      const offers = element("div", { className: "cb-row" }, ...fixes, ...choices);
      return [
        part.note && element("p", { className: "cb-note" }, part.note),
        part.error && element("div", { className: "cb-error", role: "alert" }, part.error, offers),
      ];
    });
    this.messages.replaceChildren(...lines.filter(Boolean));
  }

  setCell(index, row, column, text) {
    const { rows } = this.parts[index];
    // An optional part starts with no rows, and gets them when it is first typed in.
    const count = rows.length ? row + 1 : Math.max(this.rowCount, 1);
    while (rows.length < count) rows.push(rows[0]?.map(() => "") ?? [""]);
    rows[row][column] = text;
    this.edited.add(index);
    clearTimeout(this.typing);
    this.typing = setTimeout(() => this.commit(), TYPING_PAUSE);
  }

  changeRows(change) {
    this.parts.forEach((part, index) => {
      if (!part.rows?.length) return;
      change(part.rows, part);
      this.edited.add(index);
    });
    this.commit();
  }

  changeColumns(index, change) {
    const part = this.parts[index];
    if (!part.rows.length) this.setCell(index, 0, 0, "");
    for (const row of part.rows) change(row, "0");
    if (part.header.length) change(part.header, "");
    this.edited.add(index);
    this.commit();
  }

  commit() {
    clearTimeout(this.typing);
    this.typing = null;
    const view = this.data.window;
    const changed = [...this.edited].map((index) => this.parts[index]);
    const grids = Object.fromEntries(changed.map(({ name, rows, header }) => [name, { rows, header }]));
    this.awaited = stamp();
    for (const area of this.areas) area.sent = null;
    this.send("edit", { stamp: this.awaited, grids: structuredClone(grids), windowed: Boolean(view), first: view?.first });
    this.draw();
  }
}
