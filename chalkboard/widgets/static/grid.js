// One part of the matrix editor as a table of text cells, with the keys and paste of a spreadsheet.
import { TYPING_PAUSE } from "./boxes.js";
import { button, element, fill, remover, subscript } from "./dom.js";
import { endRun } from "./inputs.js";
import { drawRoles } from "./roles.js";

// More than one number: anything else is pasted into the cell as text.
const SEVERAL =
  /[\t\n;]|, |,.*,|\(.*,.*\)|\d +-?[\d.]+( |$)|^\s*(\w+\s*=\s*)?([[{]|\\begin|[\w.]*(array|matrix|tensor)\()/i;

/** @param {import("./editor.js").default} editor @param {number} index */
export function drawGrid(editor, index) {
  const { words, window: view, fixedRows, fixedColumns } = editor.data;
  const part = editor.parts[index];
  const [height, width, first] = [editor.height, part.rows[0]?.length ?? 1, view?.first ?? 0];
  const columnsMove = !view && !fixedColumns && part.shape !== "column";
  const rowsMove = !fixedRows && height > 1 && index === editor.parts.length - 1;
  const named = (sentence, values) => `${part.title}: ${fill(sentence, values)}`;
  const table = element("table", { role: "presentation" });
  const placed = (node, row, column) =>
    element("td", {}, Object.assign(node, { place: [index, row, column] }));

  if (editor.showsRoles) table.append(...drawRoles(editor, index));
  // If any part has a header, all get its row, so that their rows stay level.
  if (editor.parts.some(({ header }) => header.length)) {
    const names = (part.header.length ? part.header : ["\u00a0"]).map((name) =>
      element("td", { className: "cb-name" }, name),
    );
    table.append(element("tr", {}, element("td"), ...names));
  }
  for (let row = 0; row < height; row++) {
    const number = editor.data.lines[row] ?? first + row + 1;
    const name =
      part.symbol === "#" || (!part.symbol && !index && (view || editor.data.loaded))
        ? String(number)
        : part.symbol && part.symbol + subscript(number);
    const line = table.appendChild(element("tr", {}, element("td", { className: "cb-name" }, name)));
    for (let column = 0; column < width; column++) {
      const input = element("input", {
        type: "text",
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: false,
      });
      input.ariaLabel = named(words.cell, { row: number, column: column + 1 });
      line.append(placed(input, row, column));
    }
    const remove = () => editor.changeRows("remove", first + row);
    if (rowsMove) line.append(placed(remover(fill(words.remove_row, { row: number }), remove), row, width));
  }
  if (columnsMove) {
    const change = (how, column) => () => editor.editPart(index, { do: "change_columns", how, column });
    const removers = Array.from({ length: width }, (_, column) =>
      width > 1
        ? placed(
            remover(named(words.remove_column, { column: column + 1 }), change("remove", column)),
            height,
            column,
          )
        : element("td"),
    );
    const add = Object.assign(button("+", change("add", 0), named(words.add_column), "cb-small"), {
      tabIndex: -1,
    });
    table.append(
      element("tr", { className: "cb-columns" }, element("td"), ...removers, placed(add, height, width)),
    );
  }

  table.oninput = ({ target }) => {
    const [, row, column] = target.place;
    const run = { key: `${part.name} ${first + row} ${column}`, pause: TYPING_PAUSE };
    editor.editPart(index, { do: "set_cell", row: first + row, column, text: target.value }, run);
  };
  table.addEventListener("focusin", ({ target }) => target.select?.());
  table.onkeydown = (event) => moveFocus(editor, event);
  table.onpaste = (event) => {
    const text = event.clipboardData.getData("text").replace(/[\r\n]+$/, "");
    if (!event.target.matches("input") || !SEVERAL.test(text)) return;
    event.preventDefault();
    const [, row, column] = event.target.place;
    editor.editPart(index, { do: "paste", text, at: [first + row, column] });
  };
  return element(
    "div",
    { className: `cb-shape-${part.shape}` },
    element("div", { className: "cb-title" }, part.title),
    table,
  );
}

/** Tab goes from cell to cell. The arrows also reach the buttons at the end of each row and column. */
function moveFocus(editor, event) {
  const { target, key } = event;
  if (!target.place || event.isComposing || event.shiftKey || event.altKey) return;
  const [index, row, column] = target.place;
  const isCell = target.matches("input");
  const [atStart, atEnd] = isCell
    ? [target.selectionEnd === 0, target.selectionStart === target.value.length]
    : [true, true];
  const down = { Enter: isCell && 1, ArrowDown: 1, ArrowUp: -1 }[key] || 0;
  const across = { ArrowRight: atEnd && 1, ArrowLeft: atStart && -1 }[key] || 0;
  if (!down && !across) return;
  event.preventDefault();
  if (key === "Enter") endRun();
  const next =
    editor.at(index, row + down, column + across) ??
    (across > 0 ? editor.at(index + 1, row, 0) : null) ??
    (down > 0 && isCell ? editor.at(index, row + 1, column + 1) : null);
  if (key !== "Enter" || (next?.matches("input") && next.place[2] === column)) next?.focus();
}
