// One part of the matrix editor as a table of text cells, with the keys and paste of a spreadsheet.
import { button, element, fill, subscript } from "./dom.js";

const WHOLE_MATRIX = /[\t\n;]|^\s*(\w+\s*=\s*)?([[{]|\\begin|[\w.]*(array|matrix|tensor)\()/i;

export function drawGrid(editor, index) {
  const { words, window: view, fixedRows, fixedColumns } = editor.data;
  const part = editor.parts[index];
  const title = element("div", { className: "cb-title" }, part.title);
  if (!part.rows) return element("div", {}, title);

  const width = part.rows[0]?.length ?? 1;
  const first = view?.first ?? 0;
  const height = Math.max(editor.rowCount, 1);
  const columnsMove = !view && !fixedColumns && part.shape !== "column";
  const rowsMove = !view && !fixedRows && height > 1 && index === editor.parts.length - 1;
  const named = (sentence, values) => `${part.title}: ${fill(sentence, values)}`;
  const small = (text, name, action) => button(text, action, name, "cb-small");
  const table = element("table", { role: "presentation" });

  // If any part has a header, all get its row, so that their rows stay level.
  if (editor.parts.some(({ header }) => header.length)) {
    table.append(element("tr", {}, element("td"), ...(part.header.length ? part.header : ["\u00a0"]).map((name) => element("td", { className: "cb-name" }, name))));
  }
  for (let row = 0; row < height; row++) {
    const number = first + row + 1;
    const name = part.symbol === "#" || (view && !part.symbol) ? String(number) : part.symbol && part.symbol + subscript(number);
    const line = element("tr", {}, element("td", { className: "cb-name" }, name));
    for (let column = 0; column < width; column++) {
      const input = element("input", { type: "text", autocomplete: "off", spellcheck: false, place: [index, row, column] });
      input.ariaLabel = named(words.cell, { row: first + row + 1, column: column + 1 });
      input.autocapitalize = "off";
      line.append(element("td", {}, input));
    }
    const remove = () => editor.changeRows((rows) => rows.splice(row, 1));
    if (rowsMove) line.append(element("td", {}, small("×", fill(words.remove_row, { row: row + 1 }), remove)));
    table.append(line);
  }
  if (columnsMove) {
    const removers = Array.from({ length: width }, (_, column) => {
      const remove = () => editor.changeColumns(index, (cells) => cells.splice(column, 1));
      return element("td", {}, width > 1 && small("×", named(words.remove_column, { column: column + 1 }), remove));
    });
    const add = () => editor.changeColumns(index, (cells, blank) => cells.push(blank));
    table.append(element("tr", {}, element("td"), ...removers, element("td", {}, small("+", named(words.add_column), add))));
  }

  table.oninput = ({ target }) => editor.setCell(...target.place, target.value);
  table.addEventListener("focusin", ({ target }) => target.select?.());
  table.addEventListener("focusout", () => editor.typing && editor.commit());
  table.onkeydown = (event) => {
    const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!down || !event.target.place || event.isComposing) return;
    event.preventDefault();
    const [, row, column] = event.target.place;
    if (editor.typing) editor.commit();
    if (row + down >= 0) editor.tables.children[index].querySelectorAll("input")[(row + down) * width + column]?.focus();
  };
  table.onpaste = (event) => {
    const text = event.clipboardData.getData("text").replace(/[\r\n]+$/, "");
    if (!event.target.place || !WHOLE_MATRIX.test(text)) return;
    event.preventDefault();
    const [, row, column] = event.target.place;
    editor.trigger("action", { name: part.name, text, at: [first + row, column] });
  };
  return element("div", {}, title, table);
}
