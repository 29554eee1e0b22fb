// Small helpers for elements and for words. They serve both the playable page, which is one
// exported HTML file, and the studio, which is the editor.

/**
 * The element with this id. It is typed as an input so that callers can use `value` without a cast.
 * @param {string} id
 * @returns {HTMLInputElement}
 */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
export function dialogById(id) {
  return /** @type {HTMLDialogElement} */ (document.getElementById(id));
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
 * Connects each button, given by its id, to its action, until `signal` is aborted. A button that is
 * marked as disabled does nothing.
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} [signal]
 * @returns {void}
 */
export function onPress(actions, signal) {
  for (const [id, action] of Object.entries(actions)) {
    const press = () => byId(id).getAttribute("aria-disabled") === "true" || action();
    byId(id).addEventListener("click", press, { signal });
  }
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
