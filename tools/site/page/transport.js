// Takes the place of the board's transport.js: each call runs in a worker, and aborting it ends that worker.

export const UNREACHABLE = "the engine could not be loaded; check the connection, and that this page has a web address";
const MOST_IDLE_WORKERS = 3;

/** @type {Promise<{compiled: WebAssembly.Module, assets: string[]}> | undefined} */
let loading;
/** @type {Worker[]} */
const idle = [];

/** @param {string} path */
async function download(path) {
  const response = await fetch(path);
  if (!response.ok) throw new TypeError(`${path} is missing`);
  return response;
}

/** Compiling from bytes works whatever content type the server gives them. */
async function load() {
  const [module, list] = await Promise.all([download("isolde.wasm"), download("assets/list.txt")]);
  return { compiled: await WebAssembly.compile(await module.arrayBuffer()), assets: (await list.text()).split(/\s/) };
}

/** @type {(name: string, body: Blob | URLSearchParams, signal?: AbortSignal) => Promise<Response>} */
export async function post(name, body, signal) {
  const loaded = await (loading ??= load()).catch((error) => {
    loading = undefined;
    throw error;
  });
  const request = await new Response(body).arrayBuffer();
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker("worker.js", { type: "module" });
  const listening = new AbortController();

  /** @param {boolean} isSound Whether the worker can take another call. */
  function release(isSound) {
    listening.abort();
    if (isSound && idle.length < MOST_IDLE_WORKERS) idle.push(worker);
    else worker.terminate();
  }

  /** @param {ReadableStreamDefaultController<Uint8Array>} answer */
  function start(answer) {
    /** @param {unknown} reason */
    const fail = (reason) => {
      release(false);
      answer.error(reason);
    };
    /** @param {MessageEvent<{bytes?: Uint8Array, fault?: string}>} event */
    const receive = ({ data: { bytes, fault } }) => {
      if (bytes) return answer.enqueue(bytes);
      const failure = `${JSON.stringify({ error: `the engine stopped: ${fault}`, engine: true })}\n`;
      if (fault) answer.enqueue(new TextEncoder().encode(failure));
      release(!fault);
      answer.close();
    };
    signal?.addEventListener("abort", () => fail(signal.reason), listening);
    worker.addEventListener("error", () => fail(new TypeError("the worker did not start")), listening);
    worker.addEventListener("message", receive, listening);
    worker.postMessage({ ...loaded, name, body: request });
  }

  return new Response(new ReadableStream({ start }));
}
