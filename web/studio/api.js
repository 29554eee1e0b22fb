// Sends jobs to the studio's server, which does all reading, drawing and solving.
//
// The reply has one JSON object on each line: any number of `Bounds` while a search runs, and then
// either a `result` or an `error`.

/** An error that the server has reported, as opposed to a failure to reach the server. */
export class Refusal extends Error {
  /** @param {ErrorReport} mistake */
  constructor({ message, problems }) {
    super(message);
    this.problems = problems;
  }
}

/**
 * Runs a job on the server, and returns its result. Aborting `signal` also stops the server's work.
 * `onBounds` is called with each report of a search's progress.
 * @template {keyof Results} Job
 * @param {Job} job
 * @param {unknown} input
 * @param {AbortSignal} [signal]
 * @param {(bounds: Bounds) => void} [onBounds]
 * @returns {Promise<Results[Job]>}
 */
export async function runJob(job, input, signal, onBounds) {
  const response = await fetch("/work", {
    method: "POST",
    body: JSON.stringify({ [job]: input }),
    signal,
  });
  if (!response.ok || !response.body) throw new Refusal((await response.json()).error);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  let last = null;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = unread + lines[0];
    unread = lines.pop() ?? "";
    for (const line of lines) {
      last = JSON.parse(line);
      if ("atLeast" in last && !signal?.aborted) onBounds?.(last);
    }
  }
  signal?.throwIfAborted();
  if (last?.error) throw new Refusal(last.error);
  if (!last || !("result" in last)) throw new TypeError("the reply was cut short");
  return last.result;
}
