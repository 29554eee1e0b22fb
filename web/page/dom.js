/** @param {string} id @returns {HTMLInputElement} */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * Appends an SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function add(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/** A button that is really disabled would drop the keyboard's focus. @param {Record<string, boolean>} buttons @returns {void} */
export function markIdle(buttons) {
  for (const [id, isIdle] of Object.entries(buttons))
    byId(id).setAttribute("aria-disabled", String(isIdle));
}

/** @param {number} count @param {string} plural @returns {string} */
export function counted(count, plural) {
  return `${count} ${count === 1 ? plural.slice(0, -1) : plural}`;
}

/** @param {string} text @returns {string} */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A value that is kept in the page's address. @param {string} key @returns {string} */
export function readAddress(key) {
  return new URLSearchParams(location.hash.slice(1)).get(key) ?? "";
}

/** @param {string} key @param {string} value @returns {void} */
export function writeAddress(key, value) {
  if (readAddress(key) === value) return;
  const values = new URLSearchParams(location.hash.slice(1));
  if (value) values.set(key, value);
  else values.delete(key);
  history.replaceState(null, "", `#${values}`);
}
