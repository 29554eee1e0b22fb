// The entry point of the exported page. It starts a player for the puzzle that is embedded in the
// page, and keeps the game in the history and in the address.
//
// `src/render/writers/html.rs` joins this folder's modules into one script inside the page. So each
// import must fit on one line, top-level names must differ from file to file, and no comment or
// string may contain a script tag.

import { readAddress, writeAddress } from "./address.js";
import { byId, markDisabled, onPress } from "./dom.js";
import { gameAfterEachMove } from "./game.js";
import { searchHint } from "./hint.js";
import { UndoHistory, listenToUndoKeys } from "./history.js";
import { Player } from "./player.js";

/** @type {UndoHistory<string>} */
const games = new UndoHistory(gameAfterEachMove(readAddress("moves")), showGame);
const player = new Player(JSON.parse(byId("puzzle").textContent ?? ""), {
  search: (game, signal) => searchHint(game.rules, game.state, signal),
  save: (moves) => games.record(moves),
  earlierGames: () => [...games.past].reverse(),
});

/** @returns {void} */
function showGame() {
  player.load(games.present);
  writeAddress({ moves: games.present });
  markDisabled({ undo: games.past.length === 0, redo: games.future.length === 0 });
}

onPress({ undo: () => games.undo(), redo: () => games.redo() });
listenToUndoKeys(
  () => games.undo(),
  () => games.redo(),
);
window.addEventListener("hashchange", () =>
  games.recordAll(gameAfterEachMove(readAddress("moves"))),
);
showGame();
