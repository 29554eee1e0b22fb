// Runs the studio's jobs in a worker, one at a time. The packer puts the script that wasm-bindgen
// has written before this one, and that script defines `wasm_bindgen`.

/* global wasm_bindgen */

/** The bounds that were last sent, as text. The solver reports far more often than they change. */
let lastBounds = "";

Object.assign(self, {
  /** @type {(atLeast?: number, atMost?: number) => void} */
  reportBounds(atLeast, atMost) {
    const bounds = `${atLeast} ${atMost}`;
    if (bounds !== lastBounds) postMessage({ bounds: { atLeast, atMost } });
    lastBounds = bounds;
  },
  /** @type {(reply: string) => void} */
  reportPanic(reply) {
    postMessage({ reply, memoryBytes: Infinity });
  },
});

/** @param {MessageEvent<{ module: WebAssembly.Module, request: string | null }>} event */
self.onmessage = async ({ data: { module, request } }) => {
  lastBounds = "";
  try {
    const { memory } = await wasm_bindgen({ module_or_path: module });
    const reply = request === null ? wasm_bindgen.start() : wasm_bindgen.work(request);
    postMessage({ reply, memoryBytes: memory.buffer.byteLength });
  } catch {
    // The browser has refused more memory or more stack.
    postMessage({ reply: null, memoryBytes: Infinity });
  }
};
