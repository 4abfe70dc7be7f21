// Small values in the browser's storage. A tab keeps its own, and a new tab starts from the latest.

/** A site below a path shares its storage with other people's pages. @param {string} key */
export const fullKey = (key) => location.pathname.replace(/^\/|[^/]*$/g, "") + key;

/** The tab's own storage, and then the one that tabs share. There is none where the person has forbidden it. */
export function storages() {
  try {
    return [sessionStorage, localStorage];
  } catch {
    return [];
  }
}

/** @param {Storage} storage @param {string} key @returns {any} Null where there is no such JSON. */
export function readFrom(storage, key) {
  try {
    return JSON.parse(storage.getItem(fullKey(key)) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Storage} storage @param {string} key @param {unknown} value */
export function writeTo(storage, key, value) {
  try {
    storage.setItem(fullKey(key), JSON.stringify(value));
  } catch {
    // Only settings and the place in a game are kept here. The game itself is in the library.
  }
}

/** Under this key is all of the page's state that is no part of a game. */
export const SETTINGS = "isolde-settings";
