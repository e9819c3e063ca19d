// Scrubbing a number in its box: Alt with Up and Down, or a sideways drag on the grip that the box shows.
import { element, fill } from "./dom.js";
import { follow, liveRun } from "./gesture.js";
import { isInRun } from "./inputs.js";

export const PIXELS_A_STEP = 9;

/**
 * @param {HTMLElement} root holds the boxes
 * @param {import("./view.js").View} view
 * @param {(input: any) => ((edit: any, run: import("./inputs.js").Run) => void) | null} editorOf
 *   gives the way to edit a box, if it can be scrubbed
 */
export function scrubbable(root, view, editorOf) {
  const grip = element("button", {
    type: "button",
    className: "cb-grip",
    "data-handle": "scrub",
    tabIndex: -1,
  });
  let [box, dragging, keys] = [null, false, { grab: 0, steps: 0, label: "" }];
  const runOf = (/** @type {number} */ grab) => liveRun(`${view.data.id} scrub ${grab}`);
  const editFor = (/** @type {any} */ node) => node.matches("input[type=text]") && editorOf(node);

  const offer = ({ target }) => {
    if (dragging || !editFor(target) || (target === box && grip.isConnected)) return;
    grip.title = grip.ariaLabel = fill(view.data.words.scrub, { name: target.ariaLabel });
    (box = target).after(grip);
  };
  root.addEventListener("pointerover", (event) => event.pointerType === "touch" || offer(event));
  root.addEventListener("focusin", offer);

  grip.onpointerdown = (/** @type {PointerEvent} */ event) => {
    if (event.button) return;
    event.preventDefault();
    const [edit, grab, input] = [editFor(box), Date.now(), box];
    let steps = 0;
    dragging = true;
    follow(event, {
      move: (dx) => {
        if (steps !== (steps = Math.round(dx / PIXELS_A_STEP)))
          edit({ do: "scrub", grab, steps }, runOf(grab));
      },
      lift: (moved) => moved || input.focus(),
      end: () => (dragging = false),
    });
  };

  root.addEventListener("keydown", (event) => {
    const by = event.altKey && { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const edit = by && editFor(event.target);
    if (!edit) return;
    event.preventDefault();
    const label = event.target["ariaLabel"];
    if (keys.label !== label || !isInRun(runOf(keys.grab).key)) keys = { grab: Date.now(), steps: 0, label };
    keys.steps += by * (event.shiftKey ? 10 : 1);
    edit({ do: "scrub", grab: keys.grab, steps: keys.steps }, runOf(keys.grab));
  });
}
