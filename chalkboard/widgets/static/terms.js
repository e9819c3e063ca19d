// Shows what a term means, on hover, focus or tap. text/glossary.py marks the terms.
import { element } from "./dom.js";

const TERM = 'a[href="#term"], .cb-term';
const GAP = 8;
const tip = element("div", { className: "cb-tip", role: "tooltip", id: "cb-tip", hidden: true });
document.querySelector("[data-testid=stApp]").append(tip);
/** @type {HTMLElement | null} */
let shown = null;

function hide() {
  if (shown) shown.title ||= tip.textContent;
  shown?.removeAttribute("aria-describedby");
  [shown, tip.hidden] = [null, true];
}

/** @param {Event} event */
function show({ target, type }) {
  const term = /** @type {HTMLElement} */ (/** @type {Element} */ (target).closest?.(TERM));
  // A mouse that rests elsewhere does not take away what the keyboard or a finger asked for.
  if (term === shown || (!term && type === "mouseover" && shown === document.activeElement)) return;
  hide();
  if (!term) return;
  // The title is taken away meanwhile, or the browser would show it too.
  [shown, tip.textContent, tip.hidden, term.title] = [term, term.title, false, ""];
  term.setAttribute("aria-describedby", tip.id);
  const { left, top, bottom } = term.getBoundingClientRect();
  const above = top - tip.offsetHeight - GAP / 2;
  tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${above < GAP ? bottom + GAP / 2 : above}px`;
}

for (const name of ["mouseover", "focusin", "click"]) document.addEventListener(name, show);
document.addEventListener("scroll", hide, { capture: true });
document.addEventListener("keydown", ({ key }) => key === "Tab" || hide());
document.addEventListener(
  "click",
  (event) => /** @type {Element} */ (event.target).closest('a[href="#term"]') && event.preventDefault(),
  { capture: true },
);
