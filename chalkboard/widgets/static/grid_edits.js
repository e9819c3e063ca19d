// Shows the edits that edits/grid.py has yet to make, so that the grid answers the hand at once.

/**
 * @typedef {{name: string, rows: string[][], header: string[], empty: boolean, [more: string]: any}} Part
 * @param {Part[]} parts changed in place
 * @param {import("./inputs.js").Edit} edit
 * @param {{first: number, size: number} | null} window the rows on show, of a large table
 */
export function showEdit(parts, edit, window) {
  const row = edit.row - (window?.first ?? 0);
  for (const part of parts) {
    if (edit.do === "change_rows" && edit.blanks[part.name] !== undefined && !part.empty)
      changeRows(part, edit, row);
    if (edit.name !== part.name || !["set_cell", "change_columns"].includes(edit.do)) continue;
    if (part.block) {
      const [at, { width }] = [edit.row - part.block.first, part.block];
      if (at >= 0 && at < part.rows.length * width) part.rows[Math.floor(at / width)][at % width] = edit.text;
      continue;
    }
    if (part.empty)
      part.rows = structuredClone(
        window ? edit.start.slice(window.first, window.first + window.size) : edit.start,
      );
    part.empty = false;
    if (edit.do === "change_columns") changeColumns(part, edit);
    else if (row >= 0 && row < (window?.size ?? Infinity)) setCell(part.rows, row, edit.column, edit.text);
  }
}

/** @param {string[][]} rows @param {number} row @param {number} column @param {string} text */
function setCell(rows, row, column, text) {
  const width = Math.max(rows[0]?.length ?? 0, column + 1);
  while (rows.length <= row) rows.push([]);
  for (const cells of rows) while (cells.length < width) cells.push("");
  rows[row][column] = text;
}

/** @param {Part} part @param {import("./inputs.js").Edit} edit @param {number} row */
function changeRows({ rows, name }, { how, blanks }, row) {
  if (how === "add") rows.push(rows[0].map(() => (rows.flat().some(Boolean) ? blanks[name] : "")));
  else if (how === "rotate") rows.push(rows.shift());
  else if (rows.length > 1 && row >= 0) rows.splice(row, 1);
}

/** @param {Part} part @param {import("./inputs.js").Edit} edit */
function changeColumns({ rows, header }, { how, column }) {
  for (const cells of header.length ? [...rows, header] : rows) {
    if (how === "add") cells.push(cells === header ? "" : "0");
    else if (cells.length > 1) cells.splice(column, 1);
  }
}
