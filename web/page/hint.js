/** @import { Rules } from "./rules.js" */

/** The search stops at this many positions, or sooner on a large board. */
const MOST_POSITIONS = 300_000;
const MOST_CELLS = 8_000_000;
/** It lets the page breathe this often. */
const SLICE_MILLISECONDS = 12;

/** The solution that is known, as something to get back to. */
export class Guide {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    const cells = rules.puzzle.start.slice();
    let sum = this.fingerprint(cells);
    /** That of the position before each move. */
    this.fingerprints = rules.puzzle.solution.map(([from, to]) => {
      const before = sum;
      cells[to] = cells[from];
      cells[from] = -1;
      sum ^= this.weight(cells[to], from) ^ this.weight(cells[to], to);
      return before;
    });
  }

  /** @param {number} kind @param {number} square @returns {number} */
  weight(kind, square) {
    if (kind < 0) return 0;
    const mixed = Math.imul(256 * square + this.rules.puzzle.kinds[kind].alike + 1, 0x9e3779b1);
    return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  }

  /** @param {number[]} cells @returns {number} */
  fingerprint(cells) {
    return cells.reduce((sum, kind, square) => sum ^ this.weight(kind, square), 0);
  }

  /** The solution's next move, if it passes through `state`. @param {State} state @returns {Advice | null} */
  onward(state) {
    const { rules } = this;
    const { solution, kinds, optimum } = rules.puzzle;
    const fingerprint = this.fingerprint(state.cells);
    for (let index = solution.length - 1; index >= 0; index--) {
      if (this.fingerprints[index] !== fingerprint) continue;
      const there = rules.replay(rules.start(), solution.slice(0, index));
      const isSame = there.cells.every(
        (kind, square) => kinds[kind]?.alike === kinds[state.cells[square]]?.alike,
      );
      const move = solution[index];
      if (!isSame || rules.standstill(state, move[0])) continue;
      const rest = solution.slice(index);
      const isShortest = rules.replay(there, rest).length === optimum;
      const isExact =
        isShortest && (rules.puzzle.rules.metric === "moves" || there.last === state.last);
      return { move, left: rules.replay(state, rest).length - state.length, isExact };
    }
    return null;
  }
}

/**
 * The first move of a shortest solution from `state`, by breadth-first search.
 * @param {Rules} rules
 * @param {State} state
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function searchHint(rules, state, signal) {
  let sliceEnd = performance.now() + SLICE_MILLISECONDS;
  const countsPlays = rules.puzzle.rules.metric === "plays";
  /** @type {(state: State) => string} */
  const key = ({ cells, turn, last }) =>
    `${String.fromCharCode(...cells)}${turn}${countsPlays ? last : ""}`;
  const shortest = new Map([[key(state), state.length]]);
  /** @type {{ at: State, first: Pair | null }[]} */
  let layer = [{ at: state, first: null }];
  while (layer.length > 0) {
    const next = [];
    // A move that costs nothing joins the layer that is being walked through.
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
          const name = key(after);
          if (after.length >= (shortest.get(name) ?? Infinity)) continue;
          shortest.set(name, after.length);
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
