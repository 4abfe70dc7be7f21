// Joins the WebAssembly module to its surroundings. ../host.c and ../assets.c are the other side.

/** There are no files, so all of WASI's calls but the clock and the exit fail with this. */
const EBADF = 8;

/**
 * @param {WebAssembly.Module} compiled
 * @param {(bytes: Uint8Array) => void} send Gets each part of an answer.
 * @param {(name: string) => Uint8Array | undefined} readAsset
 */
export function instantiate(compiled, send, readAsset) {
  /** Memory moves as it grows, so no view of it is kept. @type {(at: number, size: number) => Uint8Array} */
  const bytesAt = (at, size) => new Uint8Array(exports.memory.buffer, at >>> 0, size);
  const memory = () => new DataView(exports.memory.buffer);

  /** With a zero after it. @param {Uint8Array} bytes @returns {number} */
  function copyIn(bytes) {
    const at = exports.allocate(bytes.length + 1);
    bytesAt(at, bytes.length + 1).fill(0).set(bytes);
    return at;
  }

  const page = {
    /** @type {(at: number, size: number) => void} */
    send: (at, size) => send(bytesAt(at, size).slice()),
    /** @type {(name: number, length: number, size: number) => number} */
    fetch_asset(name, length, size) {
      const bytes = readAsset(new TextDecoder().decode(bytesAt(name, length)));
      memory().setUint32(size, bytes?.length ?? 0, true);
      return bytes ? copyIn(bytes) : 0;
    },
  };
  /** @type {WebAssembly.ModuleImports} */
  const system = Object.fromEntries(WebAssembly.Module.imports(compiled).map(({ name }) => [name, () => EBADF]));
  /** @type {(clock: number, precision: bigint, result: number) => number} */
  system.clock_time_get = (_clock, _precision, result) => {
    memory().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };
  system.proc_exit = () => {
    throw new Error("it ran out of memory");
  };
  /** @type {any} */
  const exports = new WebAssembly.Instance(compiled, { page, wasi_snapshot_preview1: system }).exports;
  exports._initialize();

  const textIn = (/** @type {string} */ text) => copyIn(new TextEncoder().encode(text));
  return {
    /** One of the board's calls. @type {(name: string, body: Uint8Array) => void} */
    answer: (name, body) => exports.answer(textIn(`/api/${name}`), copyIn(body), body.length),
  };
}
