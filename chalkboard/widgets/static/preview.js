// The quick line, which previews a drag: one message at a time, and the latest wins. widgets/live.py answers.
import * as inputs from "./inputs.js";
import { mounted, View } from "./view.js";

// A preview that is older than this no longer counts as following the hand.
const FOLLOWING_MILLISECONDS = 250;

/** @type {Set<Preview>} */
const ends = new Set();
/** The message that awaits its reply. @type {{number: number, edit: number} | null} */
let sent = null;
/** The last edit that was answered, and the last that was shown. */
let [answered, shown] = [0, { edit: 0, at: -Infinity }];
/** Whether the page may show a preview in place of what its last run drew. */
export let onShow = false;
let whenAnswered = () => {};

export const onAnswer = (/** @type {() => void} */ listener) => (whenAnswered = listener);

const lastEdit = () => inputs.current.edits.at(-1)?.id;

/** Whether the answer and the picture are those of the hand's place, or only a moment behind it. */
export const follows = () =>
  shown.edit === lastEdit() || (inputs.isLive() && performance.now() - shown.at < FOLLOWING_MILLISECONDS);

/** @param {() => any} makeMessage */
export function ask(makeMessage) {
  const end = [...ends].findLast((each) => each.data.page === inputs.current.page);
  if (sent || !end || !inputs.isLive() || [undefined, answered].includes(lastEdit())) return;
  const message = makeMessage();
  [sent, onShow] = [{ number: message.number, edit: lastEdit() }, true];
  end.setStateValue("message", message);
}

/** A run of the whole page takes over from any preview. */
export function giveWay() {
  [sent, onShow] = [null, false];
}

export class Preview extends View {
  update() {
    ends.add(this);
    const { number, views, page } = this.data;
    if (!sent || number !== sent.number) return;
    if (views && page === inputs.current.page) {
      shown = { edit: sent.edit, at: performance.now() };
      const show = (/** @type {View} */ view) =>
        views[view.data.id] && view.data.seen < number && view.preview(views[view.data.id], number);
      // After the next message has left, so that Python works while the browser draws.
      setTimeout(() => setTimeout(() => mounted.forEach(show)));
    }
    [answered, sent] = [sent.edit, null];
    whenAnswered();
  }

  dispose() {
    ends.delete(this);
  }
}
