// A menu of commands. It is a dialog of buttons, because an arrow key on a closed `<select>` would
// run one of its entries.

import { byId, dialogById, onPress } from "../page/dom.js";

const menu = dialogById("menu");

/**
 * Opens the menu. Each entry is the label of a button, and what the button does.
 * @param {string} heading
 * @param {[string, () => unknown][]} entries
 * @returns {void}
 */
export function showMenu(heading, entries) {
  const buttons = entries.map(([label, action]) => {
    const button = Object.assign(document.createElement("button"), { textContent: label });
    button.addEventListener("click", () => {
      menu.close();
      action();
    });
    return button;
  });
  byId("menu-heading").textContent = heading;
  byId("entries").replaceChildren(...buttons);
  menu.showModal();
}

onPress({ "close-menu": () => menu.close() });
// A click on the backdrop has the dialog itself as its target.
menu.addEventListener("click", (event) => event.target === menu && menu.close());
menu.addEventListener("keydown", ({ key }) => {
  const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[key] ?? 0;
  const buttons = [...menu.querySelectorAll("button")];
  buttons[buttons.findIndex((button) => button === document.activeElement) + step]?.focus();
});
