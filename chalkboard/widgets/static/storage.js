// What the tab keeps through a reload. The browser drops it when the tab closes.

const PREFIX = "chalkboard:";
const MAX_KEYS = 300;

// What storage has refused, or the browser forbids it to hold, lasts until the next reload.
const refused = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return refused.has(key) ? refused.get(key) : JSON.parse(sessionStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value @returns {boolean} whether there was room */
export function write(key, value) {
  try {
    sessionStorage.setItem(PREFIX + key, JSON.stringify(value));
    refused.delete(key);
    return true;
  } catch {
    refused.set(key, value);
    return false;
  }
}

/** The keys that were `kept`, oldest first. @returns {string[]} */
export const keptKeys = () => read("kept") ?? [];

/**
 * Writes a value, and makes room by dropping the oldest.
 * @param {string} key @param {unknown} value
 * @param {() => Set<string>} findNeeded gives the keys that must stay
 */
export function keep(key, value, findNeeded) {
  let needed;
  const keys = keptKeys().filter((each) => each !== key);
  const drop = (/** @type {string} */ start) => {
    needed ??= findNeeded();
    const at = keys.findIndex((each) => each.startsWith(start) && !needed.has(each));
    const [oldest] = at < 0 ? [] : keys.splice(at, 1);
    if (oldest && !refused.delete(oldest)) sessionStorage.removeItem(PREFIX + oldest);
    return oldest;
  };
  while (keys.length >= MAX_KEYS && drop(""));
  while (!write(key, value) && key.startsWith("long:") && drop("long:"));
  write("kept", [...keys, key]);
}
