// A drag or a held key is a run of edits: previewed as it goes, and one step of undo.
import * as inputs from "./inputs.js";

// The whole page, with its working, follows once the hand has rested this long.
const REST_MILLISECONDS = 300;

/** @param {string} key @returns {inputs.Run} */
export const liveRun = (key) => ({ key, pause: REST_MILLISECONDS, live: true });

/**
 * Follows a pointer from its press until it lifts. Escape takes back what it did.
 * @param {PointerEvent} press
 * @param {{move: (dx: number, dy: number) => void, lift: (moved: boolean) => void, end?: () => void}} hand
 */
export function follow(press, { move, lift, end }) {
  const listening = new AbortController();
  const [entry, slack] = [inputs.current.id, press.pointerType === "touch" ? 7 : 3];
  let moved = false;
  const finish = (/** @type {() => void} */ act) => {
    listening.abort();
    delete document.documentElement.dataset.dragging;
    act();
    inputs.endRun();
    end?.();
  };
  // The document hears them, since a redraw may take the element away, and Plotly covers the page.
  const on = (/** @type {string} */ name, /** @type {(event: any) => void} */ listener) =>
    document.addEventListener(
      name,
      (event) => (event["pointerId"] ?? press.pointerId) === press.pointerId && listener(event),
      { signal: listening.signal, capture: true },
    );
  on("pointermove", ({ clientX, clientY }) => {
    const [dx, dy] = [clientX - press.clientX, clientY - press.clientY];
    if (!moved && Math.hypot(dx, dy) <= slack) return;
    if (!moved) document.documentElement.dataset.dragging = press.pointerType;
    moved = true;
    move(dx, dy);
  });
  on("pointerup", () => finish(() => lift(moved)));
  const takeBack = () => finish(() => moved && inputs.current.id !== entry && inputs.travel("before"));
  // The browser cancels a touch that it has taken for scrolling.
  on("pointercancel", takeBack);
  on("keydown", ({ key }) => key === "Escape" && takeBack());
}
