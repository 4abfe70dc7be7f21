// Answers one call at a time. It posts the answer's parts, and then {} or {fault}.
import { instantiate } from "./module.js";

/** @type {ReturnType<typeof instantiate> | undefined} */
let engine;

/** The engine asks for a file in the middle of its work, so this worker waits for it. @param {string} name */
function download(name) {
  const request = new XMLHttpRequest();
  request.open("GET", `assets/${name}`, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${name} could not be downloaded`);
  return new Uint8Array(request.response);
}

/** @param {MessageEvent<{compiled: WebAssembly.Module, assets: string[], name: string, body: ArrayBuffer}>} event */
function answer({ data: { compiled, assets, name, body } }) {
  try {
    engine ??= instantiate(
      compiled,
      (bytes) => postMessage({ bytes }),
      (file) => (assets.includes(file) ? download(file) : undefined),
    );
    engine.answer(name, new Uint8Array(body));
    postMessage({});
  } catch (error) {
    postMessage({ fault: error instanceof Error ? error.message : String(error) });
  }
}

addEventListener("message", answer);
