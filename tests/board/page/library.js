// The library of games and its links: nothing that a person made is lost.
/* global document, IDBObjectStore, IDBTransaction, indexedDB, location -- in the functions that run inside the page */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { anotherTab, movesOf, newGame, openPgn, pick, savePgn, savedMoves, sees, settle } from "./harness.js";
import { board, pageTest } from "./suite.js";

/** @import {Page} from "playwright-core" */

/** @param {string} name */
const sample = (name) => readFileSync(`tests/formats/${name}`, "utf8").trim();

/** The names in the list, once it has that many. @type {(page: Page, count: number) => Promise<string[]>} */
async function listed(page, count) {
  await page.waitForSelector("body[data-mode]");
  await page.click("#tab-library");
  await settle(page);
  await page.waitForSelector(`#records li:nth-child(${count}):last-child`);
  return page.locator("#records b").allTextContents();
}

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
async function reopen(page, text) {
  await page.click("#tab-library");
  await page.locator("#records .wide").filter({ hasText: text }).first().click();
  await page.waitForSelector("#table");
}

/** @type {(page: Page, line: string) => Promise<unknown>} */
const isAt = (page, line) => page.waitForSelector(`#moves [data-line="${line}"][aria-current="true"]`);

/** @type {(page: Page, line: string) => Promise<unknown>} */
const goTo = (page, line) => page.press(`#moves [data-line="${line}"]`, "Enter").then(() => isAt(page, line));

/** @type {(page: Page, hash: string) => Promise<unknown>} */
const follow = (page, hash) => page.evaluate((text) => void (location.hash = text), hash);

/** Runs inside the page. */
function fillStorage() {
  const { put } = IDBObjectStore.prototype;
  Object.assign(globalThis, { emptyStorage: () => (IDBObjectStore.prototype.put = put) });
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

/** @param {Page} page */
async function makeRoom(page) {
  await page.evaluate("emptyStorage(), 0");
  await page.click("#unsaved-retry");
  await page.waitForSelector("#unsaved", { state: "hidden" });
}

pageTest("every game stays in the library until it is deleted, and a name stays text", async (page) => {
  await newGame(page, "tictactoe");
  await pick(page, "b2 a1");
  await page.click("#tab-analyse");
  await page.fill("#name", "<b>Mine</b>");
  await page.click("#set-up");
  await page.click("#setup-done");
  await page.waitForSelector("#moves:empty");
  await page.press("#set-up", "Enter");
  await page.waitForSelector("#setup-done");
  await openPgn(page, '[Variant "queen3x3"]\n1. b2 *');
  await isAt(page, "b2");
  await page.click("#tab-play");
  for (let link = 0; link < 31; link++) {
    await follow(page, `variant=tictactoe&moves=${link % 2 ? "a1" : "c3"}`);
    await page.waitForFunction(() => !location.hash, null, { polling: 5 });
  }
  await page.reload();
  assert.deepEqual((await listed(page, 34)).slice(30), ["Analysis", "games.pgn", "A position being set up", "<b>Mine</b>"]);
  await page.press('[aria-label="Delete <b>Mine</b>"]', "Enter");
  await sees(page, "#notice", "“<b>Mine</b>” is deleted");
  await listed(page, 33).then(() => page.press('[aria-label="Delete games.pgn"]', "Enter"));
  await page.waitForSelector("#records li:nth-child(32):last-child");
  await page.click("#notice-retry");
  await sees(page, "#records", "games.pgn");
  await reopen(page, "being set up");
  await page.waitForSelector("#setup-done");
});

pageTest("two tabs share the library, and where both change one game, both versions stay", async (page) => {
  await newGame(page, "tictactoe");
  await pick(page, "b2");
  await anotherTab(page, (second) => pick(second, "a1"));
  await page.reload();
  await isAt(page, "b2 a1");
  await anotherTab(page, (second) => pick(second, "c3 a3"));
  await pick(page, "c1");
  await sees(page, "#notice", "Another tab has changed");
  await listed(page, 2);
  await reopen(page, "4 moves");
  assert.deepEqual(await movesOf(page), ["b2", "a1", "c3", "a3"]);
  await reopen(page, "3 moves");
  assert.deepEqual(await movesOf(page), ["b2", "a1", "c1"]);
});

pageTest("an edit whose transaction the closing page loses is shown by the next, and stored once there is room", async (page) => {
  await follow(page, "variant=tictactoe&moves=b2");
  await isAt(page, "b2");
  await page.evaluate(() => void (IDBTransaction.prototype.commit = function () {
    this.onabort = null;
    this.abort();
  }));
  await page.fill("#comment", "Last words");
  await page.addInitScript(fillStorage);
  await page.reload();
  await sees(page, "#moves .comment", "Last words");
  await sees(page, "#unsaved:visible", "no room");
  await makeRoom(page);
  await anotherTab(page, (second) => sees(second, "#moves .comment", "Last words").then(() => listed(second, 1)));
});

pageTest("a file is edited and saved whole, with the games that cannot be read", async (page) => {
  const games = ["b2 a1", "a1 a1", "c3 {odd\nspacing}  b2"].map((moves, at) => `[Event "${at}"]\n[Variant "tictactoe"]\n\n1. ${moves} *\n\n`);
  await openPgn(page, games.join(""));
  await sees(page, "#notice", "1 of the games could not be read");
  await page.fill("#comment", "+1.50");
  await page.selectOption("#games", "2");
  await isAt(page, "c3 b2");
  await page.reload();
  await page.selectOption("#games", "0");
  await sees(page, "#moves .comment", "+1.50");
  const saved = await savePgn(page);
  assert.ok(saved.endsWith(`1. b2 a1 {+1.50} *\n\n${games[1]}${games[2]}`), saved);
  await page.fill("#comment", "");
  await openPgn(page, saved);
  await sees(page, "#moves .comment", "+1.50");
  await openPgn(page, games.join("").replace("odd", "é"), "latin1");
  await sees(page, "#notice", /leave out the rest of the file: game 3.*not UTF-8/);
});

pageTest("a file's menu follows its edits, also those of another tab", async (page) => {
  await openPgn(page, '[Variant "tictactoe"]\n1. a1 *\n\n[Variant "tictactoe"]\n1. c3 *');
  await isAt(page, "a1");
  await anotherTab(page, (second) => second.fill("#name", "Theirs").then(() => sees(page, "#games", "Theirs")));
  await page.fill("#name", "Mine");
  await page.selectOption("#games", "1");
  await sees(page, "#save", "Save all 3 games");
  assert.deepEqual(await page.locator("#games option").allTextContents(), ["1. Theirs", "1. Mine", "2. Tic-tac-toe"]);
});

pageTest("a result and its tags outlast a tried move and another main line", async (page) => {
  const tags = '[Variant "tictactoe"]\n[Termination "abandoned"]\n[TerminationDetails "gone"]\n[MatchId "7"]\n';
  const isWhole = /\[Result "0-1"\][^]*\[MatchId "7"\][^]*\[Termination "abandoned"\]\n\[TerminationDetails "gone"\]/;
  await openPgn(page, `${tags}\n0-1`);
  await sees(page, "#status", "Amber wins");
  await pick(page, "b2");
  const tried = await savePgn(page);
  assert.match(tried, isWhole);
  assert.match(tried, /\n\(1\. b2\) 0-1\n/);
  await openPgn(page, tried);
  await sees(page, "#status", "Amber wins");
  await goTo(page, "b2");
  await openPgn(page, `${tags}\n1. b2 a1 (1... c1) 2. c3 0-1`);
  await goTo(page, "b2 c1");
  await page.press("#promote", "Enter");
  await sees(page, "#moves .variation", "The game ended here, 0-1");
  await page.reload();
  await goTo(page, "b2 a1");
  await page.press("#promote", "Enter");
  await page.waitForSelector('#moves > [data-line="b2 a1 c3"]');
  assert.match(await savePgn(page), isWhole);
  assert.equal(await savedMoves(page), "1. b2 a1 (1... c1) 2. c3 0-1");
});

pageTest("playing on in other people's game names the new players, and keeps theirs", async (page) => {
  await newGame(page, "queen 5 5", [{ kind: "person" }, { kind: "random" }]);
  await openPgn(page, '[Variant "queen5x5"]\n[White "Ann"]\n[Black "Bob"]\n[Termination "adjudication"]\n\n1. c3 a1 1-0');
  await sees(page, "#status", "Blue wins: it was adjudicated.");
  await page.click("#tab-play");
  await sees(page, "#players", "You");
  assert.match(String(await page.textContent("#status")), /Blue wins/);
  await pick(page, "d3");
  await page.waitForSelector("#moves > button:nth-of-type(4)");
  assert.deepEqual(await listed(page, 2), ["Person – Random", "games.pgn"]);
  await reopen(page, "games.pgn");
  assert.match(await savePgn(page), /\[Black "Bob"\][^]*c3 a1 1-0/);
});

const LINKED = "{Start} 1. b2! {α <i>} 1... b1? ({Better} 1... a1 $10 2. c3) 2. a1 0-1";

/** @param {Page} page */
async function assertLinkedGame(page) {
  await isAt(page, "b2 a1");
  assert.match(await savePgn(page), /\[White "Ann"\][^]*\[Termination "time forfeit"\]/);
  assert.deepEqual([await savedMoves(page), await page.inputValue("#name")], [LINKED, "Final"]);
}

pageTest("a link carries the whole game, and says where it is too long or cut short", async (page) => {
  const share = () => page.press("#share", "Enter");
  await openPgn(page, `[Variant "tictactoe"]\n[White "Ann"]\n[Termination "time forfeit"]\n\n${LINKED}`);
  await goTo(page, "b2 a1");
  await page.fill("#name", "Final");
  await share();
  await page.waitForSelector("#link");
  const { hash } = new URL(await page.inputValue("#link"));
  await page.fill("#comment", randomBytes(3000).toString("base64"));
  assert.ok(await page.isHidden("#link"));
  await share();
  await sees(page, "#link-label", "will cut it");
  await openPgn(page, `[Variant "tictactoe"]\n1. c3 {${randomBytes(30_000).toString("base64")}} *`);
  await isAt(page, "c3");
  await share();
  await sees(page, "#notice", "too long");
  for (const length of [6, 90, hash.length - 2]) {
    await page.press("#notice-close", "Enter");
    await follow(page, hash.slice(0, length));
    await sees(page, "#notice:visible", "cut short");
  }
  await follow(page, `${hash}.`);
  await assertLinkedGame(page);
}, {}, /without reaching the stream end/);

pageTest("released links open at their move, and a bad one says why", async (page) => {
  await follow(page, "variant=isolation&moves=c1c2%2Ca1+d8d7%2Ca2&ply=1");
  await isAt(page, "c1c2,a1");
  assert.deepEqual(await movesOf(page), ["c1c2,a1", "d8d7,a2"]);
  await follow(page, "variant=chess");
  await sees(page, "#notice", /Cannot open the link: unknown variant 'chess'\.\s/);
  await page.goto(`${board.address}?${sample("board-link.txt")}`);
  await assertLinkedGame(page);
});

/** Gives the page what an earlier release stored. @type {(page: Page, stored: Record<string, Record<string, string>>) => Promise<void>} */
async function upgradeFrom(page, stored) {
  await page.evaluate((storages) => {
    for (const name of /** @type {const} */ (["sessionStorage", "localStorage"])) {
      globalThis[name].clear();
      for (const [key, text] of Object.entries(storages[name] ?? {})) globalThis[name].setItem(location.pathname.slice(1) + key, text);
    }
  }, stored);
  await page.reload();
}

pageTest("what the first release stored moves in whole", async (page) => {
  await upgradeFrom(page, { ...JSON.parse(sample("board-storage.json")), sessionStorage: { state: sample("board-state.json") } });
  await isAt(page, "b2 c1");
  assert.equal(await savedMoves(page), "1. b2 a1 {+0.00/8 0.001000s} (1... c1) 2. c3 *");
  assert.match(await savePgn(page), /\[Black "Random"\]/);
  assert.deepEqual((await listed(page, 3)).sort(), ["Ann – Bob", "Person – Random", "The last file opened"]);
  await reopen(page, "The last file");
  assert.match(await savePgn(page), /\[White "Ann"\][^]*1\. b2 a1 [^]*0-1\n[^]*\[White "Cy"\][^]*1\. c3 \*/);
});

pageTest("what the last release stored moves in whole, and only once", async (page) => {
  await upgradeFrom(page, JSON.parse(sample("board-storage-2.json")));
  await isAt(page, "b2 a1");
  assert.equal(await savedMoves(page), "1. b2 {+1.50} 1... a1 {Mine} ({Or} 1... c1!?) 0-1");
  assert.equal(await page.getAttribute("html", "data-theme"), "dark");
  await page.reload();
  assert.deepEqual((await listed(page, 5)).sort(), ["A position being set up", "Analysis", "Ann – Bob", "Person – Person", "The last file opened"]);
  await reopen(page, "Person – Person");
  await page.click("#tab-analyse");
  assert.equal(await savedMoves(page), "1. a1 b1 2. c3 (2. a2) *");
  await reopen(page, "being set up");
  await page.waitForSelector('.editable[aria-label="d4, Blue"]');
  await reopen(page, "The last file");
  assert.match(await savePgn(page), /\[Termination "abandoned"\][^]*\{\+1\.50\}[^]*0-1\n[^]*\[White "Cy"\][^]*1\. c3 \*/);
});

pageTest("tabs that load together move each old game in once", async (page) => {
  await page.evaluate((stored) => {
    for (const [key, text] of Object.entries(stored)) localStorage.setItem(location.pathname.slice(1) + key, text);
    // Two copies of the module stand for the tabs. The clock moves at each reading, so that their keys differ.
    let time = Date.now();
    Date.now = () => (time += 100);
    const script = /** @type {HTMLScriptElement} */ (document.querySelector("script")).src;
    return Promise.all([1, 2].map((tab) => import(new URL(`library/migration.js#${tab}`, script).href))).then((tabs) =>
      Promise.all(tabs.map(({ migrate }) => migrate())),
    );
  }, /** @type {Record<string, string>} */ (JSON.parse(sample("board-storage-2.json")).localStorage));
  await listed(page, 5);
  await sees(page, "#records", "A file of 3 games");
});

pageTest("stored records open, and one that cannot be read is kept", async (page) => {
  const rows = JSON.parse(sample("board-library.json"));
  const refused = { ...rows[0].record, name: "Refused", file: "", game: { ...rows[0].record.game, variant: "chess" } };
  rows.push({ key: ["later", 0, 1, "v"], record: { format: 99 } }, { key: ["refused", 0, 2, "v"], record: refused });
  await page.evaluate(async (all) => {
    const request = indexedDB.open(`${location.pathname.slice(1)}isolde`);
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction("games", "readwrite");
    for (const { key, record } of all) transaction.objectStore("games").put(record, key);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  }, rows);
  await upgradeFrom(page, { sessionStorage: { "isolde-settings": JSON.stringify({ key: rows.at(-1).key }) } });
  await sees(page, "#notice", "cannot be shown, and stays under Games");
  assert.deepEqual((await listed(page, 4)).slice(-2), ["Refused", "A game that cannot be read"]);
  await reopen(page, "2 moves");
  await page.waitForSelector('.editable[aria-label="c3, Blue"]');
  await reopen(page, "A file of 2 games");
  assert.equal(await savedMoves(page), "1. b2 {+1.50} {Or} 1... c1!? (1... a1 {Mine} {The game ended here, 0-1; Termination: abandoned}) *");
  assert.match(await savePgn(page), /\[White "Ann"\][^]*\[Event "Bad"\]/);
  assert.equal(await page.inputValue("#name"), "Final");
});

pageTest("where storage is full, the page says so, keeps what it had, and stores the rest later", async (page) => {
  await newGame(page, "tictactoe");
  await pick(page, "b2");
  await page.evaluate(fillStorage);
  await pick(page, "a1");
  await sees(page, "#unsaved:visible", "no room");
  await anotherTab(page, async (second) => assert.deepEqual(await movesOf(second), ["b2"]));
  await makeRoom(page);
  await page.reload();
  await isAt(page, "b2 a1");
});
