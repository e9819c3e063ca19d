// The address bar, which has one writer: this file.

const FOLDER = new URL(".", location.href).pathname;
// Browsers ignore a page that rewrites its address more than ten times a second.
const REWRITE_MILLISECONDS = 120;
const FRAME_NAMES = ["embed", "embed_options"];

const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
// Streamlit would put back the address of a run that was overtaken, and wipe the entry's id.
history.pushState = history.replaceState = () => {};

let [lastWrite, timer] = [0, 0];
/** @type {(() => void) | null} */
let waiting = null;

/** @returns {number | undefined} the id of the entry that this place in the history stands for */
export const entryId = () => history.state?.chalkboard;

export const pageOfAddress = () => location.pathname.slice(FOLDER.length) || "home";

/** The inputs that the address holds. */
export const linkOfAddress = () =>
  Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(([name]) => ![...FRAME_NAMES, "lang"].includes(name)),
  );

/** @param {string} query */
export const holds = (query) =>
  String(new URLSearchParams(query)) === String(new URLSearchParams(linkOfAddress()));

export const wasReloaded = () =>
  parent === window && performance.getEntriesByType("navigation")[0]?.["type"] === "reload";

/** Marks this place in the history, and leaves the address as it was typed. @param {number} id */
export const claim = (id) => replace({ chalkboard: id }, "");

/** @param {{id: number, page: string, query: string}} entry @param {string} language @param {boolean} isNew */
export function write({ id, page, query }, language, isNew) {
  const frame = [...new URLSearchParams(location.search)].filter(([name]) => FRAME_NAMES.includes(name));
  const search = "?" + [query, new URLSearchParams([["lang", language], ...frame])].filter(Boolean).join("&");
  const address = FOLDER + (page === "home" ? "" : page) + search;
  const apply = () => {
    waiting = null;
    if (!isNew && (id !== entryId() || address === location.pathname + location.search)) return;
    lastWrite = Date.now();
    (isNew ? push : replace)({ chalkboard: id }, "", address);
    // Community Cloud shows the app in a frame, and copies this into its own address.
    if (parent !== window)
      parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
  };
  clearTimeout(timer);
  if (isNew) waiting?.();
  const delay = lastWrite + REWRITE_MILLISECONDS - Date.now();
  if (isNew || delay <= 0) apply();
  else timer = setTimeout((waiting = apply), delay);
}

/** Streamlit takes a page from the address on Back and Forward, so that is how it is asked for one. */
export const askForPage = () => dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
