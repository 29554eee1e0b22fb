// Puts the server's answers and errors into sentences.

import { capitalised, counted } from "../page/dom.js";
import { Refusal } from "./api.js";

/**
 * @param {Answer} answer
 * @returns {string}
 */
export function answerInWords({ status, metric, length, lower_bound: bound, reason, stopped }) {
  if (status === "optimal")
    return `Optimal: ${counted(length ?? 0, metric)}. No shorter solution exists.`;
  if (status === "impossible") return `Impossible: ${reason}.`;
  const cause =
    { timeout: "its time limit", memory: "its memory limit" }[stopped ?? ""] ?? "the puzzle's size";
  return `Not proved: ${boundsInWords({ atLeast: bound, atMost: length }, metric)}. The search was stopped by ${cause}.`;
}

/**
 * What is known about the shortest length, such as "between 30 and 40 moves".
 * @param {Bounds} bounds
 * @param {string} metric
 * @returns {string}
 */
export function boundsInWords({ atLeast, atMost }, metric) {
  if (atMost) return `between ${atLeast ?? 0} and ${counted(atMost, metric)}`;
  return `at least ${counted(atLeast ?? 0, metric)}, and no solution yet`;
}

/**
 * Describes up to three problems that the server has reported, each with its fix. Any other error
 * is taken to mean that the server has stopped.
 * @param {unknown} error
 * @returns {string}
 */
export function errorInWords(error) {
  if (!(error instanceof Refusal))
    return "The studio does not answer. Start `kgraph studio` again; the puzzle is kept in the address.";
  const problems = error.problems.slice(0, 3).map(({ line, column, message, help }) => {
    const placed = line ? `line ${line}, column ${column}: ${message}` : message;
    return `${capitalised(placed)}; ${help}.`;
  });
  return problems.join("\n") || `${capitalised(error.message)}.`;
}
