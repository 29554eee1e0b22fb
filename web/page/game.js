// The user's game. It is stored as text, such as "a1-b3.b3-c1", in the history and in the address.

/** @import { Rules } from "./rules.js" */

/**
 * The text of a game at its start and after each of its moves.
 * @param {string} text
 * @returns {string[]}
 */
export function gameAfterEachMove(text) {
  const ends = [...text.matchAll(/[^.]+/g)].map((move) => move.index + move[0].length);
  return [0, ...ends].map((end) => text.slice(0, end));
}

/** The moves and the positions of a game. Watching the solution never changes it. */
export class Game {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    /** @type {Pair[]} */
    this.moves = [];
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
   * Writes moves such as "a1-b3". `key` chooses which names of the squares are used.
   * @param {Pair[]} moves
   * @param {"name" | "written"} key
   * @returns {string[]}
   */
  written(moves, key = "name") {
    return moves.map((move) =>
      move.map((square) => this.rules.puzzle.squares[square][key]).join("-"),
    );
  }

  /**
   * The text of a game with these moves.
   * @param {Pair[]} moves
   * @returns {string}
   */
  textOf(moves) {
    return this.written(moves).join(".");
  }

  /**
   * Becomes the game in `text`, up to its first illegal move. Returns whether all were legal.
   * @param {string} text
   * @returns {boolean}
   */
  load(text) {
    const wanted = text.split(".").filter(Boolean);
    // Most changes add or remove one move, so the moves that stay are not played again.
    const differing = this.written(this.moves).findIndex((move, index) => move !== wanted[index]);
    if (differing >= 0) this.moves.length = differing;
    this.states.length = this.moves.length + 1;
    const names = this.rules.puzzle.squares.map(({ name }) => name);
    for (const move of wanted.slice(this.moves.length)) {
      const [from, to, ...more] = move.split("-").map((name) => names.indexOf(name));
      if (from < 0 || more.length > 0 || !this.rules.destinations(this.state, from).includes(to))
        return false;
      this.states.push(this.rules.after(this.state, [from, to]));
      this.moves.push([from, to]);
    }
    return true;
  }
}
