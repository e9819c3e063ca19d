// Gives each of Python's `mount` calls its view, and keeps the view for as long as it is on the page.
import { AnswerBox, Box, Scale, Slider, Switch } from "./boxes.js";
import { Examples, Menu, Opener, Segments, Several, Stepper, Undo } from "./choices.js";
import { element } from "./dom.js";
import Editor from "./editor.js";
import { start } from "./inputs.js";
import { Asking, Line, Reply } from "./line.js";
import "./links.js";
import Pixels from "./pixels.js";
import Player from "./player.js";
import Plot from "./plot.js";
import { Preview } from "./preview.js";
import { bulkOf, mounted } from "./view.js";

const VIEWS = {
  answer_box: AnswerBox,
  asking: Asking,
  box: Box,
  editor: Editor,
  examples: Examples,
  line: Line,
  menu: Menu,
  opener: Opener,
  pixels: Pixels,
  player: Player,
  plot: Plot,
  preview: Preview,
  reply: Reply,
  scale: Scale,
  segments: Segments,
  several: Several,
  slider: Slider,
  stepper: Stepper,
  switch: Switch,
  undo: Undo,
};

/** @type {WeakMap<Element, import("./view.js").View>} */
const views = new WeakMap();

/** @param {string} name */
const styleSheet = (name) =>
  new Promise((done) => {
    const href = new URL(name, import.meta.url).href;
    const load = () =>
      document.head.append(
        element("link", { rel: "stylesheet", href, onload: done, onerror: () => setTimeout(load, 1000) }),
      );
    load();
  });
const styled = Promise.all(["components.css", "handles.css"].map(styleSheet));

/** @param {{data: string, parentElement: HTMLElement, setStateValue: (name: string, value: unknown) => void}} streamlit */
export async function show({ data: text, parentElement: host, setStateValue }) {
  const data = JSON.parse(text);
  if (data.digest) data.bulk = bulkOf(data.digest, data.bulk);
  await styled;
  if (!host.isConnected) return;
  start(data.page);
  if (!views.has(host)) views.set(host, new VIEWS[data.view](host));
  const view = Object.assign(views.get(host), { data, setStateValue });
  mounted.add(view);
  view.update();
  // Streamlit also cleans up after an update that another overtook, while the view is still on show.
  return () => setTimeout(() => host.isConnected || (mounted.delete(view) && view.dispose()));
}
