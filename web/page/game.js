// The moves that the user has played, with undo and redo.

/** @import { Rules } from "./rules.js" */

/** The user's own game. Watching the solution never changes it. */
export class Game {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    /** @type {Pair[]} */
    this.moves = [];
    /**
     * The moves that were undone. The last one is the next to redo.
     * @type {Pair[]}
     */
    this.undone = [];
    /** The position before each move, and after the last. */
    this.states = [rules.start()];
  }

  /**
   * The current position.
   * @returns {State}
   */
  get state() {
    return this.states[this.moves.length];
  }

  /**
   * Plays a move, which must be legal.
   * @param {Pair} move
   * @returns {void}
   */
  play(move) {
    // The undone moves can still be redone only if this move repeats the next of them.
    if (String(this.undone.pop()) !== String(move)) this.undone = [];
    this.states.push(this.rules.after(this.state, move));
    this.moves.push(move);
  }

  /**
   * Takes back the last `count` moves, or all of them if there are fewer.
   * @param {number} count
   * @returns {void}
   */
  undo(count) {
    this.undone = this.undone.concat(
      this.moves.splice(Math.max(this.moves.length - count, 0)).reverse(),
    );
    this.states.length = this.moves.length + 1;
  }

  /** @returns {void} */
  redo() {
    const move = this.undone.at(-1);
    if (move) this.play(move);
  }

  /**
   * The moves as text, such as "a1-b3". `key` chooses which names of the squares are used.
   * @param {"name" | "written"} key
   * @returns {string[]}
   */
  movesAsText(key = "name") {
    return this.moves.map((move) =>
      move.map((square) => this.rules.puzzle.squares[square][key]).join("-"),
    );
  }

  /**
   * Plays moves written as "a1-b3", and stops before the first illegal one. Returns whether all
   * were legal.
   * @param {string[]} written
   * @returns {boolean}
   */
  resume(written) {
    const names = this.rules.puzzle.squares.map(({ name }) => name);
    return written.every((text) => {
      const [from, to, ...more] = text.split("-").map((name) => names.indexOf(name));
      const isLegal =
        from >= 0 && more.length === 0 && this.rules.destinations(this.state, from).includes(to);
      if (isLegal) this.play([from, to]);
      return isLegal;
    });
  }
}
