// Analysis, records and links: nothing that a person made is lost.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BUILD, movesOf, newGame, openPgn, pick, savePgn, sees } from "./harness.js";
import { folder, pageTest } from "./suite.js";

/** @import {Page} from "playwright-core" */

const PERSON = { kind: "person" };

/** @param {Page} page */
const savedMoves = async (page) => (await savePgn(page)).split("\n\n")[1].replaceAll("\n", " ");

pageTest("analysis proves moves, finds the losing one, and returns from a side line", async (page) => {
  await newGame(page, "tictactoe");
  await pick(page, "b2 b1 a1 c3 a3 c1 a2");
  assert.equal(await page.locator(".square.winning").count(), 3);
  await page.click("#tab-analyse");
  await sees(page, "#verdict", "Amber threw away a draw with 1... b1 (proven)");
  await page.click("#verdict");
  await page.waitForSelector('[data-step="b1"][aria-label*="proven loss"]');
  await page.waitForSelector('[data-step="a1"][aria-label*="proven draw"]');
  await pick(page, "a1");
  await page.click("#main-line");
  await sees(page, "#moves", "a2");
  assert.equal(await page.locator("#graph .blunder").count(), 1);
});

pageTest("analysis shows the book's win at the start, and the loss after it", async (page) => {
  await newGame(page, "queen", [PERSON, PERSON]);
  await page.click("#tab-analyse");
  await page.waitForSelector('[data-step="d4"][aria-label*="proven win"]');
  await pick(page, "d4");
  await page.waitForSelector('[data-step="b1"][aria-label*="proven loss"]');
});

pageTest("a side line does not cost the game that is being played", async (page) => {
  await newGame(page, "tictactoe", [PERSON, { kind: "random" }]);
  await pick(page, "b2");
  await page.waitForSelector('#moves > button:nth-of-type(2)');
  const game = await movesOf(page);
  await page.click("#tab-analyse");
  await page.click("#to-start");
  await pick(page, "a1");
  await sees(page, "#main-line:visible", "Back");
  await page.click("#tab-play");
  await sees(page, "#status", "paused");
  await page.click("#resume-game");
  await sees(page, "#moves", "b2");
  assert.deepEqual(await movesOf(page), game);
});

pageTest("a position by FEN or by clicks, with estimates and territory", async (page) => {
  await page.click("#tab-analyse");
  await page.selectOption("#effort", "1000");
  await sees(page, ".square .key", "%");
  await page.fill("#fen", "7/7 w");
  await page.press("#fen", "Enter");
  await sees(page, "#notice", "FEN");
  await page.click("#notice-close");
  await page.fill("#fen", "Q6/*******/7/7/7/7/6q w");
  await page.press("#fen", "Enter");
  await sees(page, "#territory-count", "Blue 6, Amber 34, level 0");
  await page.click("#set-up");
  await page.click("#setup-clear");
  for (const [cell, square] of ["Q b2", "Q c2", "q f6", "* d4"].map((pair) => pair.split(" "))) {
    await page.click(`[data-cell="${cell}"]`);
    await page.click(`[data-step="${square}"]`);
  }
  await page.selectOption("#setup-side", "1");
  await page.click("#setup-done");
  await page.waitForSelector("#fen");
  assert.equal(await page.inputValue("#fen"), "7/5q1/7/3*3/7/2Q4/7 b - - 0 1");
});

pageTest("the referee's records survive a round trip", async (page) => {
  const engine = ["-engine", `cmd=${BUILD}/isolde`, "depth=2"];
  const file = `${folder}/match.pgn`;
  const match = [...engine, "name=one", ...engine, "name=two", "-variant", "knight5x5", "-rounds", "1"];
  execFileSync(`${BUILD}/isolde-match`, [...match, "-quiet", "-pgnout", `file=${file}`], { timeout: 60_000 });
  const games = readFileSync(file, "utf8").split(/(?=\[Event )/);
  await openPgn(page, games.join(""));
  await sees(page, "#caption", "one (Blue) – two (Amber)");
  assert.equal(await savePgn(page), games[0]);
  await page.selectOption("#games", "1");
  await sees(page, "#caption", "two (Blue) – one (Amber)");
  assert.equal(await savePgn(page), games[1]);
});

pageTest("a played game is saved and opened as UTF-8, and a file's text stays text", async (page) => {
  await newGame(page, "quarto");
  await pick(page, "C b2 D");
  await page.click("#tab-analyse");
  const saved = await savePgn(page);
  assert.match(saved, /1\. C b2,D \*/);
  const markup = "<img src=x onerror=alert(1)>";
  await openPgn(page, `${saved.replace("Person", markup)}[Event "?"]\n\n1. <b>d4</b> *\n`);
  await sees(page, "#caption", markup);
  await sees(page, "#notice", "illegal move '<b>d4</b>'");
  await openPgn(page, saved.replace("Person", "Café"), "latin1");
  await sees(page, "#notice", "not UTF-8");
  await openPgn(page, `\uFEFF${saved.replace("Person", "α–β")}`);
  await sees(page, "#caption", "α–β");
  await openPgn(page, "");
  await sees(page, "#notice", "the file holds no game");
  assert.deepEqual(await movesOf(page), ["C", "b2,D"]);
});

pageTest("comments, marks and variations are shown, edited and saved, from any line", async (page) => {
  const moves = "{Start} 1. b2! {The centre} 1... b1? ({Better} 1... a1 $10 2. c3 (2. a2) 2... a3) 2. a1 0-1";
  await openPgn(page, `[Variant "tictactoe"]\n[White "Ann"]\n[Termination "time forfeit"]\n\n${moves}`);
  await sees(page, "#status", "Amber wins: Blue ran out of time.");
  await sees(page, "#verdict", "The game was not played out. On the board: Amber threw away a draw");
  await page.click('#moves [data-line="b2 a1 a2"]');
  await sees(page, "#caption", "A side line");
  assert.match(await savePgn(page), /\[White "Ann"\][^]*\[Termination "time forfeit"\]/);
  assert.equal(await savedMoves(page), moves);
  await page.fill("#comment", "<b>Mine</b> }");
  await page.selectOption("#mark", "!?");
  await page.reload();
  await sees(page, "#moves .comment", "<b>Mine</b>");
  assert.equal(await savedMoves(page), moves.replace("(2. a2)", "(2. a2!? {<b>Mine</b> )})"));
  await page.click("#promote");
  await page.waitForSelector('#moves > [data-line="b2 a1 a2"]');
  assert.doesNotMatch(await savePgn(page), /Termination/);
  await page.click('#moves [data-line="b2 b1"]');
  await page.click("#prune");
  await page.waitForSelector('#moves [data-line="b2 b1"]', { state: "detached" });
  await page.click("#bring-back");
  await page.waitForSelector('#moves [data-line="b2 b1 a1"]');
});

pageTest("moves entered in Analyse are the game, and another try is a variation", async (page) => {
  await newGame(page, "tictactoe");
  await page.click("#tab-analyse");
  await pick(page, "b2 a1 c3 a3 a2");
  for (const line of ["b2 a1 c3 a3", "b2 a1 c3"]) {
    await page.click("#back");
    await page.waitForSelector(`[data-line="${line}"][aria-current="true"]`);
  }
  await pick(page, "c1");
  await page.click("#main-line");
  await page.waitForSelector('[data-line="b2 a1 c3"][aria-current="true"]');
  assert.equal(await savedMoves(page), "1. b2 a1 2. c3 a3 (2... c1) 3. a2 *");
});

pageTest("whatever replaces a game can be undone", async (page) => {
  await newGame(page, "tictactoe");
  await pick(page, "b2 a1");
  const ways = [
    () => page.click("#set-up").then(() => page.click("#setup-done")),
    () => page.press("#fen", "Enter"),
    () => openPgn(page, '[Variant "queen3x3"]\n*'),
    async () => {
      await page.click("#tab-play");
      await page.click("#new-game");
      await page.locator("fieldset [name=kind]").nth(1).selectOption("best");
      await page.locator("fieldset [name=skill]").nth(1).press("Enter");
    },
  ];
  for (const replace of ways) {
    await page.click("#tab-analyse");
    await page.waitForSelector("#fen");
    await replace();
    await page.waitForSelector("#moves:empty");
    await page.reload();
    await page.click("#bring-back");
    await page.waitForSelector('#moves [data-line="b2 a1"]');
  }
});

pageTest("Keep position drops how the game ended, and keeps its other tags and moves", async (page) => {
  await openPgn(page, '[Event "Final"]\n[Variant "tictactoe"]\n[Termination "abandoned"]\n\n1. b2 a1 2. c3 1-0');
  await page.click('#moves [data-line="b2 a1"]');
  await page.click("#tab-play");
  await page.click("#new-game");
  await page.locator("fieldset [name=kind]").nth(1).selectOption("person");
  await page.click("#keep");
  await page.waitForSelector("dialog", { state: "hidden" });
  await pick(page, "a3");
  await page.click("#tab-analyse");
  const saved = await savePgn(page);
  assert.match(saved, /^\[Event "Final"\][^]*1\. b2 a1 2\. a3 \(2\. c3\) \*/);
  assert.doesNotMatch(saved, /Termination/);
});

pageTest("a game that the first release stored opens whole", async (page) => {
  const stored = readFileSync("tests/formats/board-state.json", "utf8");
  await page.evaluate((text) => sessionStorage.setItem(Object.keys(sessionStorage).find((key) => key.endsWith("state")) ?? "", text), stored);
  await page.reload();
  await page.waitForSelector('[data-line="b2 c1"][aria-current="true"]');
  assert.equal(await savedMoves(page), "1. b2 a1 {+0.00/8 0.001000s} (1... c1) 2. c3 *");
  assert.match(await savePgn(page), /\[Black "Random"\]/);
});

pageTest("a link opens its line at its move, and a bad one says why", async (page) => {
  await openPgn(page, '[Variant "isolation"]\n1. c1c2,a1 d8d7,a2 *');
  await page.click('#moves [data-line="c1c2,a1"]');
  await page.waitForSelector('[data-line="c1c2,a1"][aria-current="true"]');
  await page.click("#share");
  const link = await page.inputValue("#link");
  await newGame(page, "tictactoe");
  await page.goto(link);
  await page.waitForSelector('[data-line="c1c2,a1"][aria-current="true"]');
  assert.deepEqual(await movesOf(page), ["c1c2,a1", "d8d7,a2"]);
  await page.goto(link.replace("isolation", "chess"));
  await sees(page, "#notice", /Cannot open the link: unknown variant 'chess'\.\s/);
});

pageTest("playing on in other people's game names the new players, and keeps theirs", async (page) => {
  await newGame(page, "queen 5 5", [PERSON, { kind: "random" }]);
  await openPgn(page, '[Variant "queen5x5"]\n[White "Ann"]\n[Black "Bob"]\n[Termination "adjudication"]\n\n1. c3 a1 1-0');
  await sees(page, "#status", "Blue wins: it was adjudicated.");
  await page.click("#tab-play");
  await sees(page, "#players", "You");
  assert.match(String(await page.textContent("#status")), /Blue wins/);
  await openPgn(page, '[Variant "queen5x5"]\n[White "Ann"]\n[Black "Bob"]\n\n1. c3 a1 *');
  await sees(page, "#status", "Blue: choose");
  await page.click("#tab-play");
  await sees(page, "#status", "You (Blue)");
  await pick(page, "d3");
  await page.waitForSelector("#moves > button:nth-of-type(4)");
  await page.click("#tab-analyse");
  assert.match(await savePgn(page), /\[Black "Random"\]/);
  await page.click("#bring-back");
  await page.waitForSelector("#moves > button:nth-of-type(3)", { state: "detached" });
  assert.match(await savePgn(page), /\[Black "Bob"\]/);
});

pageTest("a set-up that a file replaces can be brought back", async (page) => {
  await page.click("#tab-analyse");
  await page.click("#set-up");
  await page.waitForSelector("#setup-done");
  await openPgn(page, '[Variant "tictactoe"]\n1. b2 *');
  await page.waitForSelector("#setup-done", { state: "hidden" });
  await page.click("#bring-back");
  await page.waitForSelector("#setup-done");
});

pageTest("where storage is full, the game comes first, and at last the page says so", async (page) => {
  /** @param {string} name */
  const fillUp = (name) =>
    page.evaluate((key) => {
      const prefix = Object.keys(globalThis.sessionStorage).find((other) => other.endsWith("state"))?.slice(0, -5);
      for (let size = 0, step = 1 << 23; step >= 1; step /= 2) {
        try {
          globalThis.sessionStorage.setItem(prefix + key, "x".repeat(size + step));
          size += step;
        } catch {
          // It is too much; half as much is tried next.
        }
      }
    }, name);
  await page.click("#tab-analyse");
  await page.waitForSelector("#comment");
  await fillUp("file");
  await page.fill("#comment", "Kept");
  await page.reload();
  await sees(page, "#moves .comment", "Kept");
  await fillUp("another page's");
  await page.fill("#comment", "Too long for the room that is left");
  await sees(page, "#notice", "no room for this game");
  await page.reload();
  await sees(page, "#moves .comment", "Kept");
});
