// The line to Python: one message at a time, sent again until it is answered. edits/exchange.py is the other end.
import { askForPage } from "./address.js";
import { Box } from "./boxes.js";
import { element, put } from "./dom.js";
import * as inputs from "./inputs.js";
import * as preview from "./preview.js";
import { listBulks, View } from "./view.js";

// While Streamlit is idle, a message gets this long to arrive, and longer if it is large.
const PATIENCE = 3000;
const SLOWEST_BYTES_A_MILLISECOND = 20;

/** While pages change, several are mounted, and they come and go in any order. @type {Set<Line>} */
const lines = new Set();
const lineOfPage = () => [...lines].findLast((each) => each.data.page === inputs.current.page);
/** The message that awaits its reply. @type {{number: number, entry: number, edits: inputs.Edit[], whole: boolean, patience: number, quiet: boolean} | null} */
let sent = null;
/** The reply that the page on screen was drawn with. @type {any} */
let drawn = {};
/** The long texts that the server holds. @type {string[]} */
let known = [];
/** Whether a message is due even if the page is up to date. */
let due = false;
let [idleSince, timer, wasConnected, pageAsked] = [0, 0, true, ""];
/** @type {Record<string, string>} */
let words = {};

const banner = element("div", { className: "cb-banner", role: "status", hidden: true });
const app = /** @type {HTMLElement} */ (document.querySelector("[data-test-connection-state]"));
const connected = () => app.dataset.testConnectionState === "CONNECTED";

/** Whether the page was drawn from the texts that the current entry starts with. */
function sameTexts() {
  const { page, texts, good } = inputs.current;
  return inputs.same(
    [drawn.page, drawn.language, drawn.texts, drawn.good],
    [page, inputs.language, texts, good],
  );
}

export const upToDate = () =>
  sameTexts() && !inputs.current.edits.length && !(sent && !sent.quiet) && !preview.onShow;

/** Half a surrogate pair is not text that Python could send back. @param {object} message */
const wellFormed = (message) => JSON.stringify(message, (_, value) => value?.toWellFormed?.() ?? value);

function pump() {
  const { page, id } = inputs.current;
  // A message that was on its way to the page before will never be answered.
  if (page !== pageAsked) [sent, pageAsked, idleSince] = [null, page, Date.now()];
  const ready = connected() && !sent && lineOfPage() && (due || drawn.page === page);
  clearTimeout(timer);
  if (ready && Date.now() < inputs.quietUntil) {
    timer = setTimeout(pump, inputs.quietUntil - Date.now());
    preview.ask(() => JSON.parse(wellFormed({ ...inputs.message(known, true), held: [] })));
  } else if (ready && (due || !upToDate())) {
    const [quiet, message] = [upToDate(), { ...inputs.message(known, false), held: listBulks() }];
    const text = wellFormed(message);
    preview.giveWay();
    const patience = PATIENCE + text.length / SLOWEST_BYTES_A_MILLISECOND;
    sent = { number: message.number, entry: id, edits: message.edits, whole: !known.length, patience, quiet };
    [due, idleSince] = [false, Date.now()];
    lineOfPage().setStateValue("message", JSON.parse(text));
  }
  mark();
}

/** page.css dims what is out of date, by the state that is set here. */
function mark() {
  const { page, edits } = inputs.current;
  const stepping = sameTexts() && !preview.onShow && edits.every((edit) => inputs.isView(page, edit));
  const behind = !connected() ? "unsent" : stepping ? "stepping" : preview.follows() ? "live" : "waiting";
  const state = upToDate()
    ? drawn.faulty
      ? "faulty"
      : "fresh"
    : drawn.faulty && stepping
      ? "faulty"
      : behind;
  const root = document.documentElement;
  if (root.dataset.answer !== state) root.dataset.answer = state;
  root.toggleAttribute("data-settled", upToDate());
  const answer = /** @type {HTMLElement} */ (document.querySelector(".st-key-answer"));
  if (answer) put(answer, "ariaBusy", String(state !== "fresh"));
  if (answer) put(answer.dataset, "note", words[state] ?? "");
  if (banner.textContent !== (words.offline ?? "")) banner.textContent = words.offline;
  put(banner, "hidden", connected() || !words.offline);
}

function resend() {
  [sent, due] = [null, true];
  if (lineOfPage()) return pump();
  idleSince = Date.now();
  askForPage();
}

function watch() {
  if (!inputs.current) return;
  // Streamlit can give up on a connection, or go blank on a message that a break has left without its place.
  // The tab keeps every edit, so either only costs a reload.
  if (app.dataset.testConnectionState === "DISCONNECTED_FOREVER" || !app.isConnected) {
    clearInterval(watching);
    return location.reload();
  }
  // Streamlit's own notice of a lost connection would stop the typing.
  if (!connected())
    document
      .querySelector("[data-testid=stDialog] button[aria-label=Close]")
      ?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  if (!connected() || app.dataset.testScriptState === "running") idleSince = Date.now();
  const overdue =
    (sent || !lineOfPage() || drawn.page !== inputs.current.page) &&
    Date.now() - idleSince > (sent?.patience ?? PATIENCE);
  const back = connected() && !wasConnected;
  wasConnected = connected();
  if (back || overdue) resend();
  mark();
}

inputs.onChange(pump);
preview.onAnswer(pump);
new MutationObserver(watch).observe(app, {
  attributeFilter: ["data-test-connection-state", "data-test-script-state"],
});
const watching = setInterval(watch, 250);
app.append(banner);

/** Its state in Streamlit is the last message, which every run of the page reads. */
export class Line extends View {
  update() {
    if (!lines.has(this) && this.data.page === inputs.current.page) sent = null;
    lines.add(this);
    inputs.viewNames[this.data.page] = this.data.views;
    pump();
  }

  dispose() {
    lines.delete(this);
  }
}

/** The server lacks a long text, as after a restart. */
export class Asking extends View {
  update() {
    if (this.data.page !== inputs.current.page || sent?.whole) return;
    known = [];
    inputs.adoptLanguage(this.data.language);
    resend();
  }
}

export class Reply extends View {
  /** @type {Map<string, Box>} */
  boxes = new Map();

  /** @param {HTMLElement} host */
  constructor(host) {
    super();
    this.root = host.appendChild(element("div", { className: "cb-strays" }));
    this.root.addEventListener("focusout", () => setTimeout(() => this.drawStrays()));
  }

  update() {
    const { reply, page } = this.data;
    const [answered, entry] = [sent, inputs.current];
    [drawn, known, words] = [{ ...reply, page }, inputs.digestsIn(reply), this.data.words];
    inputs.adoptLanguage(reply.language);
    document.documentElement.lang = reply.language;
    this.drawStrays();
    if (answered?.number === reply.number) {
      sent = null;
      // Each piece of long work would bring these texts again, until a message says that the tab has them.
      due ||= this.data.unfinished && Object.keys(reply.long).length > 0;
      inputs.acknowledge(answered.entry, answered.edits, reply);
    } else if (!reply.number && !entry.texts && entry.page === page) inputs.acknowledge(entry.id, [], reply);
    else pump();
  }

  refresh() {
    for (const { name } of this.data.strays) this.boxes.get(name)?.refresh();
  }

  /** A box for each unreadable input whose control is not on show. One that is being typed in stays. */
  drawStrays() {
    const { strays, page, seen } = this.data;
    for (const stray of strays) {
      if (!this.boxes.has(stray.name)) this.boxes.set(stray.name, new Box(this.root));
      Object.assign(this.boxes.get(stray.name), { data: { ...stray, page, seen, range: null } }).update();
    }
    for (const [name, box] of this.boxes) {
      if (strays.some((stray) => stray.name === name)) continue;
      box.showError(null);
      if (!box.root.contains(document.activeElement) && this.boxes.delete(name)) box.root.remove();
    }
  }
}
