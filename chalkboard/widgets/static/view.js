// A view holds no input. It shows what Python drew, with the edits made since laid on top.
import * as inputs from "./inputs.js";

/** @type {Set<View>} */
export const mounted = new Set();
inputs.onChange(() => mounted.forEach((view) => view.refresh()));

export class View {
  /** What Python last gave `mount`. @type {any} */
  data;
  /** @type {(name: string, value: unknown) => void} */
  setStateValue;

  /** Python has drawn this view again. */
  update() {
    this.refresh();
  }

  /** A drag has changed part of its data. @param {object} change @param {number} seen */
  preview(change, seen) {
    this.data = { ...this.data, ...change, seen };
    this.update();
  }

  /** The inputs have changed. */
  refresh() {}

  dispose() {}

  get edits() {
    return inputs.editsSince(this.data.page, this.data.seen);
  }

  /** A field's text as the user last set it, or undefined if Python has seen that. @param {string} name */
  pending(name) {
    return this.edits.findLast((edit) => edit.texts && name in edit.texts)?.texts[name];
  }

  /** @param {inputs.Edit} edit @param {inputs.Run} [run] */
  edit(edit, run) {
    inputs.edit(this.data.page, edit, run);
  }
}

// Large payloads, by digest. Python leaves out those that the last message listed.
const bulks = new Map();
/** @type {string[]} */
let listed = [];

/** @param {string} digest @param {string | null} text */
export function bulkOf(digest, text) {
  if (text && !bulks.has(digest)) bulks.set(digest, JSON.parse(text));
  return bulks.get(digest);
}

/** The digests on show. Those of the last message stay too, since its run may still be drawing. */
export function listBulks() {
  const shown = [...mounted].map((view) => view.data.digest).filter((digest) => bulks.has(digest));
  for (const digest of bulks.keys())
    if (!shown.includes(digest) && !listed.includes(digest)) bulks.delete(digest);
  return (listed = shown);
}
