// Opens and saves PGN, which the server reads and writes. A file is a collection: its games are one group of the library.
import { call, form, gameFields, reasonOf, stream } from "../api.js";
import { byId, control, html, onChange, onClick, setOptions } from "../dom.js";
import { gameOfRecord, tagOf, tokensOf } from "../game/game-tree.js";
import { foreignPieces, playersOf, titleOf } from "../game/games.js";
import { showNotice } from "../notice.js";
import { change, opening, state, subscribe, view } from "../game/session.js";
import { FORMAT, find, isReadable, newId, newKey, otherTabs, read, readKeys, write } from "./store.js";

/** @import {FileEntry, Game, Key, Stored} from "../types.js" */

const MAX_FILE_MB = 8;

/** The games that the menu lists. @type {Key[]} */
let listed = [];
/** By key. A record never changes, so it is read once for its label. @type {Map<string, string>} */
const labels = new Map();

/** @param {Game} game @returns {Promise<string>} */
export async function pgnOf(game) {
  const body = form({ ...gameFields(game, game.main), result: game.result });
  for (const tag of Object.entries(game.tags)) body.append("tag", tag.join(" "));
  for (const token of tokensOf(game)) body.append("token", token);
  return (await call("save", body, "lines")).lines.join("\n");
}

/** @param {Blob} text @returns {Promise<FileEntry[]>} */
export async function entriesIn(text) {
  if (text.size > MAX_FILE_MB << 20) throw new Error(`it is larger than ${MAX_FILE_MB} MB`);
  const entries = [];
  for await (const entry of stream("open", text)) entries.push(entry);
  return entries;
}

/** @type {(entry: FileEntry, index: number) => Partial<Stored>} */
function gameOfEntry({ record, fault }, index) {
  if (!record) return { fault };
  // With no Variant tag the game is only assumed, so its pieces must not be taken for others.
  const pieces = !tagOf(record, "Variant") && foreignPieces(tagOf(record, "FEN"), record.fen);
  return pieces ? { fault: `game ${index + 1} has ${pieces}, and no Variant tag to name its game` } : { game: gameOfRecord(record) };
}

/** @param {File} file */
async function open(file) {
  const group = newId();
  const rows = (await entriesIn(file)).map((entry, index) => ({
    key: newKey(group, index),
    record: { format: FORMAT, name: "", file: file.name, source: entry.lines.join("\n"), ...gameOfEntry(entry, index) },
  }));
  const first = rows.find(({ record }) => record.game);
  const faults = rows.flatMap(({ record }) => record.fault ?? []);
  if (!first) throw new Error(faults[0] ?? "the file holds no game");
  await write(rows);
  await change(() => opening(first));
  if (!faults.length) return;
  const lengthOf = (/** @type {string} */ text) => text.replace(/[\s\0]/g, "").length;
  const isCut = rows.at(-1)?.record.fault && lengthOf(rows.map(({ record }) => record.source).join("")) < lengthOf(await file.text());
  const cut = `Reading stopped early, so saving will leave out the rest of the file: ${faults.at(-1)}`;
  showNotice(isCut ? cut : `${faults.length} of the games could not be read: ${faults[0]}`);
}

/** @param {File | undefined} file */
function tryToOpen(file) {
  if (file) open(file).catch((error) => showNotice(`Cannot open ${file.name}: ${reasonOf(error)}`));
}

/** A game that has not been edited, or could not be read, is written as its file had it. */
async function save() {
  const { key, file, name, game } = state;
  const records = file && key ? (await read(key[0])).map(({ record }) => record) : [];
  const texts = [];
  for (const record of records.length ? records : [{ game, source: "" }]) {
    const text = record?.source || (record?.game && (await pgnOf(record.game)));
    if (text) texts.push(`${text.trim()}\n\n`);
  }
  const href = URL.createObjectURL(new Blob(texts, { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${(file || name || game.variant).replace(/\.pgn$/i, "")}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Stored | undefined} record */
function labelOf(record) {
  if (!isReadable(record) || !record?.game) return "cannot be read";
  const { name, game } = record;
  return (name || playersOf(game) || titleOf(game.variant, view.games)) + (game.result === "*" ? "" : `, ${game.result}`);
}

/** @param {Key[]} keys Of one group. */
async function readLabels(keys) {
  const [first, second] = keys.filter((key) => !labels.has(String(key)));
  if (!first) return;
  const rows = await (second ? read(first[0]) : read(first[0], first[1]));
  for (const { key, record } of rows) labels.set(String(key), `${key[1] + 1}. ${labelOf(record)}`);
}

async function listGames() {
  const { key: own, file } = state;
  const keys = file && own ? await readKeys(own[0]) : [];
  await readLabels(keys);
  if (own?.[0] !== state.key?.[0]) return;
  if (String(keys) !== String(listed)) setOptions(byId("games"), keys.map((key, at) => [String(at), labels.get(String(key)) ?? ""]));
  listed = keys;
  const at = keys.findIndex((key) => key[3] === state.key?.[3] && key[1] === state.key[1]);
  control("games").value = String(at < 0 ? keys.findLastIndex((key) => key[1] === state.key?.[1]) : at);
  byId("games-label").textContent = `Games in ${file}`;
  byId("games-choice").hidden = keys.length < 2;
  byId("save").textContent = keys.length < 2 ? "Save PGN" : `Save all ${keys.length} games`;
}

subscribe(listGames);
otherTabs.addEventListener("message", () => view && listGames());
for (const id of ["open", "library-open"]) onClick(id, () => byId("file").click());
onClick("save", () => save().catch((error) => showNotice(`Cannot save: ${reasonOf(error)}`)));
onChange("games", ({ value }) => change(async () => opening(await find(listed[Number(value)]))).then(listGames));
onChange("file", (input) => {
  tryToOpen(input.files?.[0]);
  input.value = "";
});
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  tryToOpen(event.dataTransfer.files[0]);
});
