// Plays and scrubs the frames that Python sent. Without controls, it follows the player that has them.
import Diagram from "./diagram.js";
import { button, element } from "./dom.js";
import { upToDate } from "./line.js";
import { unpacked } from "./packing.js";
import { afterPaint, loadPlotly, onResize, themeOf } from "./plotting.js";
import Stage, { layoutOf } from "./stage.js";
import { View } from "./view.js";
import { Wiring } from "./wiring.js";

const followers = new Set();
let markOnShow = 0;

export default class Player extends View {
  constructor(host) {
    super();
    this.screen = element("div");
    this.root = host.appendChild(element("div", { className: "cb-player" }, this.screen));
    this.observer = onResize(this.root, () => this.update());
    this.stages = [];
  }

  async update() {
    const data = this.data;
    if (data.previewed) return;
    if (data.controls && !this.slider) this.addControls();
    if (!data.controls) followers.add(this);
    const kinds = data.bulk.stages.map((stage) => (stage.figure ? Stage : stage.edges ? Wiring : Diagram));
    if (kinds.length !== this.stages.length || kinds.some((Kind, i) => !(this.stages[i] instanceof Kind))) {
      this.film = this.drawing = null;
      for (const stage of this.stages) stage.dispose();
      this.stages = kinds.map((Kind) => new Kind(this));
      this.screen.replaceChildren(...this.stages.map((stage) => stage.node));
    }
    data.bulk.stages.forEach((stage, i) => {
      const { height } = stage.figure ? layoutOf(stage, this.root.clientWidth) : stage;
      this.stages[i].node.style.height = `${height}px`;
    });
    if (this.unpacking?.of !== data.bulk)
      this.unpacking = { of: data.bulk, stages: unpacked(data.bulk.stages) };
    const [Plotly, stages] = await Promise.all([
      loadPlotly(data.plotly),
      this.unpacking.stages,
      afterPaint(),
    ]);
    if (data !== this.data || !this.root.isConnected) return;
    const theme = themeOf(this.root);
    this.Plotly = Plotly;
    this.stages[0].node.classList.toggle("cb-live", data.live);
    const drawing = JSON.stringify([data.words, theme, this.root.clientWidth]);
    if (drawing !== this.drawing || data.bulk !== this.film) {
      this.drawing = drawing;
      this.film = data.bulk;
      this.stages.forEach((stage, i) => stage.load(stages[i], Plotly, theme));
    }
    if (data.controls) this.takeUp(data.controls);
    else this.showMark(markOnShow);
  }

  /** A preview may have only the first stages, and shows their last frame. */
  async preview(change, seen) {
    const data = (this.data = { ...this.data, seen, previewed: true });
    const stages = await unpacked(change.stages);
    if (data !== this.data || !this.film) return;
    this.stop();
    [this.run, this.drawing] = [null, null];
    stages.slice(0, this.stages.length).forEach((stage, i) => {
      this.stages[i].load(stage, this.Plotly, this.stages[i].theme);
      this.stages[i].show(change.last);
    });
    this.slider.value = this.slider.max;
    this.caption.textContent = change.caption;
  }

  refresh() {
    for (const stage of this.stages) stage.handles?.refresh();
  }

  takeUp({ run, label, name, mark, autoplay, byHand }) {
    const { words } = this.data;
    for (const [role, node] of Object.entries(this.buttons)) {
      node.ariaLabel = words[role];
      if (role === "play" || role === "pause") node.textContent = words[role];
    }
    this.slider.ariaLabel = this.name.textContent = label;
    this.slider.max = this.film.marks.length - 1;
    const fresh = run !== this.run;
    // An answer to an earlier pause must not pull the slider back.
    const overtaken = this.pending(name) !== undefined;
    const moved = mark !== this.mark && !overtaken;
    this.run = run;
    this.mark = overtaken ? this.mark : mark;
    if (fresh && autoplay && byHand) {
      // What a drag changes is seen by its outcome, and not played again from the start.
      this.stop();
      this.show(this.last);
    } else if (
      autoplay &&
      !overtaken &&
      (fresh || (moved && mark > markOnShow)) &&
      !matchMedia("(prefers-reduced-motion)").matches
    ) {
      this.showMark(fresh ? 0 : markOnShow);
      this.play(false);
    } else if (fresh || moved) {
      this.stop();
      this.showMark(mark);
    } else this.showMark(markOnShow);
  }

  addControls() {
    const pauseAt = (index) => {
      if (!this.film) return;
      this.stop();
      this.show(Math.max(0, Math.min(index, this.last)));
      this.report(markOnShow);
    };
    const play = () => {
      if (!this.film) return;
      if (this.index === this.last) this.show(0);
      this.play();
    };
    this.buttons = {
      play: button(this.data.words.play, play),
      pause: button(this.data.words.pause, () => pauseAt(this.index)),
      back: button("‹", () => pauseAt(this.index - 1)),
      forward: button("›", () => pauseAt(this.index + 1)),
    };
    this.slider = element("input", { type: "range", min: 0, value: 0 });
    this.slider.oninput = () => {
      this.stop();
      if (this.film) this.show(this.slider.valueAsNumber);
    };
    this.slider.onchange = () => pauseAt(this.slider.valueAsNumber);
    this.name = element("span");
    this.caption = element("p", { className: "cb-caption" });
    const slider = element("label", {}, this.name, this.slider);
    this.root.prepend(
      element("div", { className: "cb-row cb-transport" }, ...Object.values(this.buttons), slider),
      this.caption,
    );
  }

  get last() {
    return this.film.marks.length - 1;
  }

  /** Playing unasked writes nothing to the link. */
  play(asked = true) {
    this.stop();
    this.root.classList.add("cb-playing");
    let before = performance.now();
    const tick = (now) => {
      if (!this.film) return this.stop();
      if (now - before >= this.film.pace && this.index < this.last) {
        // A slow machine skips frames to keep time.
        const frames = Math.min(Math.max(Math.floor((now - before) / (this.film.pace + 8)), 1), 4);
        before = now;
        this.show(Math.min(this.index + frames, this.last));
      }
      if (this.index < this.last) return (this.request = requestAnimationFrame(tick));
      this.stop();
      // By now the film may belong to inputs that have been replaced.
      if ((asked || !this.data.controls.autoplay) && upToDate()) this.report(null);
    };
    this.request = requestAnimationFrame(tick);
  }

  stop() {
    cancelAnimationFrame(this.request);
    this.root.classList.remove("cb-playing");
  }

  report(mark) {
    const { name, first, atEnd } = this.data.controls;
    this.mark = mark ?? markOnShow;
    this.edit({ do: "assign", texts: { [name]: mark === null ? atEnd : String(mark + first) } });
  }

  showMark(mark) {
    if (this.film)
      this.show(
        Math.max(
          this.film.marks.findLastIndex((each) => each <= mark),
          0,
        ),
      );
  }

  show(index) {
    // The stages are a preview's until Python has drawn the page again.
    if (this.data.previewed) return;
    this.index = index;
    for (const stage of this.stages) stage.show(index);
    if (!this.slider) return;
    markOnShow = this.root.dataset.epoch = this.film.marks[index];
    this.slider.value = index;
    this.slider.ariaValueText = String(markOnShow);
    this.caption.textContent = this.film.captions[index];
    for (const follower of followers) follower.showMark(markOnShow);
  }

  dispose() {
    this.stop();
    followers.delete(this);
    this.observer.disconnect();
    for (const stage of this.stages) stage.dispose();
  }
}
