// Takes the place of `studio/transport.js` in the one-file studio. It gives each job to a worker,
// which runs the solver as WebAssembly.
//
// A worker cannot hear a message while it works, so a job is cancelled by ending its worker.

import { byId } from "../page/dom.js";

const MOST_BUSY_WORKERS = 4;
/** A cancelled job may go on for this long. Most end by then, and their worker is used again. */
const GRACE_MILLISECONDS = 100;
/** How often the bounds are passed on, as the server does. */
const HEARTBEAT_MILLISECONDS = 50;
/** WebAssembly never gives memory back, so a worker that has taken more than this is ended. */
const MOST_IDLE_BYTES = 64 << 20;

/** @type {{ script: string, wasm: string }} */
const packed = JSON.parse(byId("solver").textContent ?? "");
const script = URL.createObjectURL(new Blob([packed.script], { type: "text/javascript" }));
const compiled = compile();
/** @type {Worker[]} */
const idleWorkers = [];
let busyWorkers = 0;
/**
 * A function for each job that waits for a worker. Calling it makes the job look again.
 * @type {(() => void)[]}
 */
const waitingJobs = [];

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  const text = atob(packed.wasm);
  const compressed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([compressed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/**
 * Runs a request as soon as a worker is free. Returns the reply as JSON, or null if the memory ran
 * out or the job was cancelled.
 * @param {string | null} request
 * @param {AbortSignal} signal
 * @param {(bounds: Bounds) => void} onBounds
 * @returns {Promise<string | null>}
 */
async function runInWorker(request, signal, onBounds) {
  const module = await compiled;
  while (busyWorkers >= MOST_BUSY_WORKERS)
    await new Promise((resume) => waitingJobs.push(() => resume(null)));
  if (signal.aborted) return null;
  busyWorkers++;
  const worker = idleWorkers.pop() ?? new Worker(script);
  /** @type {Bounds} */
  let bounds = {};
  const heartbeat = setInterval(() => onBounds(bounds), HEARTBEAT_MILLISECONDS);
  /** @type {WorkerResult} */
  const { reply, memoryBytes } = await new Promise((finish) => {
    const giveUp = () => finish({ reply: null, memoryBytes: Infinity });
    signal.addEventListener("abort", () => setTimeout(giveUp, GRACE_MILLISECONDS));
    worker.onerror = giveUp;
    worker.onmessage = ({ data }) => (data.bounds ? (bounds = data.bounds) : finish(data));
    worker.postMessage({ module, request });
  });
  clearInterval(heartbeat);
  if (reply === null) onBounds(bounds);
  if (memoryBytes > MOST_IDLE_BYTES) worker.terminate();
  else idleWorkers.push(worker);
  busyWorkers--;
  for (const resume of waitingJobs.splice(0)) resume();
  return reply;
}

/** @returns {Promise<Start>} */
export async function fetchStart() {
  const reply = await runInWorker(null, new AbortController().signal, () => {});
  if (reply === null) throw new Error("this browser has too little memory for the solver");
  return JSON.parse(reply);
}

/** @type {Send} */
export async function send(request, signal, onBounds) {
  const reply = await runInWorker(request, signal, onBounds);
  if (reply !== null) return JSON.parse(reply);
  return { error: { message: "the browser ran out of memory", problems: [], isOutOfMemory: true } };
}
