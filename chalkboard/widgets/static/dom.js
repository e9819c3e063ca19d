// Small helpers that the components share. Text always goes in as text, never as markup.

/** @param {string} tag @param {Record<string, any>} [properties] @param {...any} children @returns {any} */
export function element(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export const button = (text, onclick, name = text, className = "cb-button") =>
  element(
    "button",
    { type: "button", className, onclick, title: name === text ? "" : name, "aria-label": name },
    text,
  );

export const fill = (sentence, values) => sentence.replace(/@([a-z_]+)/g, (_, name) => values[name]);

export const subscript = (number) => String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]);

/** Changes a text only if it differs, which leaves a caret or a selection where it is. */
export function put(node, property, value) {
  if (node[property] !== value) node[property] = value;
}

/** A box whose text was all selected stays so, and the next key still replaces it. */
export function putText(input, text) {
  if (input.value === text) return;
  const selected = input === document.activeElement && isAllSelected(input);
  input.value = text;
  if (selected) input.select();
}

const isAllSelected = (input) => input.selectionStart === 0 && input.selectionEnd === input.value.length;

/**
 * Runs `rebuild`, then gives the focus and the caret to the new element with the old one's label.
 * @param {HTMLElement} root @param {() => void} rebuild @param {(old: any) => any} [otherwise] finds another heir
 */
export function keepingFocus(root, rebuild, otherwise) {
  const old = /** @type {HTMLInputElement} */ (
    root.contains(document.activeElement) && document.activeElement
  );
  const [whole, start, end] = old ? [isAllSelected(old), old.selectionStart, old.selectionEnd] : [];
  rebuild();
  if (!old || old.isConnected) return;
  const same = [...root.querySelectorAll("[aria-label]")].find((node) => node.ariaLabel === old.ariaLabel);
  const heir = same ?? otherwise?.(old);
  heir?.focus();
  if (same && !whole) heir.setSelectionRange?.(start, end);
  else heir?.select?.();
}

/** A button that removes something. Tab passes it by, and the second click of a double click is ignored. */
export function remover(name, remove) {
  const node = button("", (event) => event.detail > 1 || remove(), name, "cb-small cb-remove");
  node.tabIndex = -1;
  return node;
}

export function fileButton(text, accept, maxBytes, deliver) {
  const input = element("input", { type: "file", accept, className: "cb-unseen" });
  input.onchange = () => {
    const [file] = input.files;
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => deliver({ size: file.size, content: String(reader.result).split(",")[1] ?? "" });
    if (file.size > maxBytes) deliver({ size: file.size });
    else reader.readAsDataURL(file);
    input.value = "";
  };
  return element("label", { className: "cb-button" }, text, input);
}

// A canvas's pen, sharp on a dense screen and measured in CSS pixels.
export function penFor(canvas, width, height) {
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}
