/** @import { Rules } from "./rules.js" */

/** The search stops at this many positions, or sooner on a large board. */
const MOST_POSITIONS = 300_000;
const MOST_CELLS = 8_000_000;

/**
 * The first move of a shortest solution from `state`, by breadth-first search.
 * @param {Rules} rules
 * @param {State} state
 * @returns {{ move: Pair, left: number } | "impossible" | "too far"}
 */
export function searchHint(rules, state) {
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
      if (first && rules.isSolved(at)) return { move: first, left: at.length - state.length };
      if (shortest.size > Math.min(MOST_POSITIONS, MOST_CELLS / at.cells.length)) return "too far";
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
  return "impossible";
}
