// Runs jobs on the solver, which does all reading, drawing and solving. If the solver is busy or
// out of reach, this says so and keeps trying.

import { byId } from "../page/dom.js";
import { send } from "./transport.js";

const RETRY_MILLISECONDS = 500;
/** A job that has not begun after this long is reported as waiting. */
const PATIENCE_MILLISECONDS = 1000;
const UNREACHABLE =
  "The studio's server has stopped. Your work is kept: start it again on the same port, and this " +
  "page will carry on.";
const WAITING = "Waiting for other searches to finish…";

/**
 * Why each delayed job is delayed.
 * @type {Map<symbol, string>}
 */
const delays = new Map();

/** An error that the solver has reported. */
export class Refusal extends Error {
  /** @param {ErrorReport} report */
  constructor({ message, problems, isOutOfMemory = false }) {
    super(message);
    this.problems = problems;
    this.isOutOfMemory = isOutOfMemory;
  }
}

/**
 * Records why a job is delayed, or with null that it no longer is, and updates the banner.
 * @param {symbol} job
 * @param {string | null} reason
 * @returns {void}
 */
function reportDelay(job, reason) {
  if (reason) delays.set(job, reason);
  else delays.delete(job);
  const [shown = ""] = [UNREACHABLE, WAITING].filter((text) => [...delays.values()].includes(text));
  if (byId("delay").textContent !== shown) byId("delay").textContent = shown;
}

/**
 * Runs a job, and returns its result. Aborting `signal` also stops the solver's work. `onBounds` is
 * called with each report of a search's progress.
 * @template {keyof Results} Job
 * @param {Job} job
 * @param {unknown} input
 * @param {AbortSignal} [signal]
 * @param {(bounds: Bounds) => void} [onBounds]
 * @returns {Promise<Results[Job]>}
 */
export async function runJob(job, input, signal = new AbortController().signal, onBounds) {
  const id = Symbol(job);
  const request = JSON.stringify({ [job]: input });
  /** @type {Reply | null} */
  let reply = null;
  while (!reply && !signal.aborted) {
    const patience = setTimeout(() => reportDelay(id, WAITING), PATIENCE_MILLISECONDS);
    reply = await send(request, signal, (bounds) => {
      clearTimeout(patience);
      reportDelay(id, null);
      if (!signal.aborted) onBounds?.(bounds);
    });
    clearTimeout(patience);
    if (reply || signal.aborted) break;
    reportDelay(id, UNREACHABLE);
    await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
  reportDelay(id, null);
  signal.throwIfAborted();
  if (reply?.error) throw new Refusal(reply.error);
  return /** @type {Results[Job]} */ (reply?.result);
}
