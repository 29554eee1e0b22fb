// Carries jobs to the server of `kgraph studio`. In the one-file studio, `standalone/transport.js`
// takes the place of this module.
//
// The server's reply has one JSON object on each line: any number of `Bounds` while the job runs,
// and then the `Reply`.

/** @returns {Promise<Start>} */
export async function fetchStart() {
  return (await fetch("/start")).json();
}

/** @type {Send} */
export async function send(request, signal, onBounds) {
  let last = null;
  try {
    const response = await fetch("/work", { method: "POST", body: request, signal });
    if (!response.ok || !response.body) return await response.json();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = chunk.value.split("\n");
      lines[0] = unread + lines[0];
      unread = lines.pop() ?? "";
      for (const line of lines) {
        last = JSON.parse(line);
        if ("atLeast" in last) onBounds(last);
      }
    }
  } catch {
    return null;
  }
  return last && ("result" in last || "error" in last) ? last : null;
}
