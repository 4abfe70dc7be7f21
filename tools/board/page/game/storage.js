// The browser's storage. A tab keeps its own values, and a new tab starts from the latest.

/** A site below a path shares its storage with other people's pages. @param {string} key */
const fullKey = (key) => location.pathname.replace(/^\/|[^/]*$/g, "") + key;

/** Where room is short, each of these gives way to the keys after it. */
const KEYS = ["file", "earlier", "state"];

/** @param {Storage} storage @param {string} key @param {string} text @returns {boolean} */
function write(storage, key, text) {
  const lesser = KEYS.slice(0, KEYS.indexOf(key));
  for (;;) {
    try {
      storage.setItem(fullKey(key), text);
      return true;
    } catch {
      const other = lesser.shift();
      // An old game is better than none, but an old file would pass for the new one.
      if (other || key === "file") storage.removeItem(fullKey(other ?? key));
      if (!other) return false;
    }
  }
}

/** @param {"file" | "earlier" | "state"} key @param {unknown} value @returns {boolean} Whether there was room. */
export function store(key, value) {
  const text = JSON.stringify(value);
  try {
    return [sessionStorage, localStorage].map((storage) => write(storage, key, text))[0];
  } catch {
    return true; // Where the person has forbidden storage, the page still works.
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(fullKey(key)) ?? localStorage.getItem(fullKey(key)) ?? "null");
  } catch {
    return null;
  }
}
