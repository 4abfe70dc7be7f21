// The library of games, in IndexedDB. A record is never written over: an edit adds it under a new key and deletes the
// key that this tab had read. So where two tabs edit one game, both versions stay.
import { byId, onClick } from "../dom.js";
import { isGame } from "../game/game-tree.js";
import { fullKey, readFrom, storages, writeTo } from "../game/storage.js";
import { showNotice } from "../notice.js";

/** @import {Key, Stored} from "../types.js" */

/** @typedef {{key: Key, record?: Stored}} Row As a change, one with no record is a deletion. */

export const FORMAT = 1;
const TABLE = "games";
const LEFT_OVER = "isolde-unsaved-";

/** Tells the other tabs that the library has changed. */
export const otherTabs = new BroadcastChannel(fullKey("isolde"));

/** Changes that the browser has not taken yet. Reading sees them, so a tab works on without storage. @type {Map<string, Row>} */
const unsaved = new Map();
/** The groups of which the browser has refused a change. @type {Set<string>} */
const refused = new Set();
/** @type {IDBDatabase | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Where the person has forbidden storage there is no database, and every change is refused. */
async function connect() {
  try {
    const request = indexedDB.open(fullKey("isolde"), 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    database = await resultOf(request);
    database.onclose = () => (database = undefined);
  } catch {
    database = undefined;
  }
}

const table = async () => (database ?? (await connect().then(() => database)))?.transaction(TABLE).objectStore(TABLE);

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const ownLeftOver = LEFT_OVER + newId();

/** @type {(group?: string, index?: number) => Key} */
export const newKey = (group = newId(), index = 0) => [group, index, Date.now(), newId()];

/** @param {Stored | undefined} record */
export const isReadable = (record) => record?.format === FORMAT && (isGame(record.game) || typeof record.fault === "string");

/** Stores all of the changes, or none. @param {Row[]} changes @returns {Promise<boolean>} */
function transact(changes) {
  return new Promise((resolve) => {
    /** @type {IDBTransaction | undefined} */
    let transaction;
    try {
      transaction = /** @type {IDBDatabase} */ (database).transaction(TABLE, "readwrite");
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
      const games = transaction.objectStore(TABLE);
      for (const { key, record } of changes) record ? games.put(record, key) : games.delete(key);
      // From here on the browser needs nothing more of the page, which may be about to close.
      transaction.commit();
    } catch {
      transaction?.abort();
      resolve(false);
    }
  });
}

/** @param {string} group */
async function flush(group) {
  const changes = [...unsaved.values()].filter(({ key }) => key[0] === group);
  const isStored = await transact(changes);
  if (isStored) {
    for (const change of changes) if (unsaved.get(String(change.key)) === change) unsaved.delete(String(change.key));
    refused.delete(group);
    if (!unsaved.size) leaveOver();
    otherTabs.postMessage(null);
  } else if (changes.some(({ record }) => record)) {
    refused.add(group);
  } else {
    refused.delete(group);
  }
  byId("unsaved").hidden = !refused.size;
  return isStored;
}

/** @param {Row[]} changes Of one group. @returns {Promise<boolean>} Whether the browser has stored them. */
export function write(changes) {
  for (const change of changes) unsaved.set(String(change.key), change);
  return flush(changes[0].key[0]);
}

/** Offers the browser again what it has refused. */
export async function writeRefused() {
  await table();
  for (const group of [...refused]) await flush(group);
}

/** Puts a record in the place of the version that this tab has, if any. @param {Key | null} old @param {Stored} record */
export function replace(old, record) {
  const key = newKey(old?.[0], old?.[1]);
  if (old && database && !unsaved.has(String(old))) {
    resultOf(database.transaction(TABLE).objectStore(TABLE).count(old)).then((isThere) => {
      if (!isThere) showNotice("Another tab has changed or deleted this game. Your version is kept as a game of its own");
    });
  }
  write([{ key, record }, ...(old ? [{ key: old }] : [])]);
  return key;
}

/** @type {(prefix: (string | number)[]) => IDBKeyRange} */
const rangeOf = (prefix) => IDBKeyRange.bound(prefix, [...prefix, []]);

/** @type {(stored: Row[], changes: Row[]) => Row[]} */
function merged(stored, changes) {
  const changed = new Set(changes.map(({ key }) => String(key)));
  const rows = [...stored.filter(({ key }) => !changed.has(String(key))), ...changes.filter(({ record }) => record)];
  return rows.sort((first, second) => indexedDB.cmp(first.key, second.key));
}

/** The rows whose keys begin so, in the order of their keys. @param {(string | number)[]} prefix */
export async function read(...prefix) {
  const [games, range] = [await table(), rangeOf(prefix)];
  const changes = [...unsaved.values()].filter(({ key }) => range.includes(key));
  const [keys, records] = games ? await Promise.all([resultOf(games.getAllKeys(range)), resultOf(games.getAll(range))]) : [[], []];
  return merged(keys.map((key, at) => ({ key: /** @type {Key} */ (key), record: records[at] })), changes);
}

/** The row with this key, or else the latest version that has replaced it. @param {Key} key @returns {Promise<Row | undefined>} */
export async function find(key) {
  const versions = await read(key[0], key[1]);
  return versions.find((row) => row.key[3] === key[3]) ?? versions.at(-1);
}

/** As `read`, without the cost of the records. @param {string[]} prefix */
export async function readKeys(...prefix) {
  const [games, range] = [await table(), rangeOf(prefix)];
  const changes = [...unsaved.values()].filter(({ key }) => range.includes(key));
  const keys = /** @type {Key[]} */ (games ? await resultOf(games.getAllKeys(range)) : []);
  return merged(keys.map((key) => ({ key })), changes).map(({ key }) => key);
}

/** A browser may drop a transaction of a page that closes, so what is not stored yet is left for the next page. */
function leaveOver() {
  const [, shared] = storages();
  if (shared && unsaved.size) writeTo(shared, ownLeftOver, [...unsaved.values()]);
  else shared?.removeItem(fullKey(ownLeftOver));
}

/** What the browser still refuses is shown like any change of this page. @param {Storage} shared */
async function takeOver(shared) {
  for (const name of Object.keys(shared).filter((key) => key.startsWith(fullKey(LEFT_OVER)))) {
    const changes = readFrom(shared, name.slice(fullKey("").length));
    if (!Array.isArray(changes)) continue;
    await Promise.all([...Map.groupBy(changes, ({ key }) => key[0]).values()].map(write));
    shared.removeItem(name);
    leaveOver();
  }
}

/** It must have resolved before anything is written. */
export const connected = connect().then(() => storages()[1] && takeOver(storages()[1]));

onClick("unsaved-retry", writeRefused);
addEventListener("pagehide", leaveOver);
addEventListener("beforeunload", (event) => refused.size && event.preventDefault());
