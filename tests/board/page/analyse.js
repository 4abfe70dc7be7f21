// Analysis, and the editing of a game.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { BUILD, movesOf, newGame, openPgn, pick, retype, savePgn, savedMoves, sees } from "./harness.js";
import { folder, pageTest } from "./suite.js";

const PERSON = { kind: "person" };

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
  await page.waitForSelector('#moves [data-line="b2"][aria-current="true"]');
  assert.equal(await page.locator("#graph .blunder").count(), 1);
  // The same positions, which are all proven by now.
  await openPgn(page, '[Variant "tictactoe"]\n[Start "assumed"]\n\n1. b2 b1 2. a1 c3 3. a3 c1 4. a2 1-0');
  await sees(page, "#verdict", "No move is blamed, since the start is only assumed");
  assert.equal(await page.locator("#graph .blunder, #moves .losing").count(), 0);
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
  // The book proves every move of the empty board, so estimates need a position outside it.
  await page.fill("#fen", "7/4q2/7/1Q1*3/7/7/7 b");
  await page.press("#fen", "Enter");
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
  await page.fill("#comment", "Edited");
  await page.fill("#comment", "");
  await page.selectOption("#games", "1");
  await sees(page, "#caption", "two (Blue) – one (Amber)");
  assert.equal(await savePgn(page), games.join(""));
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
  await page.click('#moves [data-line="b2 a1"]');
  await page.waitForSelector('#moves [data-line="b2 a1"][aria-current="true"]');
  await page.fill("#lead", "Best");
  assert.match(await savedMoves(page), /\(\{Best\} 1\.\.\. a1 /);
  await page.click('#moves [data-line="b2 a1 a2"]');
  await page.click("#promote");
  await page.waitForSelector('#moves > [data-line="b2 a1 a2"]');
  assert.doesNotMatch(await savePgn(page), /\[Termination/);
  // In one step, so that the second click comes before the first has taken effect.
  await page.evaluate(`document.querySelector('#moves [data-line="b2 b1"]').click(), document.querySelector("#prune").click()`);
  await page.waitForSelector('#moves [data-line="b2 b1"]', { state: "detached" });
  await page.click("#notice-retry");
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
  await openPgn(page, await savePgn(page));
  await page.waitForSelector('[data-line="b2 a1 c3 a3 a2"][aria-current="true"]');
  await pick(page, "c2");
  assert.equal(await savedMoves(page), "1. b2 a1 2. c3 a3 (2... c1) 3. a2 c2 *");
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

pageTest("a FEN of another game is not taken for this one, and Analyse and Set up choose their game", async (page) => {
  await page.click("#tab-analyse");
  await page.fill("#fen", "7/7/7/3N3/7/7/n6 w");
  await page.press("#fen", "Enter");
  await sees(page, "#notice", "This FEN has knights");
  await page.click("#notice-retry");
  await page.selectOption("#game", "knight");
  await page.click("#start");
  await sees(page, "#fen-label", "Knight Isolation 7×7");
  assert.equal(await page.inputValue("#fen"), "7/7/7/3N3/7/7/n6 w - - 0 1");
  await page.press("#set-up", "Enter");
  await page.click("#setup-game");
  await retype(page.locator("#width"), "");
  await page.focus("#height");
  await sees(page, "#new-fault", "Give the columns and the rows");
  await retype(page.locator("#width"), "04");
  await page.click("#start");
  await sees(page, "#status", "Setting up Knight Isolation 4×7");
  await page.press("#setup-cancel", "Enter");
  await page.waitForSelector("aside:focus");
  await openPgn(page, '[FEN "7/7/7/3N3/7/7/n6 w"]\n*');
  await sees(page, "#notice", "has knights, and no Variant tag");
});
