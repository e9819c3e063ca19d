// One task at a time, and the map of them all. widgets/guide.py says which goals the page's record meets.
import { button, element, fill, keepingFocus } from "./dom.js";
import { same } from "./inputs.js";
import { progress, record } from "./progress.js";
import { View } from "./view.js";

export class Guide extends View {
  /**
   * A goal counts once it has been seen `unmet`, and a task has `begun` once its start was on show.
   * @type {{index: number, begun?: boolean, unmet?: boolean, revealed?: boolean, outcome?: string}}
   */
  attempt;

  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.root = host.appendChild(element("section", { className: "cb-guide", tabIndex: -1 }));
    this.said = host.appendChild(element("div", { className: "cb-unseen", "aria-live": "polite" }));
  }

  get task() {
    return this.data.tasks[this.attempt.index];
  }

  update() {
    const { tasks } = this.data;
    const open = tasks.findIndex(({ id }) => !progress().done.includes(id));
    this.attempt ??= open < 0 ? { index: tasks.length - 1, outcome: "past" } : { index: open };
    const { attempt, task } = this;
    attempt.begun ||= task.ready;
    attempt.unmet ||= task.met === false;
    if (task.met && attempt.unmet && !attempt.outcome && !progress().hidden) this.finish("met");
    // A prediction's reason speaks of the numbers that it loaded.
    if (attempt.revealed && !task.revealed) attempt.outcome = "past";
    attempt.revealed = Boolean(attempt.outcome && task.revealed);
    this.draw();
  }

  /** @param {string} outcome */
  finish(outcome) {
    this.attempt.outcome = outcome;
    record({ done: [...new Set([...progress().done, this.task.id])] });
    this.said.textContent = `${this.data.words[outcome]} ${this.task.why}`;
  }

  /** Undo brings back the reader's own inputs. @param {number} index */
  begin(index) {
    this.attempt = { index, begun: true };
    this.edit({ do: "load", link: this.task.start });
    this.said.textContent = this.task.ask;
  }

  /** @param {number} option */
  predict(option) {
    this.edit({ do: "load", link: this.task.reveal });
    this.finish(option === this.task.right ? "right" : "wrong");
  }

  /** A second click of a double click would land on whatever took the button's place. */
  action(text, act, name = text, look = "cb-button") {
    const press = (/** @type {MouseEvent} */ event) => {
      if (event.detail > 1) return;
      act();
      this.draw();
    };
    return button(text, press, name, look);
  }

  draw() {
    const { words } = this.data;
    const state = [words, this.attempt, this.task.ready, this.edits.at(-1)?.do === "load", progress()];
    if (same(state, this.drawn)) return;
    this.drawn = structuredClone(state);
    const { hidden } = progress();
    const parts = hidden
      ? [this.action(words.show, () => record({ hidden: false }))]
      : [this.heading(), this.question(), this.reason()];
    Object.assign(this.root, { ariaLabel: words.name }).dataset.state = hidden
      ? "hidden"
      : (this.attempt.outcome ?? "open");
    keepingFocus(
      this.root,
      () => this.root.replaceChildren(...parts),
      () => this.root.querySelector(".cb-onward:not([inert] *)") ?? this.root,
    );
  }

  heading() {
    const { words, tasks } = this.data;
    const stops = tasks.map(({ id }, index) => {
      const [text, name] = [String(index + 1), fill(words.task, { number: index + 1 })];
      const done = progress().done.includes(id);
      const node = this.action(done ? "✓" : text, () => this.begin(index), name, "cb-small cb-stop");
      return Object.assign(node, { ariaCurrent: index === this.attempt.index ? "step" : null });
    });
    const close = this.action("×", () => record({ hidden: true }), words.hide, "cb-small");
    return element("div", { className: "cb-stops" }, ...stops, close);
  }

  // The question and the reason share one place, so that the picture never moves under the hand.
  question() {
    const [{ words }, { index, begun, outcome }, { ask, options, ready }] = [
      this.data,
      this.attempt,
      this.task,
    ];
    const choices = (options ?? []).map((text, k) => this.action(text, () => this.predict(k)));
    const setUp = this.action(begun ? words.again : words.set_up, () => this.begin(index));
    setUp.inert = ready;
    const buttons = options && (ready || this.edits.at(-1)?.do === "load") ? choices : [setUp];
    const lead = element("b", {}, options ? words.predict : words.try);
    return element("p", { inert: Boolean(outcome) }, lead, ` ${ask} `, ...buttons);
  }

  reason() {
    const [{ words, tasks, onward }, { index, outcome }] = [this.data, this.attempt];
    const next =
      index + 1 < tasks.length
        ? this.action(`${words.next} →`, () => this.begin(index + 1), words.next, "cb-button cb-onward")
        : element(
            "button",
            { type: "button", className: "cb-button cb-onward", "data-page": onward[0] },
            `${onward[1]} →`,
          );
    const [lead, text] =
      outcome === "past" ? [words.met, words.past] : [words[outcome ?? "wrong"], this.task.why];
    return element("p", { inert: !outcome }, element("b", {}, lead), ` ${text} `, next);
  }
}

export class CourseMap extends View {
  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.root = host.appendChild(element("div", { className: "cb-map" }));
  }

  update() {
    const { parts, language, words } = this.data;
    if (language === this.language) return;
    this.language = language;
    const card = ({ page, name, question, tasks }) => {
      const done = tasks.filter((id) => progress().done.includes(id)).length;
      const src = new URL(`cards/${page}.webp`, import.meta.url).href;
      return element(
        "a",
        { className: "cb-card", href: `./${page}?lang=${language}`, "data-page": page },
        element("img", { src, alt: "", width: 360, height: 240, loading: "lazy" }),
        element("b", {}, name),
        element("span", {}, question),
        done > 0 && element("small", {}, fill(words.done, { done, count: tasks.length })),
      );
    };
    this.root.replaceChildren(
      ...parts.map(({ name, lead, cards }) =>
        element(
          "section",
          { style: `--cb-cards: ${cards.length}` },
          element("h2", {}, name, element("span", {}, lead)),
          element("div", {}, ...cards.map(card)),
        ),
      ),
    );
  }
}
