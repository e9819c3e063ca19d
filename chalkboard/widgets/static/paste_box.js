// The editor's box for a whole matrix, and its file buttons. Text stays in it only until it has been read.
import { button, element, fileButton, put } from "./dom.js";
import { mounted } from "./view.js";

const TYPING_PAUSE = 700;
const FILES = ".csv,.data,.arff,.tsv,.txt,.dat,.xlsx";

export default class PasteBox {
  /** @type {HTMLTextAreaElement[]} */
  areas = [];
  /** The box whose text is being typed. A pause is read too, so that text stays while the box has the focus. */
  typedIn = null;

  /** @param {import("./editor.js").default} editor */
  constructor(editor) {
    this.editor = editor;
    this.root = element("div", { className: "cb-paste", hidden: true });
  }

  /** @returns {HTMLButtonElement} the button that opens the box */
  rebuild() {
    const { words, parts, maxBytes } = this.editor.data;
    this.opener = button(words.paste, () => {
      const open = this.root.hidden;
      // A page has one button for all its boxes. A list that is shown in blocks is pasted under the first.
      for (const view of mounted) view["box"]?.show(open && !view.data.parts[0].block?.first);
      this.areas[0].focus();
    });
    this.show(!this.root.hidden);
    if (this.words === words.paste) return this.opener;
    this.words = words.paste;
    this.areas = parts.map(({ name, title }) => {
      const area = element("textarea", {
        rows: 3,
        spellcheck: false,
        placeholder: words.hint,
        ariaLabel: `${words.paste_box}: ${title}`,
      });
      area.oninput = (/** @type {InputEvent} */ event) => {
        const pasted = event.inputType === "insertFromPaste" && this.typedIn !== area;
        if (!pasted) this.typedIn = area;
        this.editor.edit(
          { do: "paste", name, text: area.value },
          pasted ? undefined : { key: `paste ${name}`, pause: TYPING_PAUSE },
        );
      };
      area.onblur = () => {
        this.typedIn = null;
        this.refresh();
      };
      return area;
    });
    const columns = parts.map(({ name, title }, index) => {
      const upload = fileButton(words.upload, FILES, maxBytes, (file) =>
        this.editor.edit({ do: "paste", name, file }),
      );
      return element("div", {}, element("div", { className: "cb-title" }, title), this.areas[index], upload);
    });
    this.root.replaceChildren(...columns);
    return this.opener;
  }

  /** @param {boolean} open */
  show(open) {
    this.root.hidden = !open;
    this.opener.ariaExpanded = String(open);
  }

  refresh() {
    const { data, edits } = this.editor;
    data.parts.forEach(({ name, text }, index) => {
      const area = this.areas[index];
      const pending = edits.findLast((edit) => edit.do === "paste" && edit.name === name && !edit.at);
      if (area !== this.typedIn) put(area, "value", (pending ? pending.text : text) ?? "");
      if (text && text !== area.dataset.waiting) this.show(true);
      area.dataset.waiting = text ?? "";
    });
  }
}
