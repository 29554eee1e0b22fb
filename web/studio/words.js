import { capitalised, counted } from "../page/dom.js";
import { Refusal } from "./api.js";

/** @param {Answer} answer @returns {string} */
export function verdict({ status, metric, length, lower_bound: bound, reason, stopped }) {
  if (status === "optimal")
    return `Optimal: ${counted(length ?? 0, metric)}. No shorter solution exists.`;
  if (status === "impossible") return `Impossible: ${reason}.`;
  const cause =
    { timeout: "its time limit", memory: "its memory limit" }[stopped ?? ""] ?? "the puzzle's size";
  return `Not proved: ${range({ atLeast: bound, atMost: length }, metric)}. The search was stopped by ${cause}.`;
}

/** @param {Bounds} bounds @param {string} metric @returns {string} */
export function range({ atLeast, atMost }, metric) {
  if (atMost) return `between ${atLeast ?? 0} and ${counted(atMost, metric)}`;
  return `at least ${counted(atLeast ?? 0, metric)}, and no solution yet`;
}

/** @param {unknown} error @returns {string} */
export function trouble(error) {
  if (!(error instanceof Refusal))
    return "The studio does not answer. Start `kgraph studio` again; the puzzle is kept in the address.";
  const problems = error.problems.slice(0, 3).map(({ line, column, message, help }) => {
    const placed = line ? `line ${line}, column ${column}: ${message}` : message;
    return `${capitalised(placed)}; ${help}.`;
  });
  return problems.join("\n") || `${capitalised(error.message)}.`;
}
