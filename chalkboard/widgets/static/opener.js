// Opens a saved file.
import { fileButton } from "./dom.js";

export default class Opener {
  constructor(host) {
    this.root = host.appendChild(document.createElement("div"));
  }

  update() {
    const { words, maxBytes } = this.data;
    this.root.replaceChildren(fileButton(words.open, ".json", maxBytes, (file) => this.trigger("file", file)));
  }
}
