// Answers one call at a time. It posts the answer's parts, and then {}; or {missing}, where the page must first download
// that file and then repeat the call. The build puts module.js in the place of the import, so that this is one file.
import { instantiate } from "./module.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let engine;
/** @type {Map<string, Uint8Array>} */
const given = new Map();

/** Its message is the file's name. */
class Missing extends Error {}

/** @param {MessageEvent<{compiled: WebAssembly.Module, files: [string, Uint8Array][], names: string[], name: string, body: ArrayBuffer}>} event */
function answer({ data: { compiled, files, names, name, body } }) {
  for (const [file, bytes] of files) given.set(file, bytes);
  /** @param {string} file */
  const readAsset = (file) => {
    if (names.includes(file) && !given.has(file)) throw new Missing(file);
    return given.get(file);
  };
  try {
    engine ??= instantiate(compiled, (bytes) => postMessage({ bytes }), readAsset);
    engine.answer(name, new Uint8Array(body));
    postMessage({});
  } catch (error) {
    // The engine was left in the middle of its work.
    engine = undefined;
    if (!(error instanceof Missing)) throw error;
    postMessage({ missing: error.message });
  }
}

addEventListener("message", answer);
