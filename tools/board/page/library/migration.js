// Moves into the library what earlier releases kept in the browser's storage: `state`, with the game on the board;
// `earlier`, a list of replaced games; and `file`, the games of the open file.
import { edited, gameOfRecord, isGame, tidied, withMainLine } from "../game/game-tree.js";
import { SETTINGS, fullKey, readFrom, storages, writeTo } from "../game/storage.js";
import { FORMAT, read, write } from "./store.js";

/** @import {Key, Stored} from "../types.js" */

/** FNV-1a. A tab and the shared storage often hold the same value, which should move in once. @param {unknown} value */
function groupOf(value) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(value))) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

/** The first release stored the line shown as `record`, and while that was a side line, the game as `mainLine`.
 * @param {any} old @returns {Partial<Stored>} */
function gameOfState({ record, mainLine, game, line, ply, players, draft }) {
  if (!record) return { game: tidied(game), line, ply, players, draft };
  const shown = gameOfRecord(record);
  const whole = mainLine ? edited(gameOfRecord(mainLine), shown.main, () => {}) : shown;
  return { game: whole.main.length ? whole : withMainLine(whole, shown.main), line: shown.main, ply, players, draft };
}

/** @param {any} entry @returns {Partial<Stored>} */
const gameOfEntry = ({ record, fault }) => (record ? { game: gameOfRecord(record) } : { fault });

/** What cannot be converted is stored as it is. @type {(old: unknown, convert: typeof gameOfState, file?: string) => Stored} */
function recordOf(old, convert, file = "") {
  try {
    return { format: FORMAT, name: "", file, ...convert(old) };
  } catch {
    return { format: 0, name: "", file, source: JSON.stringify(old) };
  }
}

/** @param {Stored[]} records Of one group. @param {number} age Orders the groups in the list, in milliseconds. */
async function add(records, age) {
  const group = groupOf(records.map(({ game, draft, source, fault }) => [game, draft, source, fault]));
  const rows = records.map((record, index) => ({ key: /** @type {Key} */ ([group, index, Date.now() - age, ""]), record }));
  const [present] = await read(group, 0);
  // A group that is present may be one that the browser has refused, so it is offered again.
  return { key: (present ?? rows[0]).key, isStored: await write(present ? [present] : rows) };
}

/** Each old value is removed only once the library holds all of it. @param {Storage} storage */
async function moveIn(storage) {
  const [state, earlier, file] = ["state", "earlier", "file"].map((key) => readFrom(storage, key));
  if (Array.isArray(file) && file.some((entry) => entry?.record?.variant)) {
    const { isStored } = await add(file.map((entry) => recordOf(entry, gameOfEntry, "The last file opened")), 1);
    if (isStored) storage.removeItem(fullKey("file"));
  }
  if (Array.isArray(earlier) && earlier.some((snapshot) => isGame(snapshot?.game))) {
    const added = [];
    for (const [at, snapshot] of earlier.entries()) added.push(await add([recordOf(snapshot, gameOfState)], 2 + at));
    if (added.every(({ isStored }) => isStored)) storage.removeItem(fullKey("earlier"));
  }
  if (!(state?.game ?? state?.record)?.variant) return;
  const { key, isStored } = await add([recordOf(state, gameOfState)], 0);
  if (isStored) storage.removeItem(fullKey("state"));
  const { tab, players, seed, paused, halfTurn, effort, showsTerritory, theme, lesson } = state;
  const settings = { key, tab, players, seed, paused, halfTurn, effort, showsTerritory, theme, lesson };
  if (!readFrom(storage, SETTINGS)) writeTo(storage, SETTINGS, settings);
}

async function moveAllIn() {
  for (const storage of storages()) await moveIn(storage);
}

/** Tabs that load together take turns, or each would add the same games. Browsers have no locks under plain HTTP. */
export const migrate = () => (navigator.locks && storages().length ? navigator.locks.request(fullKey("isolde"), moveAllIn) : moveAllIn());
