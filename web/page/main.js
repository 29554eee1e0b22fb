// The entry point of the exported page, which has one puzzle or a pack of them embedded in it.
//
// `src/render/writers/html.rs` joins this folder's modules into one script inside the page. So each
// import must fit on one line, top-level names must differ from file to file, and no comment or
// string may contain a script tag.

import { readAddress, writeAddress } from "./address.js";
import { byId } from "./dom.js";
import { gameAfterEachMove } from "./game.js";
import { PackView } from "./pack.js";
import { Session } from "./session.js";

/** @type {Puzzle | Pack} */
const embedded = JSON.parse(byId("puzzle").textContent ?? "");
if ("levels" in embedded) {
  new PackView(embedded);
} else {
  const { games } = new Session(embedded, readAddress("moves"), (moves) => writeAddress({ moves }));
  window.addEventListener("hashchange", () =>
    games.recordAll(gameAfterEachMove(readAddress("moves"))),
  );
}
