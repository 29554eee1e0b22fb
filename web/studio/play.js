// The Play tab. It gives the exported page's player the solver's drawing, answer and hints.

import { byId } from "../page/dom.js";
import { Player } from "../page/player.js";
import { runJob } from "./api.js";

/** @import { Analysis } from "./analysis.js" */

/**
 * Returns a function that converts a move from the names of its squares to their indices. `key`
 * says which names: an answer has the labels that the user sees, and a hint has those of the spec.
 * @param {Puzzle} scene
 * @param {"name" | "label"} key
 * @returns {(move: string[]) => Pair}
 */
function moveIndexer(scene, key) {
  const indices = new Map(scene.squares.map((square, index) => [square[key], index]));
  return ([from, to]) => [indices.get(from) ?? -1, indices.get(to) ?? -1];
}

/**
 * Converts the solver's answer to the form that the player uses.
 * @param {Puzzle} scene
 * @param {Answer} answer
 * @returns {SearchResult}
 */
function searchResult(scene, { status, length, moves, reason }) {
  const indexed = moveIndexer(scene, "label");
  return {
    solution: moves.map(({ from, to }) => indexed([from, to])),
    optimum: status === "optimal" ? length : null,
    refutation: reason ?? null,
  };
}

/** Keeps a player in step with the studio's puzzle and game. */
export class PlayTab {
  /** @param {Omit<Host, "search">} host */
  constructor(host) {
    this.host = host;
    /** @type {Player | null} */
    this.player = null;
    /**
     * What the player has been given so far.
     * @type {{ scene?: Puzzle | null, answer?: Answer, moves?: string }}
     */
    this.given = {};
  }

  /**
   * Shows a game on the analysed puzzle, or why that cannot be done yet.
   * @param {Analysis} analysis
   * @param {string} moves
   * @returns {void}
   */
  show({ spec, scene, answer }, moves) {
    const isPlayable = Boolean(scene?.hasGoal);
    byId("player").hidden = !isPlayable;
    byId("unplayable").hidden = isPlayable;
    byId("unplayable").textContent =
      scene === undefined ? "Drawing the puzzle…" : "Finish the puzzle on the Draw tab first.";
    if (scene !== this.given.scene) {
      this.player?.close();
      this.player = scene && isPlayable ? this.newPlayer(spec, scene) : null;
      this.given = { scene };
    }
    if (scene && answer && answer !== this.given.answer)
      this.player?.learn(searchResult(scene, answer));
    if (moves !== this.given.moves) this.player?.load(moves);
    this.given = { scene, answer, moves };
  }

  /**
   * Stops playing the solution, as the user has left the tab.
   * @returns {void}
   */
  leave() {
    if (this.player?.isWatching) this.player.showGame();
  }

  /**
   * @param {Spec} spec
   * @param {Puzzle} scene
   * @returns {Player}
   */
  newPlayer(spec, scene) {
    /** @type {Host["search"]} */
    const search = async (game, signal) => {
      const moves = game.written(game.moves).map((move) => move.split("-"));
      const { move, ...advice } = await runJob("hint", { spec, moves }, signal);
      return { ...advice, move: move && moveIndexer(scene, "name")(move) };
    };
    return new Player({ ...scene }, { ...this.host, search });
  }
}
