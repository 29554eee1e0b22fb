/** The solver of `solver/src/lib.rs`. Calling it loads the module, unless that is done already. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  start(): string;
  work(request: string): string;
};

/** A worker's last message about a job. `reply` is JSON, or null if the memory ran out. */
interface WorkerResult {
  reply: string | null;
  memoryBytes: number;
}
