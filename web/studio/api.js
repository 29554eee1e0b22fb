/** A task that the server has refused. */
export class Refusal extends Error {
  /** @param {Mistake} mistake */
  constructor({ message, problems }) {
    super(message);
    this.problems = problems;
  }
}

/**
 * Has the server do a task. Aborting it stops the server's work too.
 * @template {keyof Results} Task
 * @param {Task} task
 * @param {unknown} input
 * @param {AbortSignal} [signal]
 * @param {(bounds: Bounds) => void} [onBounds]
 * @returns {Promise<Results[Task]>}
 */
export async function work(task, input, signal, onBounds) {
  const response = await fetch("/work", {
    method: "POST",
    body: JSON.stringify({ [task]: input }),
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
