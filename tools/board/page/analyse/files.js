// Opens and saves PGN. The server reads and writes the text.
import { call, form, gameFields, reasonOf, stream } from "../api.js";
import { byId, control, html, onChange, onClick, setOptions } from "../dom.js";
import { gameOfRecord, tokensOf } from "../game/game-tree.js";
import { showNotice } from "../notice.js";
import { change, loading, state, subscribe, undoable } from "../game/session.js";
import { recall, store } from "../game/storage.js";

/** @import {FileEntry} from "../types.js" */

const MAX_FILE_MB = 8;

/** @type {FileEntry[]} */
let entries = recall("file") ?? [];

/** @param {FileEntry} entry @param {number} index */
function labelOf({ record }, index) {
  if (!record) return `${index + 1}. unreadable`;
  return `${index + 1}. ${record.tags.White ?? "?"} – ${record.tags.Black ?? "?"}, ${record.result}`;
}

function listGames() {
  const choices = entries.map((entry, index) => [String(index), labelOf(entry, index)]);
  setOptions(byId("games"), [["", `Choose one of ${entries.length}`], ...choices]);
  byId("games-choice").hidden = entries.length < 2;
}

/** @param {number} index @param {boolean} isSameFile */
async function showGame(index, isSameFile) {
  const { record, fault = "" } = entries[index];
  control("games").value = String(index);
  if (!record) return showNotice(fault);
  const game = { ...gameOfRecord(record), isFromFile: true };
  const patch = { ...loading(game, game.main.length), tab: "analyse", paused: true };
  // The list itself brings back a game that has not been changed.
  await change(() => (isSameFile && state.game.isFromFile ? patch : undoable(patch)));
}

/** @param {File} file */
async function open(file) {
  if (file.size > MAX_FILE_MB << 20) throw new Error(`the file is larger than ${MAX_FILE_MB} MB`);
  /** @type {FileEntry[]} */
  const read = [];
  for await (const entry of stream("open", file)) read.push(entry);
  const first = read.findIndex((entry) => entry.record);
  const faults = read.flatMap((entry) => entry.fault ?? []);
  if (first < 0) throw new Error(faults[0] ?? "the file holds no game");
  entries = read;
  store("file", entries);
  listGames();
  await showGame(first, false);
  if (faults.length) showNotice(`${faults.length} of the games could not be read: ${faults[0]}`);
}

/** @param {File | undefined} file */
function tryToOpen(file) {
  if (file) open(file).catch((error) => showNotice(`Cannot open ${file.name}: ${reasonOf(error)}`));
}

async function save() {
  const { game } = state;
  const body = form({ ...gameFields(game, game.main), result: game.result });
  for (const tag of Object.entries(game.tags)) body.append("tag", tag.join(" "));
  for (const token of tokensOf(game)) body.append("token", token);
  const { lines } = await call("save", body, "lines");
  const href = URL.createObjectURL(new Blob([lines.join("\n"), "\n"], { type: "application/x-chess-pgn" }));
  html("a", { href, download: `${game.variant}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

listGames();
subscribe(() => state.game.isFromFile || (control("games").value = ""));
onClick("open", () => byId("file").click());
onClick("save", () => save().catch((error) => showNotice(`Cannot save: ${reasonOf(error)}`)));
onChange("games", ({ value }) => value && showGame(Number(value), true));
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
