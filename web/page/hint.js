// Finds hints in the browser. There are two sources: the solution that came with the puzzle, which
// helps only in the positions that it passes through, and a breadth-first search, which helps in
// any position of a small puzzle.

/** @import { Rules } from "./rules.js" */

/** The search gives up when it has stored this many positions. */
const MOST_POSITIONS = 300_000;
/** The limit on positions times squares, which ends the search sooner on a large board. */
const MOST_CELLS = 8_000_000;
/** The search pauses this often, so that the page can respond to the user. */
const SLICE_MILLISECONDS = 12;

/** The solution that came with the puzzle, indexed by the positions that it passes through. */
export class KnownSolution {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    const cells = rules.puzzle.start.slice();
    let hash = this.fingerprint(cells);
    /** The fingerprint of the position before each move of the solution. */
    this.fingerprints = rules.puzzle.solution.map(([from, to]) => {
      const before = hash;
      cells[to] = cells[from];
      cells[from] = -1;
      hash ^= this.hashOfPiece(cells[to], from) ^ this.hashOfPiece(cells[to], to);
      return before;
    });
  }

  /**
   * A pseudo-random number for a piece on a square. Kinds that are alike get the same number.
   * @param {number} kind
   * @param {number} square
   * @returns {number}
   */
  hashOfPiece(kind, square) {
    if (kind < 0) return 0;
    const mixed = Math.imul(256 * square + this.rules.puzzle.kinds[kind].alike + 1, 0x9e3779b1);
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  }

  /**
   * A position's Zobrist hash: the exclusive or of the numbers of its pieces.
   * @param {number[]} cells
   * @returns {number}
   */
  fingerprint(cells) {
    return cells.reduce((hash, kind, square) => hash ^ this.hashOfPiece(kind, square), 0);
  }

  /**
   * The solution's next move from `state`, or null if the solution does not pass through `state`.
   * @param {State} state
   * @returns {Advice | null}
   */
  adviceAt(state) {
    const { rules } = this;
    const { solution, kinds, optimum } = rules.puzzle;
    const fingerprint = this.fingerprint(state.cells);
    for (let index = solution.length - 1; index >= 0; index--) {
      if (this.fingerprints[index] !== fingerprint) continue;
      // Different positions can have the same fingerprint, so compare the positions themselves.
      const onSolution = rules.replay(rules.start(), solution.slice(0, index));
      const isSame = onSolution.cells.every(
        (kind, square) => kinds[kind]?.alike === kinds[state.cells[square]]?.alike,
      );
      const move = solution[index];
      if (!isSame || rules.whyImmobile(state, move[0])) continue;
      const rest = solution.slice(index);
      const isShortest = rules.replay(onSolution, rest).length === optimum;
      // When plays are counted, the length left also depends on which piece moved last.
      const isExact =
        isShortest && (rules.puzzle.rules.metric === "moves" || onSolution.last === state.last);
      return { move, left: rules.replay(state, rest).length - state.length, isExact };
    }
    return null;
  }
}

/**
 * Finds the first move of a shortest solution from `state`, by breadth-first search.
 * @param {Rules} rules
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function searchHint(rules, state, signal) {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  const countsPlays = rules.puzzle.rules.metric === "plays";
  /**
   * A string that identifies a position. The last move matters only when plays are counted.
   * @type {(state: State) => string}
   */
  const key = ({ cells, turn, last }) =>
    `${String.fromCharCode(...cells)}${turn}${countsPlays ? last : ""}`;
  /** The least length at which each position has been reached. */
  const shortest = new Map([[key(state), state.length]]);
  /**
   * The positions at the current length, each with the first move of the way to it.
   * @type {{ at: State, first: Pair | null }[]}
   */
  let layer = [{ at: state, first: null }];
  while (layer.length > 0) {
    const next = [];
    // When plays are counted, moving the same piece again costs nothing. The position after such a
    // move is appended to the current layer, and this loop reaches it later.
    for (const { at, first } of layer) {
      if (first && rules.isSolved(at))
        return { move: first, left: at.length - state.length, isExact: true };
      if (performance.now() > sliceEnd) {
        await new Promise((resume) => setTimeout(resume));
        sliceEnd = performance.now() + SLICE_MILLISECONDS;
      }
      if (signal.aborted || shortest.size > Math.min(MOST_POSITIONS, MOST_CELLS / at.cells.length))
        return { move: null, left: null, isExact: false };
      for (let from = 0; from < at.cells.length; from++) {
        for (const to of rules.destinations(at, from)) {
          const after = rules.after(at, [from, to]);
          const afterKey = key(after);
          if (after.length >= (shortest.get(afterKey) ?? Infinity)) continue;
          shortest.set(afterKey, after.length);
          const entry = { at: after, first: first ?? /** @type {Pair} */ ([from, to]) };
          if (after.length === at.length) layer.push(entry);
          else next.push(entry);
        }
      }
    }
    layer = next;
  }
  return { move: null, left: null, isExact: true };
}
