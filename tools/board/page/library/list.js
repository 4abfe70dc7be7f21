// The Games view: all that the library holds, the latest first.
import { byId, html } from "../dom.js";
import { newGame } from "../game/game-tree.js";
import { playersOf, titleOf } from "../game/games.js";
import { showNotice } from "../notice.js";
import { change, loading, opening, state, view } from "../game/session.js";
import { find, isReadable, otherTabs, read, readKeys, write, writeRefused } from "./store.js";

/** @import {Key, Stored} from "../types.js" */

/** @typedef {{keys: Key[], record?: Stored, time: number}} Item One game, or all the games of a file. */

/** A record is read only for the first game of each group, since a file may have thousands. */
async function listItems() {
  const groups = Map.groupBy(await readKeys(), ([group]) => group);
  /** @type {(group: [string, Key[]]) => Promise<Item[]>} */
  const itemsOf = async ([group, keys]) => {
    const rows = await read(group, keys[0][1]);
    if (rows[0]?.record?.file) return [{ keys, record: rows[0].record, time: Math.max(...keys.map((key) => key[2])) }];
    return rows.map(({ key, record }) => ({ keys: [key], record, time: key[2] }));
  };
  return (await Promise.all([...groups].map(itemsOf))).flat().sort((first, second) => second.time - first.time);
}

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** A name, and a line about it. @param {Item} item */
function describe({ keys, record }) {
  if (record?.file) return [String(record.file), `A file of ${counted(keys.length, "game")}`];
  if (!isReadable(record) || !record?.game) return ["A game that cannot be read", "It is kept, since another version of this page may read it"];
  const { name, game, draft } = record;
  const facts = [titleOf(game.variant, view.games), counted(game.main.length, "move"), game.result === "*" ? "" : game.result];
  return [name || playersOf(game) || (draft ? "A position being set up" : "Analysis"), facts.filter(Boolean).join(" · ")];
}

/** @param {Item} item */
async function open({ keys, record }) {
  if (!record?.file) return opening(await find(keys[0]));
  if (keys[0][0] === state.key?.[0]) return { tab: "analyse" };
  const rows = await read(keys[0][0]);
  return opening(rows.find((row) => isReadable(row.record) && row.record?.game) ?? rows[0]);
}

/** @param {Item} item */
async function remove(item) {
  const [[group, , , version]] = item.keys;
  const isRemoved = (/** @type {Key} */ key) => key[0] === group && (!!item.record?.file || key[3] === version);
  const rows = (await read(group)).filter(({ key }) => isRemoved(key));
  if (state.key && isRemoved(state.key)) await change(loading(newGame(state.game.variant)));
  if (rows.length) {
    await write(rows.map(({ key }) => ({ key })));
    showNotice(`“${describe(item)[0]}” is deleted`, () => write(rows).then(showLibrary), "Undo");
  }
  await writeRefused();
  await showLibrary();
}

/** @param {Item} item */
function drawItem(item) {
  const [name, facts] = describe(item);
  const date = new Date(item.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const isCurrent = item.keys.some((key) => String(key) === String(state.key));
  const opener = html("button", { class: "wide", "aria-current": isCurrent }, html("b", {}, name), html("span", { class: "small" }, `${facts} · ${date}`));
  const remover = html("button", { class: "quiet", "aria-label": `Delete ${name}` }, "Delete");
  opener.addEventListener("click", () => change(() => open(item)));
  remover.addEventListener("click", () => remove(item));
  return html("li", { class: "row spread" }, opener, remover);
}

export async function showLibrary() {
  const items = await listItems();
  const hadFocus = byId("records").contains(document.activeElement);
  byId("records").replaceChildren(...items.map(drawItem));
  if (hadFocus) byId("records").focus();
}

otherTabs.addEventListener("message", () => view && state.tab === "library" && showLibrary());
