// Gives each of Python's `mount` calls its view, and keeps the view for as long as it is on the page.
import { AnswerBox, Box, Scale, Slider, Switch } from "./boxes.js";
import { Examples, Menu, Opener, Segments, Several, Stepper, Undo } from "./choices.js";
import { element } from "./dom.js";
import Editor from "./editor.js";
import { CourseMap, Guide } from "./guide.js";
import { start } from "./inputs.js";
import Lecture from "./lecture.js";
import { Asking, Line, Reply } from "./line.js";
import "./links.js";
import Pixels from "./pixels.js";
import Player from "./player.js";
import Plot from "./plot.js";
import { Preview } from "./preview.js";
import Slate from "./slate.js";
import "./terms.js";
import { bulkOf, mounted } from "./view.js";
import { Network } from "./wiring.js";

const VIEWS = {
  answer_box: AnswerBox,
  asking: Asking,
  box: Box,
  editor: Editor,
  examples: Examples,
  guide: Guide,
  lecture: Lecture,
  line: Line,
  map: CourseMap,
  menu: Menu,
  network: Network,
  opener: Opener,
  pixels: Pixels,
  player: Player,
  plot: Plot,
  preview: Preview,
  reply: Reply,
  scale: Scale,
  segments: Segments,
  several: Several,
  slate: Slate,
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
const styled = Promise.all(["components.css", "handles.css", "course.css"].map(styleSheet));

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
