// Controls that are chosen from or pressed. Each sends a value, never the label that stands for it.
import { Control } from "./control.js";
import { button, element, fileButton, fill, put } from "./dom.js";
import * as inputs from "./inputs.js";
import { View } from "./view.js";

export class Menu extends Control {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "menu");
    this.input = this.addInput("select", { onchange: () => this.edit(this.editFor(this.input.value)) });
  }

  get value() {
    const { name, edit, value } = this.data;
    return name || !value
      ? super.value
      : (this.edits.findLast((each) => each.do === edit.do)?.value ?? value);
  }

  refresh() {
    const { options, placeholder, value } = this.data;
    const listed = value ? options : [["", placeholder ?? ""], ...options];
    if (!inputs.same(listed, this.listed)) {
      this.listed = listed;
      this.input.replaceChildren(
        ...listed.map(([value, text]) => element("option", { value, hidden: !value }, text)),
      );
    }
    put(this.input, "value", this.value);
  }
}

export class Segments extends Control {
  /** @param {HTMLElement} host */
  constructor(host, kind = "segments", type = "radio") {
    super(host, kind);
    this.type = type;
    this.label.removeAttribute("for");
    this.body.role = type === "radio" ? "radiogroup" : "group";
    this.body.setAttribute("aria-labelledby", this.label.id);
    this.more = this.root.appendChild(button("", () => this.unfold(), "", "cb-button cb-more"));
    this.more.hidden = true;
  }

  unfold() {
    this.unfolded = true;
    this.refresh();
    this.body.children[this.data.plain].lastChild.focus();
  }

  /** @param {string} value */
  choose(value) {
    if (value !== this.value) this.edit(this.editFor(value));
  }

  /** @param {string} value */
  isChosen(value) {
    return value === this.value;
  }

  // Buttons are kept and relabelled, so that one which is being pressed or has the focus stays.
  refresh() {
    const { options, plain, words } = this.data;
    while (this.body.children.length > options.length) this.body.lastChild.remove();
    options.forEach(([value, text], k) => {
      if (!this.body.children[k]) {
        const input = element("input", {
          type: this.type,
          name: this.id,
          onclick: () => this.choose(input.value),
        });
        this.body.append(element("label", {}, element("span"), input));
      }
      const [span, input] = this.body.children[k].children;
      put(span, "textContent", text);
      put(input, "value", value);
      input.checked = this.isChosen(value);
      this.unfolded ||= input.checked && k >= plain;
    });
    const shown = (!this.unfolded && plain) || options.length;
    [...this.body.children].forEach((label, k) => put(label, "hidden", k >= shown));
    put(this.more, "hidden", shown >= options.length);
    put(this.more, "textContent", (this.more.ariaLabel = words.more ?? ""));
  }
}

export class Several extends Segments {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "pills", "checkbox");
  }

  /** @param {string} value */
  choose(value) {
    const chosen = this.data.options
      .map(([each]) => each)
      .filter((each) => this.isChosen(each) !== (each === value));
    this.edit(this.editFor(chosen.join(",")));
  }

  /** @param {string} value */
  isChosen(value) {
    return this.value.split(",").includes(value);
  }
}

export class Examples extends Segments {
  /** @param {HTMLElement} host */
  constructor(host) {
    super(host, "pills");
  }

  get value() {
    return this.edits.findLast((edit) => edit.do === "example")?.name ?? this.data.value;
  }

  /** @param {string} name */
  choose(name) {
    this.edit({ do: "example", name });
  }
}

export class Stepper extends View {
  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.previous = button("", () => this.move(-1), "", "cb-action");
    this.next = button("", () => this.move(1), "", "cb-action cb-primary");
    this.place = element("span", { "aria-live": "polite" });
    host.append(element("div", { className: "cb-stepper" }, this.previous, this.next, this.place));
  }

  /** @param {number} by */
  move(by) {
    const step = Math.max(1, Math.min(this.step + by, this.data.count));
    if (step !== this.step) this.edit({ do: "assign", texts: { [this.data.name]: String(step) } });
  }

  get step() {
    return Math.min(Number(this.pending(this.data.name) ?? this.data.value), this.data.count);
  }

  refresh() {
    const { words, count, still } = this.data;
    const focused = document.activeElement;
    for (const [node, text, end] of [
      [this.previous, words.previous, 1],
      [this.next, words.next, count],
    ]) {
      put(node, "textContent", (node.ariaLabel = text));
      node.disabled = still || this.step === end;
    }
    if (focused === this.next && this.next.disabled) this.previous.focus();
    if (focused === this.previous && this.previous.disabled) this.next.focus();
    put(this.place, "textContent", fill(words.step_of, { step: this.step }));
  }
}

export class Undo extends View {
  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.undo = button("", () => inputs.travel("before"), "", "cb-action");
    this.redo = button("↷", () => inputs.travel("after"), "", "cb-action");
    host.append(element("div", { className: "cb-undo" }, this.undo, this.redo));
  }

  refresh() {
    const { words } = this.data;
    put(this.undo, "textContent", `↶ ${words.undo}`);
    Object.assign(this.undo, {
      ariaLabel: words.undo,
      title: "Ctrl+Z",
      disabled: !inputs.entryWith(inputs.current.before),
    });
    Object.assign(this.redo, {
      ariaLabel: words.redo,
      title: words.redo,
      disabled: !inputs.entryWith(inputs.current.after),
    });
  }
}

/** Opens a saved file. */
export class Opener extends View {
  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.root = host.appendChild(element("div"));
  }

  update() {
    const { words, maxBytes } = this.data;
    if (this.root.textContent === words.open) return;
    this.root.replaceChildren(
      fileButton(words.open, ".json", maxBytes, (file) => this.edit({ do: "open_saved", file })),
    );
  }
}
