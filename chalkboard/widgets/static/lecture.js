// The bar of a presented page. It hears a clicker's keys, and shrinks a long step until it is whole.
import { Stepper } from "./choices.js";
import { button, element, put } from "./dom.js";

const MOVES = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
const ENDS = { Home: -Infinity, End: Infinity };
const [LARGEST_TYPE, SMALLEST_TYPE] = [1 / 25, 1 / 60];

export default class Lecture extends Stepper {
  listening = new AbortController();

  /** @param {HTMLElement} host */
  constructor(host) {
    const bar = host.appendChild(element("div", { className: "cb-lecture" }));
    super(bar);
    this.title = element("h1");
    this.leave = button("", () => this.end(), "", "cb-action");
    bar.prepend(this.title);
    bar.append(this.leave);
    const options = { signal: this.listening.signal, capture: true };
    addEventListener("keydown", (event) => this.key(event), options);
    addEventListener("resize", () => this.fit(), options);
    document.fonts.addEventListener("loadingdone", () => this.fit(), options);
    this.watcher = new MutationObserver(() => this.fit());
    this.watcher.observe(host.closest(".st-key-lecture"), {
      childList: true,
      subtree: true,
      characterData: true,
    });
  }

  end() {
    this.edit({ do: "assign", texts: { [this.data.flag]: "0" } });
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const by = MOVES[event.key] ?? ENDS[event.key];
    // A handle that was reached by Tab keeps the arrows, and Escape in a drag takes the drag back.
    const onHandle = event.key.startsWith("Arrow") && this.tabbed && event.target["dataset"]?.handle;
    const dragging = "dragging" in document.documentElement.dataset;
    if (event.key === "Tab") this.tabbed = true;
    if (event.altKey || event.ctrlKey || event.metaKey || onHandle || dragging) return;
    if (event.key === "Escape") this.end();
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    this.move(by);
  }

  /** Type sizes are shares of the screen's height. */
  fit() {
    const slide = /** @type {HTMLElement} */ (document.querySelector(".st-key-lecture .st-key-answer"));
    const look = [slide?.textContent, innerWidth, innerHeight, document.fonts.status].join();
    if (!slide || look === this.fitted) return;
    this.fitted = look;
    const isCut = (/** @type {Element} */ node) =>
      node.scrollWidth > node.clientWidth + 1 ||
      (node === slide && node.scrollHeight > node.clientHeight + 1);
    for (let share = LARGEST_TYPE; share > SMALLEST_TYPE; share *= 0.93) {
      slide.style.setProperty("--cb-type", `${share * innerHeight}px`);
      if (![slide, ...slide.querySelectorAll("blockquote, table")].some(isCut)) break;
    }
  }

  refresh() {
    super.refresh();
    put(this.title, "textContent", this.data.title);
    put(this.leave, "textContent", (this.leave.ariaLabel = this.data.words.leave));
  }

  dispose() {
    this.listening.abort();
    this.watcher.disconnect();
  }
}
