import { byId } from "./dom.js";
import { searchHint } from "./hint.js";
import { Player } from "./player.js";

/** @returns {Player} */
function begin() {
  const puzzle = JSON.parse(byId("puzzle").textContent ?? "");
  return new Player(puzzle, (game, signal) => searchHint(game.rules, game.state, signal));
}

let player = begin();
window.addEventListener("hashchange", () => {
  player.close();
  player = begin();
});
