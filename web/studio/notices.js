// The two lines above the tabs' content: the verdict on the puzzle, and a notice about the user's
// last request.

import { byId, onPress } from "../page/dom.js";

/**
 * What the notice's own button does.
 * @type {(() => void) | undefined}
 */
let offeredAction;

/**
 * Shows a notice, or hides it if `text` is empty. An `offer` adds a button to it.
 * @param {string} text
 * @param {{ label: string, action: () => void }} [offer]
 * @returns {void}
 */
export function notify(text, offer) {
  byId("notice").textContent = text;
  byId("notice-bar").hidden = !text;
  byId("offer").hidden = !offer;
  byId("offer").textContent = offer?.label ?? "";
  offeredAction = offer?.action;
}

/**
 * Shows the line that says how the puzzle stands. `status` is the CSS class that styles it.
 * @param {string} text
 * @param {string} status
 * @returns {void}
 */
export function showVerdict(text, status) {
  if (byId("verdict").textContent !== text) byId("verdict").textContent = text;
  byId("verdict").className = status;
  expandVerdict(false);
}

/**
 * Shows the whole verdict, or only its first two lines with a button for the rest.
 * @param {boolean} isExpanded
 * @returns {void}
 */
function expandVerdict(isExpanded) {
  const [verdict, more] = [byId("verdict"), byId("more")];
  more.setAttribute("aria-expanded", String(isExpanded));
  more.textContent = isExpanded ? "Less" : "More";
  // The text is measured without the button, which takes some of its room.
  more.hidden = !isExpanded;
  if (verdict.scrollHeight > verdict.clientHeight + 2) more.hidden = false;
}

onPress({
  dismiss: () => notify(""),
  offer: () => offeredAction?.(),
  more: () => expandVerdict(byId("more").getAttribute("aria-expanded") !== "true"),
});
window.addEventListener("resize", () =>
  expandVerdict(byId("more").getAttribute("aria-expanded") === "true"),
);
