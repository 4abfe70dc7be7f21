// Opens and saves PGN, which the server reads and writes. A file is a collection: its games are one group of the library.
import { call, form, gameFields, reasonOf, stream } from "../api.js";
import { byId, control, html, onChange, onClick, setOptions } from "../dom.js";
import { gameOfRecord, tokensOf } from "../game/game-tree.js";
import { foreignPieces, playersOf } from "../game/games.js";
import { showNotice } from "../notice.js";
import { change, opening, state, subscribe } from "../game/session.js";
import { FORMAT, find, isReadable, newId, newKey, read, write } from "./store.js";

/** @import {FileEntry, Game, Key, Stored} from "../types.js" */

const MAX_FILE_MB = 8;

/** The collection that the menu lists. */
let listed = { group: "", keys: /** @type {Key[]} */ ([]) };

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
  const tag = (/** @type {string} */ name) => Object.entries(record.tags).find(([key]) => key.toLowerCase() === name)?.[1];
  const pieces = !tag("variant") && foreignPieces(tag("fen") ?? "", record.fen);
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
  return `${record.name || playersOf(record.game) || record.game.variant}, ${record.game.result}`;
}

async function listGames() {
  const group = state.file ? (state.key?.[0] ?? "") : "";
  if (group !== listed.group) {
    const rows = group ? await read(group) : [];
    if (group && group !== state.key?.[0]) return;
    listed = { group, keys: rows.map(({ key }) => key) };
    setOptions(byId("games"), rows.map(({ key, record }, at) => [String(at), `${key[1] + 1}. ${labelOf(record)}`]));
  }
  const own = listed.keys.findIndex((key) => key[3] === state.key?.[3]);
  control("games").value = String(own < 0 ? listed.keys.findIndex((key) => key[1] === state.key?.[1]) : own);
  byId("games-label").textContent = `Games in ${state.file}`;
  byId("games-choice").hidden = listed.keys.length < 2;
  byId("save").textContent = listed.keys.length < 2 ? "Save PGN" : `Save all ${listed.keys.length} games`;
}

subscribe(listGames);
for (const id of ["open", "library-open"]) onClick(id, () => byId("file").click());
onClick("save", () => save().catch((error) => showNotice(`Cannot save: ${reasonOf(error)}`)));
onChange("games", ({ value }) => change(async () => opening(await find(listed.keys[Number(value)]))).then(listGames));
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
