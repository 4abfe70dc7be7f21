// Downloads the site's files, checks them, and shows the progress. What has arrived is kept until the page closes.

/** What `cksum` said of each file when the site was built: its checksum and its size, by its name. */
export const FILES = new Map(
  (document.querySelector('meta[name="files"]')?.getAttribute("content") ?? "").split(",").map((row) => {
    const [sum, size, name] = row.split(" ");
    return [name, { sum: Number(sum), size: Number(size) }];
  }),
);

/** @type {Map<string, Uint8Array<ArrayBuffer>>} */
export const arrived = new Map();
/** @type {Map<string, {bytes: Promise<Uint8Array<ArrayBuffer>>, count: number, isAwaited: boolean}>} */
const running = new Map();
/** The browser's cache may hold a wrong copy of these. @type {Set<string>} */
const failed = new Set();

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte << 24;
  for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
  return crc;
});

/** The CRC of POSIX's `cksum`. The browser's own hashes work only under HTTPS. @param {Uint8Array} bytes */
function checksumOf(bytes) {
  let crc = 0;
  const add = (/** @type {number} */ byte) => (crc = (crc << 8) ^ CRC_TABLE[(crc >>> 24) ^ byte]);
  bytes.forEach(add);
  for (let size = bytes.length; size; size >>>= 8) add(size & 255);
  return ~crc >>> 0;
}

function showProgress() {
  const awaited = [...running].filter(([, { isAwaited }]) => isAwaited);
  const value = awaited.reduce((sum, [, { count }]) => sum + count, 0);
  const max = awaited.reduce((sum, [name]) => sum + (FILES.get(name)?.size ?? 0), 0);
  const what = arrived.has("isolde.wasm") ? "what Isolde knows of this game" : "Isolde";
  const set = (/** @type {string} */ id, /** @type {object} */ values) => Object.assign(document.getElementById(id) ?? {}, values);
  set("download", { hidden: !awaited.length });
  set("download-text", { textContent: `Loading ${what}: ${Math.round(value / 1000)} of ${Math.round(max / 1000)} kB` });
  set("download-bar", { max: max || 1, value });
}

/** @param {string} name @param {{count: number}} progress */
async function receive(name, progress) {
  const { sum, size = 0 } = FILES.get(name) ?? {};
  const response = await fetch(`files/${sum}-${name}`, { cache: failed.has(name) ? "reload" : "default" });
  if (response.status === 404) throw new Error("a part of Isolde is missing. If the site has just been updated, reload the page");
  const bytes = new Uint8Array(size);
  for (let reader = response.body?.getReader(), chunk; progress.count <= size && (chunk = (await reader?.read())?.value); ) {
    bytes.set(chunk.subarray(0, size - progress.count), progress.count);
    progress.count += chunk.length;
    showProgress();
  }
  if (progress.count !== size || checksumOf(bytes) !== sum) throw new Error("a part of Isolde did not arrive whole. Check the connection");
  arrived.set(name, bytes);
  return bytes;
}

/** Fails with a TypeError where nothing answers. @param {string} name @param {boolean} [isAwaited] Whether to show it. */
export async function download(name, isAwaited = true) {
  const kept = arrived.get(name);
  if (kept) return kept;
  let own = running.get(name);
  if (!own) {
    const progress = { count: 0, isAwaited };
    own = Object.assign(progress, { bytes: receive(name, progress) });
    running.set(name, own);
  }
  own.isAwaited ||= isAwaited;
  showProgress();
  try {
    return await own.bytes;
  } catch (error) {
    failed.add(name);
    throw error;
  } finally {
    running.delete(name);
    showProgress();
  }
}
