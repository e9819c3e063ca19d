// Controls that are typed in, slid or switched.
import { Control } from "./control.js";
import { button, element, put, putText } from "./dom.js";
import { liveRun } from "./gesture.js";
import { endRun } from "./inputs.js";
import { scrubbable } from "./scrub.js";

export const TYPING_PAUSE = 250;
// A practice answer is marked when it looks finished, not at each hesitation.
const ANSWER_PAUSE = 1200;

/**
 * Every keystroke is an edit, so none can be lost.
 * @param {HTMLInputElement} input @param {import("./view.js").View} view
 * @param {(text: string) => import("./inputs.js").Edit} editFor
 */
export function typedIn(input, view, editFor, pause = TYPING_PAUSE) {
  input.oninput = () => view.edit(editFor(input.value), { key: `${view.data.id} ${input.ariaLabel}`, pause });
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && endRun());
  if (input.type === "range") input.onchange = endRun;
}

export class Box extends Control {
  /** @param {HTMLElement} host */
  constructor(host, kind = "box", pause = TYPING_PAUSE) {
    super(host, kind);
    this.input = this.addInput("input", {
      type: "text",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: false,
    });
    typedIn(this.input, this, (text) => this.editFor(text), pause);
    this.input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const by = this.data.range && { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      this.step(by);
    };
    const scrub = (/** @type {any} */ edit, /** @type {any} */ run) =>
      this.edit({ ...edit, name: this.data.name }, run);
    scrubbable(this.body, this, () => (this.data.scrubs ? scrub : null));
    this.steppers = [-1, 1].map((by) =>
      Object.assign(
        button(by < 0 ? "−" : "+", () => this.step(by), "", "cb-small"),
        { tabIndex: -1 },
      ),
    );
  }

  update() {
    const { range, words, label } = this.data;
    if (range && !this.steppers[0].isConnected) this.body.append(...this.steppers);
    if (range) this.steppers.forEach((node, k) => (node.ariaLabel = words[k ? "more" : "less"]));
    this.root.classList.toggle("cb-whole", Boolean(range));
    this.input.inputMode = range ? "numeric" : "text";
    this.input.ariaLabel = label;
    super.update();
  }

  refresh() {
    putText(this.input, this.value);
  }

  /** @param {number} by */
  step(by) {
    const [low, high] = this.data.range;
    const next = String(Math.max(low, Math.min((parseInt(this.value) || 0) + by, high)));
    if (next !== this.value) this.edit(this.editFor(next));
  }
}

/** One of the practice page's answers, with its mark. */
export class AnswerBox extends Box {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "answer", ANSWER_PAUSE);
    this.mark = this.body.appendChild(element("span", { className: "cb-mark" }));
    this.messages.className = "cb-messages";
  }

  get typed() {
    return this.edits.findLast((edit) => edit.do === this.data.edit.do && edit.index === this.data.edit.index)
      ?.text;
  }

  get value() {
    return this.typed ?? this.data.value;
  }

  /** @param {string} text */
  editFor(text) {
    return { ...this.data.edit, text };
  }

  refresh() {
    const [outcome, text] = this.typed === undefined ? this.data.outcome : ["", "…"];
    this.mark.dataset.outcome = outcome;
    put(this.mark, "textContent", text);
    super.refresh();
  }
}

export class Slider extends Control {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "slider");
    this.input = this.addInput("input", { type: "range" });
    this.output = this.body.appendChild(element("span", { "aria-hidden": true }));
    typedIn(this.input, this, (text) => this.editFor(text), 0);
  }

  refresh() {
    [this.input.min, this.input.max] = this.data.range;
    put(this.input, "value", this.value);
    put(this.output, "textContent", this.input.value);
  }
}

/** A slider over a list of texts, previewed as it moves. It stands beside a box, which shows the value. */
export class Scale extends Control {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "slider cb-scale");
    this.input = this.addInput("input", { type: "range", min: 0 });
    this.input.oninput = () => this.edit(this.editFor(this.data.stops[this.input.value]), liveRun(this.id));
    this.input.onpointerup = endRun;
  }

  refresh() {
    const { stops, name, at } = this.data;
    const stop = stops.indexOf(this.pending(name));
    this.root.classList.toggle("cb-limited", Boolean(this.data.limit));
    this.root.style.setProperty("--cb-limit", this.data.limit);
    this.input.max = stops.length - 1;
    put(this.input, "value", String(stop < 0 ? at : stop));
    this.input.ariaValueText = this.value;
  }
}

export class Switch extends Control {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "switch");
    this.input = this.addInput("input", { type: "checkbox", role: "switch" });
    this.input.onchange = () => this.edit(this.editFor(this.input.checked ? "1" : "0"));
  }

  refresh() {
    this.input.checked = this.value === "1";
  }
}
