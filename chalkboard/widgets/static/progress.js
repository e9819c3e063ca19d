// Which tasks are done, and whether they are on show. The browser keeps this, and the server never sees it.

const KEY = "chalkboard:course";
/** It stands in where the browser forbids storage. @type {{done: string[], hidden: boolean}} */
let known = { done: [], hidden: false };

export function progress() {
  try {
    return (known = { ...known, ...JSON.parse(localStorage.getItem(KEY)) });
  } catch {
    return known;
  }
}

/** @param {Partial<typeof known>} change */
export function record(change) {
  known = { ...progress(), ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify(known));
  } catch {
    // It then lasts until the next reload.
  }
}
