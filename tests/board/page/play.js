// Playing, as a person does it.
/* global document -- in the functions that run inside the page */
import assert from "node:assert/strict";
import { IS_FIREFOX, askEngine, movesOf, newGame, openPgn, pick, playOut, retype, savePgn, sees } from "./harness.js";
import { pageTest } from "./suite.js";

/** @import {Page} from "playwright-core" */

const PERSON = { kind: "person" };
/** A game that names no players keeps those of the one before it.
 * @type {[string, string, Record<string, string>[]?][]} */
const GAMES = [
  ["queen 4 4", "queen4x4", [PERSON, { kind: "best", skill: "3", seconds: "0.05" }]],
  ["knight 5 4", "knight5x4", [{ kind: "alphabeta", heuristic: "improved", depth: "2" }, PERSON]],
  ["tworooks 3 3", "tworooks3x3", [PERSON, { kind: "best", seconds: "0.05" }]],
  ["tictactoe", "tictactoe", [PERSON, { kind: "random" }]],
  ["skid 5 5", "skid5x5", [PERSON, PERSON]],
  ["king 3 3", "king3x3"],
  ["sumo 4 4", "sumo4x4"],
  ["swap 3 3", "swap3x3"],
  ["trail 4 3", "trail4x3"],
  ["forcefield 4 4", "forcefield4x4"],
  ["shortskid 4 3", "shortskid4x3"],
  ["impact 4 4", "impact4x4"],
  ["twoqueens 3 3", "twoqueens3x3"],
  ["isola 4 3", "isola4x3"],
  ["udacity11x9", "udacity11x9"],
  ["isolation", "isolation"],
  ["quarto", "quarto"],
  ["quartofree", "quartofree"],
  ["bonzee", "bonzee"],
];

/** As newGame with the same players, in a fraction of its time. @param {Page} page @param {string} game */
async function changeGame(page, game) {
  await page.keyboard.press("n");
  await page.$eval("#new-form", (form, [name, width = "", height = ""]) => {
    for (const [id, value] of Object.entries({ game: name, width, height })) {
      Object.assign(form.querySelector(`#${id}`) ?? {}, value ? { value } : {});
    }
    form.dispatchEvent(new Event("submit", { cancelable: true }));
  }, game.split(" "));
  await page.waitForSelector("dialog", { state: "hidden" });
}

pageTest("a whole game of each kind, by mouse, ends as the engine says", async (page) => {
  for (const [game, variant, players] of GAMES) {
    await (players ? newGame(page, game, players) : changeGame(page, game));
    await playOut(page);
    const moves = (await movesOf(page)).join(" ");
    const answer = askEngine(`setoption name UCI_Variant value ${variant}; move ${moves}; query result`);
    const ending = { p1win: "Blue wins", p2win: "Amber wins", draw: "A draw" }[answer.trim().split(" ").at(-1) ?? ""];
    const own = players?.some((player) => player !== PERSON) ? players.indexOf(PERSON) : undefined;
    const told = own === undefined || ending === "A draw" ? ending : ending?.startsWith(own ? "Amber" : "Blue") ? "You win" : "You lose";
    assert.match((await page.textContent("#status")) ?? "", new RegExp(`: ${told}: \\w.*\\.$`), `${variant}: ${moves}`);
  }
});

pageTest("the page offers every variant that the engine lists", async (page) => {
  const names = askEngine("uci").match(/UCI_Variant .*/)?.[0].split(" var ").slice(1) ?? [];
  await page.click("#new-game");
  const offered = await page.$$eval("#game option", (options) => options.map((option) => option.getAttribute("value")));
  assert.ok(names.includes("quarto"));
  assert.deepEqual(names.filter((name) => !offered.includes(name) && !offered.includes(name.replace(/\d.*/, ""))), []);
});

pageTest("the menu gives each game's rule and its usual size, and keeps a size that was set", async (page) => {
  const size = async () => `${await page.inputValue("#width")}x${await page.inputValue("#height")}`;
  await page.click("#new-game");
  for (const [game, words, usual] of [
    ["castle", "blocked from the start", "7x7"],
    ["impact", "above, below", "9x9"],
    ["sumo", "shove", "7x7"],
    ["isola", "any empty square.", "9x9"],
  ]) {
    await page.selectOption("#game", game);
    await sees(page, "#new-rules", words);
    assert.equal(await size(), usual);
  }
  await page.click("#start");
  await sees(page, "#title", "Contest Isola 9×9");
  await page.click("#new-game");
  assert.equal(await page.inputValue("#game"), "isola");
  await retype(page.locator("#width"), "5");
  await page.selectOption("#game", "swap");
  assert.equal(await size(), "5x9");
});

/** @type {(page: Page, selector: string) => Promise<string>} */
const squaresOf = (page, selector) =>
  page.$$eval(selector, (squares) => squares.map((square) => square.getAttribute("data-step")).sort().join(" "));

pageTest("shoves, swaps and fields are shown and told", async (page) => {
  await newGame(page, "sumo 4 4");
  await pick(page, "a2 c2 c2");
  await sees(page, "#effects", "Blue shoved Amber to d2.");
  assert.equal(await squaresOf(page, ".last"), "c2 d2");
  await pick(page, "d3 d3");
  await sees(page, "#effects", "Blue shoved Amber off the board.");
  await sees(page, "#status", "Blue wins: Amber was shoved off the board.");
  assert.deepEqual([await page.locator(".contact").count(), await squaresOf(page, ".closed")], [1, ""]);
  await newGame(page, "swap 4 4");
  await pick(page, "a2 c2 c2");
  await sees(page, "#effects", "Blue changed places with Amber.");
  assert.deepEqual([await page.locator(".contact").count(), await squaresOf(page, ".open.taken")], [2, ""]);
  await newGame(page, "forcefield 4 4");
  await pick(page, "a1");
  await sees(page, "#effects", "closed to Amber");
  assert.equal(await squaresOf(page, '.closed[aria-label*="closed this turn"]'), "a2 b1 b2");
});

pageTest("a trail lasts through a FEN, a set-up, a PGN and a tree", async (page) => {
  await newGame(page, "trail 4 3");
  await pick(page, "a1 b2 d1");
  await page.click("#tab-analyse");
  await page.waitForSelector(".square .key");
  const fen = await page.inputValue("#fen");
  assert.equal(fen, "4/1q2/*2Q b - a1 0 2");
  await page.click("#set-up");
  await page.waitForSelector(".editable.closed");
  await page.selectOption("#setup-origin", "b2");
  await sees(page, "#setup-fault", "cannot have come from b2");
  await page.selectOption("#setup-origin", "a1");
  await page.click("#setup-done");
  await page.waitForSelector("#fen");
  const saved = await savePgn(page);
  await page.fill("#fen", "4/1q2/*2Q b");
  await page.press("#fen", "Enter");
  await page.waitForSelector('.open[data-step="b1"]');
  await openPgn(page, saved);
  await page.waitForSelector(".closed");
  assert.equal(await squaresOf(page, ".closed"), "b1 c1");
  await page.click("#tab-learn");
  await page.click("#lesson-choices summary");
  await page.selectOption("#example", "board");
  await sees(page, "#tree .move", "b2a3");
  assert.equal(await page.locator("#tree .move", { hasText: /b2[bc]1/ }).count(), 0);
});

pageTest("two pieces a side are set up by mouse and played by keyboard", async (page) => {
  await newGame(page, "tworooks 4 4");
  await page.click("#tab-analyse");
  await page.click("#set-up");
  for (const [cell, ...squares] of ["R a1 b2", "r d4 c3"].map((row) => row.split(" "))) {
    await page.click(`[data-cell="${cell}"]`);
    for (const square of squares) await page.click(`[data-step="${square}"]`);
  }
  await page.click("#setup-done");
  await sees(page, "#territory-count", "Blue 2, Amber 2, level 8");
  await sees(page, "#status", "choose a piece");
  await page.focus('[data-step="a1"]');
  await page.keyboard.press("Enter");
  await sees(page, "#status", "where to go");
  for (const key of ["ArrowUp", "ArrowRight", "Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await sees(page, "#moves", "b2c2");
});

pageTest("two agents play, and can be paused", async (page) => {
  await newGame(page, "queen 3 3", [{ kind: "minimax", depth: "2" }, { kind: "random" }]);
  await page.click("#pause");
  await sees(page, "#status", "paused");
  await page.click("#pause");
  await sees(page, "#status", "wins");
});

pageTest("hint, undo, redo and a reload", async (page) => {
  await newGame(page, "tictactoe");
  await pick(page, "a1 a2 b1 b2");
  await page.click("#hint");
  await page.waitForSelector('.hinted[data-step="c1"]');
  await page.click("#undo");
  await sees(page, "#status", "Amber");
  await page.reload();
  await page.waitForSelector('.open[data-step="b2"]');
  await page.click("#redo");
  await page.waitForSelector('[aria-label="b2, Amber"]');
  assert.deepEqual(await movesOf(page), ["a1", "a2", "b1", "b2"]);
});

pageTest("a two-step turn survives a reload, can be taken back halfway, and can be played by keyboard", async (page) => {
  await newGame(page, "isolation");
  await pick(page, "c2");
  await page.reload();
  await sees(page, "#status", "block a square");
  await page.keyboard.press("Escape");
  await sees(page, "#status", "where to go");
  await page.focus('[data-step="c1"]');
  for (const key of ["ArrowRight", "Enter", "ArrowUp", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await sees(page, "#moves", "c1d1,d3");
});

pageTest("Undo takes back half a turn alone, and no control takes over the arrow keys", async (page) => {
  await newGame(page, "isolation");
  await sees(page, "#effects", "can never be blocked");
  assert.equal(await squaresOf(page, ".square:has(.safe)"), "c1 d8");
  await pick(page, "c2 a1 d7");
  await page.click("#undo");
  await sees(page, "#status", "Amber: choose where to go");
  assert.equal(await page.locator('#moves [aria-current="true"]').count(), 1);
  for (const id of ["hint", "undo"]) {
    await page.click(`#${id}`);
    assert.equal(await page.locator(`#${id}:focus`).count(), 1);
  }
  await sees(page, "#status", "Blue: choose where to go");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#status", "Amber");
  await openPgn(page, '[Variant "tictactoe"]\n1. a1 b1 *\n\n[Variant "tictactoe"]\n1. c3 b2 *');
  await page.waitForSelector('#moves [data-line="a1 b1"]');
  await page.selectOption("#games", "1");
  await page.waitForSelector('#moves [data-line="c3 b2"]');
  await page.press("#games", "ArrowLeft");
  await page.waitForSelector('#moves [data-line="c3"][aria-current="true"]');
  assert.equal(await page.inputValue("#games"), "1");
});

pageTest("a hint keeps half a turn, and completes it", async (page) => {
  await newGame(page, "isolation");
  await pick(page, "b1");
  await page.click("#hint");
  await sees(page, "#status", "now block a squareHint: c1b1,");
  await page.waitForSelector(".hinted");
  await page.keyboard.press("Escape");
  assert.equal(await page.textContent("#status"), "Blue: choose where to go");
  await changeGame(page, "quarto");
  await pick(page, "C b2");
  await page.keyboard.press("h");
  await sees(page, "#status", /hand over a piece.*Hint: b2,[A-P]/);
  await page.waitForSelector("#tray .hinted");
});

/** @type {(page: Page, twice: (x: number, y: number) => Promise<unknown>) => Promise<void>} */
async function clickEachTwice(page, twice) {
  const middleOf = async (/** @type {string} */ selector) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(selector).boundingBox()) ?? {};
    return /** @type {const} */ ([x + width / 2, y + height / 2]);
  };
  await newGame(page, "sumo 11 11");
  for (const button of ["#start", "#new-cancel"]) {
    await page.mouse.click(1, 1);
    await page.keyboard.press("n");
    const point = await middleOf(button);
    await twice(...point);
    assert.ok(await page.evaluate(`document.elementFromPoint(${point}).matches(".open")`), `no square is under ${button}`);
  }
  await pick(page, "a2 c2");
  await page.mouse.click(1, 1);
  await twice(...(await middleOf('[data-step="c2"]')));
  await page.keyboard.press("h");
  await page.waitForSelector(".hinted");
  assert.deepEqual(await movesOf(page), ["a2", "c2", "a2c2"]);
}

/** The page has answered the first click by the time of the second. @type {(page: Page, click: () => Promise<unknown>) => Promise<void>} */
async function answered(page, click) {
  const before = await page.innerHTML("body");
  await click();
  await page.waitForFunction((old) => document.body.innerHTML !== old && !document.querySelector("dialog[open], [aria-busy=true]"), before, { polling: 5 });
}

pageTest(
  "a double click counts once",
  (page) =>
    clickEachTwice(page, async (x, y) => {
      // Firefox's driver counts the clicks itself, and only within one action.
      if (IS_FIREFOX) return answered(page, () => page.mouse.dblclick(x, y));
      await answered(page, () => page.mouse.click(x, y));
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }),
  { viewport: { width: 1300, height: 760 } },
);

// The taps are events made in the page, with no time between them: a driver's may be slower than any finger.
pageTest("a double tap counts once", (page) =>
  clickEachTwice(page, async (x, y) => {
    const place = `{ bubbles: true, cancelable: true, detail: 1, pointerType: "touch", clientX: ${x}, clientY: ${y} }`;
    await page.evaluate(`globalThis.taps = ["pointerdown", "click", "pointerdown", "click"].map((type) => new PointerEvent(type, ${place})), 0`);
    const tap = () => page.evaluate(`taps.splice(0, 2).forEach((event) => document.elementFromPoint(${x}, ${y}).dispatchEvent(event))`);
    await answered(page, tap);
    await tap();
  }),
  { viewport: { width: 1300, height: 760 } },
);

pageTest("Bonzee tells how near a draw is, in plain words", async (page) => {
  await newGame(page, "bonzee");
  await sees(page, "#effects", "Moves since a capture: 0. At 10");
  for (const game of ["quarto", "bonzee"]) {
    await newGame(page, game);
    assert.doesNotMatch((await page.textContent("#rules")) ?? "", /bits|plies|a1's/);
  }
});

pageTest(
  "New game keeps its fields and its buttons' places, and saves no refused value",
  async (page) => {
    const field = (/** @type {string} */ name, side = 1) => page.locator(`fieldset [name=${name}]`).nth(side);
    await page.click("#new-game");
    const place = await page.locator("#start").boundingBox();
    await field("kind").selectOption("alphabeta");
    await field("heuristic").selectOption("walls");
    await retype(field("depth"), "");
    await retype(field("seconds"), "999");
    for (const [game, words] of [["quarto", "hollow"], ["knight", "jumps in an L"]]) {
      await page.selectOption("#game", game);
      await sees(page, "#new-rules", words);
    }
    await page.click("#swap");
    const values = await Promise.all(["heuristic", "depth", "seconds"].map((name) => field(name, 0).inputValue()));
    assert.deepEqual(values, ["walls", "", "999"]);
    await retype(page.locator("#width"), "16");
    await retype(page.locator("#height"), "16");
    await field("kind", 0).focus();
    await sees(page, "#new-fault", /at most 128 squares\.$/);
    assert.deepEqual(await page.locator("#start").boundingBox(), place);
    await field("kind", 0).selectOption("random");
    await retype(page.locator("#height"), "4");
    await page.click("#start");
    await page.waitForSelector("#moves > button");
    await page.click("#new-game");
    assert.equal(await field("seconds", 0).inputValue(), "0.5");
  },
  { viewport: { width: 390, height: 844 } },
);
