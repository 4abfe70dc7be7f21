// Takes the place of the board's transport.js: each call runs in a worker, and aborting it ends that worker. A worker
// gets all that it needs from the page, so a new one asks nothing of the server.
import { FILES, arrived, download } from "./downloads.js";

export const UNREACHABLE = "Isolde could not be loaded. Check the connection";
const MOST_IDLE_WORKERS = 3;

/** @typedef {{worker: Worker, given: Set<string>}} Helper A worker, and the names of the files that it has. */

/** @type {Promise<{compiled: WebAssembly.Module, script: string}> | undefined} */
let loading;
/** @type {Helper[]} */
const idle = [];
/** @type {Set<string>} */
const prepared = new Set();

async function load() {
  const [module, script] = await Promise.all([download("isolde.wasm"), download("worker.js")]);
  return { compiled: await WebAssembly.compile(module), script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) };
}

/** Fetches the later parts of each book that is in use, so that the game can go on without the server. */
async function completeBooks() {
  for (const name of FILES.keys()) if (arrived.has(name.replace(/\.book\.\w+$/, ".book.aa"))) await download(name, false);
}

/** Runs a call once. Resolves to the name of a file that it needs first, or to undefined once it has answered.
 * @type {(helper: Helper, call: object, send: (bytes: Uint8Array) => void, signal?: AbortSignal) => Promise<string | undefined>} */
function run({ worker, given }, call, send, signal) {
  const listening = new AbortController();
  const files = [...arrived].filter(([name]) => /\.(net|book)/.test(name) && !given.has(name));
  for (const [name] of files) given.add(name);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason), listening);
    worker.addEventListener("error", () => reject(new Error("Isolde has stopped, perhaps for lack of memory")), listening);
    worker.addEventListener("message", ({ data }) => (data.bytes ? send(data.bytes) : resolve(data.missing)), listening);
    worker.postMessage({ ...call, files, names: [...FILES.keys()] });
  }).finally(() => listening.abort());
}

/** @type {(name: string, body: Blob | URLSearchParams, send: (bytes: Uint8Array) => void, signal?: AbortSignal) => Promise<void>} */
async function answer(name, body, send, signal) {
  const { compiled, script } = await (loading ??= load()).catch((error) => {
    loading = undefined;
    throw error;
  });
  const call = { compiled, name, body: await new Response(body).arrayBuffer() };
  for (;;) {
    signal?.throwIfAborted();
    const helper = idle.pop() ?? { worker: new Worker(script, { type: "module" }), given: new Set() };
    const missing = await run(helper, call, send, signal).catch((error) => {
      helper.worker.terminate();
      throw error;
    });
    if (idle.length < MOST_IDLE_WORKERS) idle.push(helper);
    else helper.worker.terminate();
    if (!missing) return;
    await download(missing);
  }
}

/** @type {(name: string, body: Blob | URLSearchParams, signal?: AbortSignal) => Promise<Response>} */
export async function post(name, body, signal) {
  /** @param {ReadableStreamDefaultController<Uint8Array>} stream */
  async function start(stream) {
    try {
      await answer(name, body, (bytes) => stream.enqueue(bytes), signal);
      // A call that needs such a part tries again, and says so if it fails.
      if (name === "search" || name === "explore") completeBooks().catch(() => {});
    } catch (error) {
      if (signal?.aborted || !(error instanceof Error)) throw error;
      const failure = { error: error instanceof TypeError ? UNREACHABLE : error.message, engine: true };
      stream.enqueue(new TextEncoder().encode(`${JSON.stringify(failure)}\n`));
    }
    stream.close();
  }
  return new Response(new ReadableStream({ start: (stream) => void start(stream).catch((error) => stream.error(error)) }));
}

/** Fetches a variant's files before its first move, by the shortest search. A failure shows when a move needs them.
 * @param {string} variant */
export function prepare(variant) {
  if (!prepared.has(variant)) post("search", new URLSearchParams({ variant, time: "1" }));
  prepared.add(variant);
}
