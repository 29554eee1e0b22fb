// Answers the Hint button. It chooses between the known solution and a search, and puts the advice
// into words.

import { capitalised, counted } from "./dom.js";
import { KnownSolution } from "./hint.js";

/** @import { Game } from "./game.js" */

/** If the search for a hint takes longer than this, the user is told that it is still going on. */
const SLOW_HINT_MILLISECONDS = 150;

/** Gives hints for one game. */
export class Adviser {
  /**
   * @param {Game} game
   * @param {Host} host
   */
  constructor(game, host) {
    this.game = game;
    this.host = host;
    this.search = new AbortController();
  }

  /** @returns {void} */
  cancel() {
    this.search.abort();
  }

  /**
   * Finds a hint for the current position, and passes it to `show`.
   * @param {(hint: Remark) => void} show
   * @returns {Promise<void>}
   */
  async advise(show) {
    const { rules, state } = this.game;
    if (rules.isSolved(state)) return show({ text: "It is solved." });
    if (rules.puzzle.refutation)
      return show({ text: `This puzzle is impossible: ${rules.puzzle.refutation}.` });
    const solution = new KnownSolution(rules);
    const known = solution.adviceAt(state);
    if (known?.isExact) return show(this.inWords(known, solution));
    this.cancel();
    this.search = new AbortController();
    const { signal } = this.search;
    const slow = setTimeout(() => {
      if (!signal.aborted) show({ text: "Still looking for the best move…" });
    }, SLOW_HINT_MILLISECONDS);
    let hint;
    try {
      const found = await this.host.search(this.game, signal);
      // A proved answer is best. Failing that, the known solution is better than the search's guess.
      hint = this.inWords(known && !found.isExact ? known : found, solution);
    } catch (error) {
      hint = { text: `There is no hint: ${error instanceof Error ? error.message : error}.` };
    }
    clearTimeout(slow);
    if (!signal.aborted) show(hint);
  }

  /**
   * Suggests the advice's move. If it has none, says how to get back to the known solution, or why
   * there is no hint.
   * @param {Advice} advice
   * @param {KnownSolution} solution
   * @returns {Remark}
   */
  inWords({ move, left, isExact }, solution) {
    const { game } = this;
    if (move) {
      const rest = `${isExact ? "" : "at most "}${counted(left ?? 0, game.rules.puzzle.rules.metric)}`;
      return { text: `Try ${game.rules.moveInWords(move)}: ${rest} to go.`, squares: move };
    }
    const finding = isExact ? "the goal cannot be reached from here" : "no way on was found";
    let kept = game.moves.length - 1;
    while (kept >= 0 && !solution.adviceAt(game.states[kept])) kept--;
    if (kept >= 0) {
      const presses = this.host.earlierGames().indexOf(game.textOf(game.moves.slice(0, kept))) + 1;
      const times = presses === 1 ? "once" : `${presses} times`;
      const [press, button] = presses > 0 ? [`Undo ${times}`, "undo"] : ["Restart", "restart"];
      return { text: `${capitalised(finding)}. Press ${press} to rejoin the solution.`, button };
    }
    if (!isExact)
      return { text: "No solution is known here, and there are too many positions to search." };
    if (game.moves.length === 0) return { text: "This puzzle is impossible." };
    return { text: `${capitalised(finding)}. Press Undo, and ask again.`, button: "undo" };
  }
}
