// The entry point of the exported page. It starts a player for the puzzle that is embedded in the
// page, and starts again whenever the user changes the address, which holds the moves.
//
// `src/render/writers/html.rs` joins this folder's modules into one script inside the page. So each
// import must fit on one line, top-level names must differ from file to file, and no comment or
// string may contain a script tag.

import { byId } from "./dom.js";
import { searchHint } from "./hint.js";
import { Player } from "./player.js";

/** @returns {Player} */
function startPlayer() {
  const puzzle = JSON.parse(byId("puzzle").textContent ?? "");
  return new Player(puzzle, (game, signal) => searchHint(game.rules, game.state, signal));
}

let player = startPlayer();
window.addEventListener("hashchange", () => {
  player.close();
  player = startPlayer();
});
