// The owner of the inputs. Each step of the history is an entry: texts that Python has acknowledged,
// and the edits made since. Only Python knows what an edit does, and line.js asks it.
import * as address from "./address.js";
import * as storage from "./storage.js";

/**
 * @typedef {Record<string, string | {long: string}>} Texts A long text is named by its digest.
 * @typedef {{do: string, id?: number, [argument: string]: any}} Edit
 * @typedef {{key: string, pause: number, live?: boolean}} Run Keystrokes in one box, or a drag: one step of
 *   undo, sent at each pause. A live one is previewed meanwhile.
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} page
 * @property {Texts | null} texts null until Python has read them from the address
 * @property {Texts | null} good how the last texts that gave an answer differ
 * @property {Edit[]} edits
 * @property {string} query
 * @property {number} [before] the entry that undo returns to
 * @property {number} [after] the entry that redo returns to
 */

const ANSWERED_KEPT = 100;
const UNDO_KEPT = 10;
const LEAVING = ["follow", "open_saved"];

/** @type {Entry} */
export let current;
export let language = "";
/** No message goes before this time, since someone is typing. */
export let quietUntil = 0;

/** @type {Map<number, Entry>} */
const unanswered = new Map();
/** The fields that only move about in the results, by page. @type {Record<string, string[]>} */
export const viewNames = {};
/** Edits that were just acknowledged, for the views that Python's drawing has yet to reach. @type {Edit[]} */
let answered = [];
/** @type {Run | undefined} */
let running;
let [lastStamp, lastSent] = [0, 0];
/** @type {(() => void)[]} */
const listeners = [];

export const onChange = (/** @type {() => void} */ listener) => listeners.push(listener);
const changed = () => listeners.forEach((listener) => listener());

/** Rises even across a reload, and orders edits and messages. */
const stamp = () => (lastStamp = Math.max(Date.now(), lastStamp + 1));

export const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  JSON.stringify(a) === JSON.stringify(b);

/** @param {unknown} value @returns {string[]} */
export const digestsIn = (value) =>
  [...JSON.stringify(value).matchAll(/\{"long":"(\w+)"\}/g)].map((match) => match[1]);

/** @param {number | undefined} id @returns {Entry | null} */
export const entryWith = (id) =>
  (id === current?.id ? current : (unanswered.get(id) ?? storage.read(`entry:${id}`))) ?? null;

const latest = () => storage.read("latest") ?? {};

/** What storage must not drop: each page's inputs, and its last steps of undo, however long ago it was left. */
function neededKeys() {
  const keys = new Set();
  for (let entry of Object.values(latest()).map(entryWith)) {
    for (const digest of digestsIn(entry)) keys.add(`long:${digest}`);
    for (let step = 0; entry && step <= UNDO_KEPT; step++, entry = entryWith(entry.before))
      keys.add(`entry:${entry.id}`);
  }
  return keys;
}

/** @param {Entry} entry */
function save(entry) {
  if (entry.edits.length) unanswered.set(entry.id, entry);
  else unanswered.delete(entry.id);
  storage.keep(`entry:${entry.id}`, entry, neededKeys);
}

/** Makes this the entry that its page returns to. @param {Entry} entry */
function remember(entry) {
  // Saving makes room, so it comes while the page's last entry still says what is needed.
  save(entry);
  storage.write("latest", { ...latest(), [entry.page]: entry.id });
  return entry;
}

/** @param {Entry} entry @param {boolean} isNew whether it is a new step of the history */
function enter(entry, isNew) {
  const anotherPage = entry.page !== current.page;
  current = remember(entry);
  address.write(entry, language, isNew);
  if (anotherPage && isNew) address.askForPage();
  changed();
}

/** @param {Entry} entry @param {boolean} isNew */
function jumpTo(entry, isNew) {
  [answered, running, quietUntil] = [[], undefined, 0];
  enter(entry, isNew);
}

/** @param {string} page @returns {Entry} */
const blank = (page) => ({ id: stamp(), page, texts: null, good: null, edits: [], query: "" });

/** @param {Entry} entry @param {Edit} edit @returns {Entry} */
const followedBy = (entry, edit) => ({
  ...entry,
  id: stamp(),
  edits: [...entry.edits, { ...edit, id: stamp() }],
  before: entry.id,
  after: undefined,
});

/** Takes up where a reload left off, as the first view is drawn. @param {string} page */
export function start(page) {
  if (current) return;
  const stored = storage.keptKeys().flatMap((key) => (key.startsWith("entry:") ? [storage.read(key)] : []));
  const left = entryWith(latest()[page]);
  // A reload that races a change of address loses the entry's id, and so does a frame whose host reloads.
  const candidates = address.linkOfAddress().unsaved ? stored : [left];
  const found = address.wasReloaded()
    ? left
    : (entryWith(address.entryId()) ?? candidates.findLast((each) => each && address.holds(each.query)));
  current = remember(found?.page === page ? found : { ...blank(page), before: latest()[page] });
  address.claim(current.id);
}

/** @param {string} page @param {Edit} edit */
export const isView = (page, edit) =>
  edit.do === "assign" &&
  Object.keys(edit.texts).every((name) => name[0] === ":" || viewNames[page]?.includes(name));

/**
 * The only way that an input changes.
 * @param {string} page @param {Edit} change
 * @param {Run} [run]
 */
export function edit(page, change, run) {
  // The page that was just left stays on screen until the next one is drawn.
  const entry = page === current.page ? current : entryWith(latest()[page]);
  const continues = run && isInRun(run.key);
  const inPlace = continues || isView(page, change) || LEAVING.includes(change.do);
  if (inPlace) {
    if (continues && entry.edits.at(-1)?.id > lastSent) entry.edits.pop();
    entry.edits.push({ ...change, id: stamp() });
  }
  [running, quietUntil] = [run, run ? Date.now() + run.pause : 0];
  const next = inPlace ? entry : followedBy(entry, change);
  if (entry === current) enter(next, !inPlace);
  else remember(next);
}

export const isInRun = (/** @type {string} */ key) => running?.key === key;
export const isLive = () => Boolean(running?.live);

/** Enter, leaving a box, or lifting the pointer ends a run. */
export function endRun() {
  if (!running) return;
  [running, quietUntil] = [undefined, 0];
  changed();
}

/** @param {string} page @param {number} seen the number of the message that a view was drawn from */
export const editsSince = (page, seen) =>
  page === current?.page ? [...answered, ...current.edits].filter((each) => each.id > seen) : [];

/**
 * Another page as this tab left it, or with `link` loaded.
 * @param {string} page
 * @param {Texts} [link]
 */
export function open(page, link, query = "") {
  const left = entryWith(latest()[page]);
  const base = left ?? blank(page);
  jumpTo(
    link ? { ...followedBy(base, { do: "load", link }), query, before: left?.id } : { ...base, id: stamp() },
    true,
  );
}

/** @param {"before" | "after"} way */
export function travel(way) {
  const entry = entryWith(current[way]);
  const back = way === "before" ? "after" : "before";
  if (entry) jumpTo({ ...entry, id: stamp(), edits: [...entry.edits], [back]: current.id }, true);
}

/** The tab's language starts as that of the first page drawn. @param {string} code */
export const adoptLanguage = (code) => (language ||= code);

/** @param {string} code */
export function setLanguage(code) {
  language = code;
  enter(current, false);
}

/**
 * The next message, with the long texts that Python lacks.
 * @param {string[]} known
 * @param {boolean} isPreview its edits are never acknowledged, so later ones may still replace them
 */
export function message(known, isPreview) {
  const named = () => digestsIn([current.texts, current.good, current.edits.map((each) => each.link)]);
  const lacking = () => named().filter((digest) => !known.includes(digest));
  const lost = current.texts
    ? lacking().some((digest) => !storage.read(`long:${digest}`))
    : address.linkOfAddress().unsaved && !current.edits.length;
  if (lost)
    save(
      Object.assign(current, {
        texts: {},
        good: null,
        edits: [{ do: "load", link: { unsaved: "1" }, id: stamp() }],
      }),
    );
  const long = Object.fromEntries(lacking().map((digest) => [digest, storage.read(`long:${digest}`)]));
  const { texts, good, edits } = current;
  const number = stamp();
  if (!isPreview) lastSent = number;
  return { number, language, texts: texts ?? {}, good, edits: [...edits], long };
}

/**
 * Python's reply to a message that was made from this entry, or to the address if there were no edits.
 * @param {number} id @param {Edit[]} edits @param {any} reply
 */
export function acknowledge(id, edits, { texts, good, query, long, destination }) {
  const last = edits.at(-1)?.id;
  // Later entries begin with the same edits.
  const entries = last
    ? [...unanswered.values()].filter((entry) => entry.edits.some((each) => each.id === last))
    : [entryWith(id)];
  for (const entry of entries.filter(Boolean)) {
    Object.assign(entry, { texts, good, query, edits: entry.edits.filter((each) => !(each.id <= last)) });
    const before = entryWith(entry.before);
    // An edit that changed nothing is no step of undo.
    if (before && !before.edits.length && !entry.edits.length && same(before.texts, texts))
      entry.before = before.before;
    save(entry);
  }
  for (const [digest, text] of Object.entries(long)) storage.keep(`long:${digest}`, text, neededKeys);
  if (!entries.includes(current)) return changed();
  answered = [...answered, ...edits.filter((each) => !each.file)].slice(-ANSWERED_KEPT);
  if (lastSent) address.write(current, language, false);
  if (destination) open(destination.page, destination.link, destination.query);
  else changed();
}

/** @param {PopStateEvent} event */
function onHistory(event) {
  if (!event.isTrusted || !current) return;
  const page = address.pageOfAddress();
  const reread = () => ({
    ...followedBy(blank(page), { do: "load", link: address.linkOfAddress() }),
    texts: {},
  });
  const entry = entryWith(address.entryId()) ?? reread();
  // Streamlit need only hear of another page.
  if (entry.page === current.page) event.stopImmediatePropagation();
  address.claim(entry.id);
  jumpTo(entry, false);
}
addEventListener("popstate", onHistory, { capture: true });
