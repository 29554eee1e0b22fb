// Small helpers for elements, for words, and for the values that are stored in the address. They
// serve both the playable page, which is one exported HTML file, and the studio, which is the editor.

/**
 * The element with this id. It is typed as an input so that callers can use `value` without a cast.
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Creates an SVG element and appends it to `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function addSvg(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/**
 * Marks each button, given by its id, as disabled or not. This sets `aria-disabled`, because a
 * button with the `disabled` attribute would lose the keyboard's focus.
 * @param {Record<string, boolean>} buttons
 * @returns {void}
 */
export function markDisabled(buttons) {
  for (const [id, isDisabled] of Object.entries(buttons))
    byId(id).setAttribute("aria-disabled", String(isDisabled));
}

/**
 * A number with its noun, as in "1 move" and "7 moves".
 * @param {number} count
 * @param {string} plural
 * @returns {string}
 */
export function counted(count, plural) {
  return `${count} ${count === 1 ? plural.slice(0, -1) : plural}`;
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * The value of `key` in the address's fragment, such as `#moves=a1-b3`, or "" if there is none.
 * @param {string} key
 * @returns {string}
 */
export function readAddress(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key) ?? "";
}

/**
 * Stores a value in the address's fragment, without adding to the browser's history. An empty value
 * removes the key.
 * @param {string} key
 * @param {string} value
 * @returns {void}
 */
export function writeAddress(key, value) {
  if (readAddress(key) === value) return;
  const values = new URLSearchParams(location.hash.slice(1));
  if (value) values.set(key, value);
  else values.delete(key);
  history.replaceState(null, "", `#${values}`);
}
