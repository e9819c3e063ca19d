// What the whole page listens for: the links and buttons that Python writes as plain HTML, undo, and typing.
import * as inputs from "./inputs.js";

const toTop = () => document.querySelector("[data-testid=stMain]").scrollTo({ top: 0 });
const isTextBox = (/** @type {any} */ node) => node?.matches?.("input[type=text], textarea");

/** Streamlit rebuilds a button whose words change, and the keyboard would lose its place. @param {HTMLElement} node */
function passFocusOn(node) {
  const slot = node.closest("[data-testid=stElementContainer]");
  const watcher = new MutationObserver(() => {
    if (node.isConnected) return;
    watcher.disconnect();
    if (document.activeElement === document.body)
      [...slot.querySelectorAll("button")].at(-1)?.focus({ preventScroll: true });
  });
  watcher.observe(slot, { childList: true, subtree: true });
}

document.addEventListener("click", (event) => {
  const node = /** @type {HTMLElement} */ (
    /** @type {Element} */ (event.target).closest("[data-edit], [data-page], [data-language]")
  );
  if (!node || !inputs.current || (node.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey)))
    return;
  event.preventDefault();
  const { edit, page, language, on } = node.dataset;
  if (node === document.activeElement && node.matches("button")) passFocusOn(node);
  if (language) inputs.setLanguage(language);
  else if (edit) inputs.edit(on, JSON.parse(edit));
  else if (page !== inputs.current.page) inputs.open(page);
  if (page) toTop();
});

document.addEventListener("click", ({ target }) => {
  const opener = document.querySelector(".cb-opener");
  if (opener) opener.ariaExpanded = String(target === opener && opener.ariaExpanded !== "true");
});

document.addEventListener("keydown", (event) => {
  // A Korean keyboard reports its own letter.
  const letter = /^[a-z]$/i.test(event.key)
    ? event.key.toLowerCase()
    : event.code.replace("Key", "").toLowerCase();
  const inPasteBox = event.target instanceof HTMLTextAreaElement && event.target.value;
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(letter) || inPasteBox) return;
  event.preventDefault();
  inputs.travel(letter === "z" && !event.shiftKey ? "before" : "after");
});

// While someone types, messages come and go over the page and move nothing.
const messageSlots = () => /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cb-messages"));
let pointerDown = false;

function release() {
  if (pointerDown || isTextBox(document.activeElement)) return;
  for (const slot of messageSlots()) slot.style.height = "";
}

document.addEventListener(
  "input",
  (event) => {
    if (!(event.target instanceof HTMLInputElement && isTextBox(event.target))) return;
    for (const slot of messageSlots()) slot.style.height ||= `${slot.offsetHeight}px`;
  },
  { capture: true },
);
document.addEventListener("focusout", ({ target }) => {
  // A box that is rebuilt has the focus back by then, and its typing goes on.
  const label = /** @type {Element} */ (target).ariaLabel;
  queueMicrotask(() => (label && label === document.activeElement.ariaLabel) || inputs.endRun());
  setTimeout(release, 100);
});
document.addEventListener("pointerdown", () => (pointerDown = true));
for (const name of ["pointerup", "pointercancel"]) {
  document.addEventListener(name, () => {
    pointerDown = false;
    // Later than a double click, whose second press must land where the first did.
    setTimeout(release, 400);
  });
}
