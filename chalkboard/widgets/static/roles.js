// The head of a table: each column's name and kind, and a row of buttons for each role.
import { button, element } from "./dom.js";

const ROLES = ["input", "target", "unused"];

/** @param {import("./editor.js").default} editor @param {number} index */
export function drawRoles(editor, index) {
  const { words } = editor.data;
  const { roles } = editor.parts[index];
  const give = (role, columns) => () =>
    editor.edit({ do: "set_role", name: editor.parts[0].name, role, columns: columns.map(({ at }) => at) });
  const useNone = () => editor.edit({ do: "use_no_columns", name: editor.parts[0].name });
  const cell = (...children) => element("td", { className: "cb-name" }, ...children);
  const heading = ({ name, kind }) =>
    cell(element("b", { title: name }, name), element("small", {}, kind || "\u00a0"));
  const rows = ROLES.map((role, k) => {
    const choices = roles.map((column, j) => {
      const node = button("", give(role, [column]), `${column.name}: ${words[role]}`, "cb-role");
      // The arrow keys reach these from the cells, and Tab stops once in each row.
      const place = [index, k - ROLES.length, j];
      return cell(
        Object.assign(node, { place, gives: role, column: column.at, tabIndex: j || index ? -1 : 0 }),
      );
    });
    // A target that is yet to be chosen keeps its cells level with the others.
    if (!roles.length) choices.push(cell(element("span", { className: "cb-gap" })));
    const all = button(words.unused, useNone, words.all_unused, "cb-all");
    const label = role === "unused" ? Object.assign(all, { place: [index, -1, -1] }) : words[role];
    return element("tr", { className: "cb-roles" }, cell(index ? "" : label), ...choices);
  });
  return [
    element(
      "tr",
      { className: "cb-head" },
      cell(),
      ...(roles.length ? roles : [{ name: "\u00a0" }]).map(heading),
    ),
    ...rows,
  ];
}

/** Marks each column's role, with the changes that are on their way. @param {import("./editor.js").default} editor */
export function showRoles(editor) {
  const roles = new Map(editor.parts.flatMap((part) => part.roles.map(({ at, role }) => [at, role])));
  const changes = editor.edits.filter((edit) => edit.do === "set_role" && edit.name === editor.parts[0].name);
  for (const { role, columns } of changes) {
    for (const [at, old] of roles) if (role === "target" && old === role) roles.set(at, "input");
    for (const at of columns) roles.set(at, role);
  }
  for (const node of editor.nodes) {
    const [index, row, column] = node.place;
    if (node.gives) node.ariaPressed = String(roles.get(node.column) === node.gives);
    if (row < 0) continue;
    // A new target moves the columns, so a cell's place means nothing until they are redrawn.
    node.disabled = changes.length > 0;
    node.classList.toggle("cb-unused", roles.get(editor.parts[index].roles[column]?.at) === "unused");
  }
}
