/** @import { Rules } from "./rules.js" */

/** The player's own moves. Watching the solution never touches them. */
export class Game {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    /** @type {Pair[]} */
    this.moves = [];
    /** The moves taken back, the latest last. @type {Pair[]} */
    this.undone = [];
    /** The position before each move, and after the last. */
    this.states = [rules.start()];
  }

  /** @returns {State} */
  get state() {
    return this.states[this.moves.length];
  }

  /** @param {Pair} move @returns {void} */
  play(move) {
    if (String(this.undone.pop()) !== String(move)) this.undone = [];
    this.states.push(this.rules.after(this.state, move));
    this.moves.push(move);
  }

  /** @param {number} count @returns {void} */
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

  /** Each move as `kgraph verify` reads it. @returns {string[]} */
  written() {
    return this.moves.map((move) =>
      move.map((square) => this.rules.puzzle.squares[square].name).join("-"),
    );
  }

  /** Plays such moves as far as they are legal, and tells whether all were. @param {string[]} written @returns {boolean} */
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
