// The user's work: a puzzle, and the game that has been played on it. The two are one document, so
// one history holds both, and Undo brings back a game that an edit has ended.

import { readAddress, withStorage } from "../page/address.js";
import { gameAfterEachMove } from "../page/game.js";
import { withoutUnusedPieces } from "./draft.js";

const HISTORY_KEY = "kgraph studio history";
/** This many steps of the history are kept when the user leaves the page or reloads it. */
const MOST_KEPT_STEPS = 100;

/**
 * The parts of a spec that decide its answer. Changing a title, say, leaves them as they are.
 * @param {Spec} spec
 * @returns {Spec}
 */
export function essentials(spec) {
  const { board, pieces, start, goal, rules } = withoutUnusedPieces(spec);
  const words = { title: null, description: null, source: null };
  return { ...words, board, pieces, start, goal, rules, expect: null };
}

/**
 * @param {Spec} one
 * @param {Spec} other
 * @returns {boolean}
 */
export function isSamePuzzle(one, other) {
  return one === other || JSON.stringify(essentials(one)) === JSON.stringify(essentials(other));
}

/**
 * Whether every game on one puzzle can be played on the other. Their goals may differ.
 * @param {Spec} one
 * @param {Spec} other
 * @returns {boolean}
 */
function haveSameGames(one, other) {
  return isSamePuzzle({ ...one, goal: null }, { ...other, goal: null });
}

/**
 * The work with another spec. The game is kept if it can still be played.
 * @param {Work} work
 * @param {Spec} next
 * @returns {Work}
 */
export function withSpec({ spec, moves }, next) {
  // An expected answer that was carried over belongs to the puzzle before the edit.
  const isOutdated = next.expect === spec.expect && !isSamePuzzle(spec, next);
  return {
    spec: isOutdated ? { ...next, expect: null } : next,
    moves: haveSameGames(spec, next) ? moves : "",
  };
}

/**
 * The work before each move of a game, and after the last.
 * @param {Spec} spec
 * @param {string} moves
 * @returns {Work[]}
 */
export function workAfterEachMove(spec, moves) {
  return gameAfterEachMove(moves).map((moves) => ({ spec, moves }));
}

/**
 * Stores the end of the history, for as long as the browser's tab lives.
 * @param {{ past: Work[], present: Work }} history
 * @returns {void}
 */
export function keepHistory({ past, present }) {
  const steps = [...past.slice(-MOST_KEPT_STEPS), present];
  const kept = JSON.stringify({ address: readAddress("puzzle"), steps });
  withStorage("sessionStorage", (storage) => storage.setItem(HISTORY_KEY, kept));
}

/**
 * The stored history, if it ends with the work in the address. Otherwise this returns `opened`,
 * which is that work after each of its moves.
 * @param {Work[]} opened
 * @returns {Work[]}
 */
export function keptHistory(opened) {
  const kept = withStorage("sessionStorage", (storage) =>
    JSON.parse(storage.getItem(HISTORY_KEY) ?? "null"),
  );
  const isCurrent =
    kept?.address === readAddress("puzzle") && kept.steps.at(-1).moves === readAddress("moves");
  return isCurrent && kept.address && kept.steps.length >= opened.length ? kept.steps : opened;
}

/**
 * The games that Undo leads to before it changes the puzzle, the nearest first.
 * @param {{ past: Work[], present: Work }} history
 * @returns {string[]}
 */
export function earlierGames({ past, present }) {
  const earlier = [...past].reverse();
  const end = earlier.findIndex(({ spec }) => !isSamePuzzle(spec, present.spec));
  return earlier.slice(0, end < 0 ? undefined : end).map(({ moves }) => moves);
}

/**
 * Whether the last change of the puzzle has ended a game.
 * @param {{ past: Work[], present: Work }} history
 * @returns {boolean}
 */
export function hasEndedGame({ past, present }) {
  const before = past.at(-1);
  return Boolean(before?.moves && !present.moves && !haveSameGames(before.spec, present.spec));
}
