// Puts the solver's answers and errors into sentences.

import { capitalised, counted } from "../page/dom.js";
import { Refusal } from "./api.js";

/**
 * @param {Answer} answer
 * @returns {string}
 */
export function answerInWords({ status, metric, length, lower_bound: bound, reason, stopped }) {
  if (status === "optimal")
    return `Optimal: ${counted(length ?? 0, metric)}. No shorter solution exists.`;
  if (status === "impossible") return `Impossible: ${withPlainQuotes(reason ?? "")}.`;
  return unprovedInWords({ atLeast: bound, atMost: length }, metric, stopped ?? "");
}

/**
 * The verdict of a search that has ended without a proof. `stopped` names the limit that ended it.
 * @param {Bounds} bounds
 * @param {string} metric
 * @param {string} stopped
 * @returns {string}
 */
export function unprovedInWords(bounds, metric, stopped) {
  const cause = { timeout: "The search ran out of time", memory: "The search ran out of memory" }[
    stopped
  ];
  return `Not proved: ${boundsInWords(bounds, metric)}. ${cause ?? "The puzzle is too large"}.`;
}

/**
 * The text with quotation marks in place of the backticks that suit a terminal.
 * @param {string} text
 * @returns {string}
 */
export function withPlainQuotes(text) {
  return text.replaceAll(/`([^`]*)`/g, "“$1”");
}

/**
 * The text with each quoted symbol, such as “B”, replaced by the name of its piece. A numbered
 * piece keeps its number, which the user can see.
 * @param {string} text
 * @param {Piece[]} pieces
 * @returns {string}
 */
export function withPieceNames(text, pieces) {
  for (const { symbol, color, movement } of pieces.filter(({ color }) => color))
    text = text.replaceAll(`“${symbol}”`, `“${color} ${movement === "edge" ? "piece" : movement}”`);
  return text;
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
 * Describes up to three problems that the solver has reported, each with its fix.
 * @param {unknown} error
 * @returns {string}
 */
export function errorInWords(error) {
  if (!(error instanceof Refusal))
    return `${capitalised(error instanceof Error ? error.message : String(error))}.`;
  const problems = error.problems.slice(0, 3).map(({ line, column, message, help }) => {
    const placed = line ? `line ${line}, column ${column}: ${message}` : message;
    return `${capitalised(placed)}. ${capitalised(help)}${help.endsWith("?") ? "" : "."}`;
  });
  return withPlainQuotes(problems.join("\n") || `${capitalised(error.message)}.`);
}
