// What the controls for single values share: a label, a hint, and an error beside them.
import { element, put } from "./dom.js";
import { View } from "./view.js";

let count = 0;

export class Control extends View {
  /** @param {HTMLElement} host @param {string} kind */
  constructor(host, kind) {
    super();
    this.id = `cb-control-${++count}`;
    this.label = element("label", { htmlFor: this.id, id: `${this.id}-label` });
    this.help = element("span", { className: "cb-help", tabIndex: 0, role: "note", hidden: true }, "?");
    this.head = element("div", { className: "cb-label" }, this.label, this.help);
    this.body = element("div", { className: "cb-body" });
    this.messages = element("div", { className: "cb-bubble", id: `${this.id}-error` });
    this.root = host.appendChild(
      element("div", { className: `cb-control cb-${kind}` }, this.head, this.body, this.messages),
    );
  }

  /** The element that the label names. @param {string} tag @param {Record<string, any>} properties */
  addInput(tag, properties) {
    return this.body.appendChild(
      element(tag, { id: this.id, "aria-describedby": this.messages.id, ...properties }),
    );
  }

  /** @returns {string} */
  get value() {
    return this.pending(this.data.name) ?? this.data.value;
  }

  /** @param {string} text @returns {import("./inputs.js").Edit} */
  editFor(text) {
    const { edit, name } = this.data;
    return name ? { ...edit, texts: { [name]: text } } : { ...edit, value: text };
  }

  update() {
    const { label, labelled, help, error, meaning } = this.data;
    put(this.label, "textContent", label);
    Object.assign(this.label, { className: meaning ? "cb-term" : "", title: meaning ?? "" });
    this.head.classList.toggle("cb-unseen", labelled === false);
    Object.assign(this.help, { hidden: !help, ariaLabel: help });
    this.showError(error);
    this.refresh();
  }

  /** @param {string | null} error */
  showError(error) {
    this.body.querySelector(`#${this.id}`)?.setAttribute("aria-invalid", String(Boolean(error)));
    if (this.messages.textContent === (error ?? "")) return;
    this.messages.replaceChildren(
      ...(error ? [element("div", { className: "cb-error", role: "alert" }, error)] : []),
    );
    this.messages.style.left = "0";
    const beyond = error ? this.messages.getBoundingClientRect().right + 8 - innerWidth : 0;
    if (beyond > 0) this.messages.style.left = `${-beyond}px`;
  }
}
