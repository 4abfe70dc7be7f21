// Servers that stop, and files that are slow, missing or wrong.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { BUILD, IS_SITE, movesOf, newGame, pick, sees, stall, startBoard, startSite, visit } from "./harness.js";
import { board, browser, plainTest } from "./suite.js";

/** @import {Page} from "playwright-core" */

/** @type {(name: string, run: () => Promise<void>) => void} */
const serverTest = (name, run) => plainTest(name, run, !IS_SITE);
/** @type {(name: string, run: () => Promise<void>) => void} */
const siteTest = (name, run) => plainTest(name, run, IS_SITE);

/** The names of a book's parts on the site, in order. @param {string} variant */
const bookParts = (variant) => readdirSync(`${BUILD}/site/files`).flatMap((name) => name.match(`(?<=-)${variant}\\.book\\..*`) ?? []).sort();

/** @type {(page: Page, files: string[]) => Promise<unknown>} */
const downloaded = (page, files) =>
  page.waitForFunction((names) => names.every((name) => performance.getEntriesByType("resource").some((got) => got.name.endsWith(name))), files);

// It starts now, so that the server's patience runs out during the other tests.
const stalled = IS_SITE ? undefined : stall(board.address);

serverTest("a request that stalls is turned away", async () => {
  assert.match(await (stalled ?? ""), /^HTTP\/1.1 408/);
});

/** The engine must fail until `mend` is called. @type {(page: Page, mend: () => unknown) => Promise<void>} */
async function recoverFromDeadEngine(page, mend) {
  await page.click("#hint");
  await page.waitForSelector("#notice-retry");
  await page.click("#notice-close");
  await page.waitForSelector('#hint[aria-disabled="false"]');
  await pick(page, "d4");
  await page.waitForSelector("#notice-retry");
  await page.click("#notice-close");
  await sees(page, "#status", "Amber is paused");
  mend();
  await page.click("#pause");
  await page.waitForSelector("#moves > button:nth-of-type(2)");
  assert.ok(await page.isHidden("#notice"));
}

serverTest("Try again repeats no earlier click", async () => {
  let server = await startBoard();
  const use = async (/** @type {Page} */ page) => {
    await newGame(page, "tictactoe");
    await pick(page, "a1 b2");
    await server.stop();
    await page.click("#undo");
    await sees(page, "#notice", "does not answer");
    server = await startBoard("--port", new URL(server.address).port);
    await page.click("#notice-retry");
    await pick(page, "c3");
    await page.waitForSelector('#moves [data-line="a1 b2 c3"]');
  };
  await visit(browser, server.address, use, {}, /Failed to load/).finally(() => server.stop());
});

serverTest("a move that fails is taken back whole, and a hint that succeeds ends the notice", async () => {
  let server = await startBoard();
  const use = async (/** @type {Page} */ page) => {
    await newGame(page, "isolation");
    await server.stop();
    await pick(page, "c2 a1");
    await sees(page, "#status", "Blue: choose where to go");
    await page.click("#hint");
    await page.waitForSelector('#hint[aria-disabled="false"]');
    server = await startBoard("--port", new URL(server.address).port);
    await page.keyboard.press("h");
    await page.waitForSelector(".hinted");
    assert.ok(await page.isHidden("#notice"));
  };
  await visit(browser, server.address, use, {}, /Failed to load/).finally(() => server.stop());
});

siteTest("a slow or wrong download shows itself, costs no game, and Try again mends it", async () => {
  const site = await startSite();
  const reloadAfresh = async (/** @type {Page} */ page) => {
    await page.evaluate(`Promise.all(performance.getEntriesByType("resource").filter(({ name }) => /wasm|dom.js/.test(name))
      .map(({ name }) => fetch(name, { cache: "reload" }).then((response) => response.blob()))).then(() => 0)`);
    await page.reload();
  };
  const use = async (/** @type {Page} */ page) => {
    await newGame(page, "tictactoe");
    await pick(page, "b2 a1");
    site.faults.set("dom.js", (response) => response.end("<p>Log in to use this network"));
    site.faults.set("isolde.wasm", (response, bytes) => response.end(bytes.reverse()));
    await reloadAfresh(page);
    await sees(page, "#loading", "did not arrive whole");
    site.faults.delete("dom.js");
    await page.click("#loading-retry");
    await sees(page, "#notice", "did not arrive whole");
    await page.click("#notice-close");
    await page.click("#tab-analyse");
    await sees(page, "#notice:visible", "did not arrive whole");
    /** @type {PromiseLike<() => unknown>} */
    const halfSent = new Promise((resolve) =>
      site.faults.set("isolde.wasm", (response, bytes) => response.write(bytes.subarray(0, 100_000), () => resolve(() => response.end(bytes.subarray(100_000))))),
    );
    await page.click("#notice-retry");
    await sees(page, "#download:visible", /Loading Isolde: 1\d\d of \d+ kB/);
    for (const id of ["#tab-play", "#theme"]) await page.click(id);
    (await halfSent)();
    await page.waitForSelector(".square");
    assert.deepEqual(await movesOf(page), ["b2", "a1"]);
  };
  await visit(browser, site.address, use, {}, /Failed to load|SyntaxError/).finally(site.stop);
});

siteTest("a network that cannot be downloaded is an error, until it can", async () => {
  const site = await startSite();
  site.faults.set("queen.net", (response) => response.writeHead(404).end());
  const use = async (/** @type {Page} */ page) => {
    await recoverFromDeadEngine(page, () => site.faults.clear());
    // The whole of a book comes before it is needed.
    const parts = bookParts("knight7x7");
    assert.ok(parts.length > 1);
    await newGame(page, "knight");
    await downloaded(page, parts);
  };
  await visit(browser, site.address, use, {}, /Failed to load/).finally(site.stop);
});

siteTest("the first move needs at most 2 MB and no other game's files, and then the game needs no server", async () => {
  const site = await startSite();
  // These come in the background. Holding them back shows that the first move can do without them.
  const later = bookParts("queen7x7").slice(1);
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  for (const name of later) site.faults.set(name, (response, bytes) => released.then(() => response.end(bytes)));
  const use = async (/** @type {Page} */ page) => {
    await pick(page, "d4");
    await page.waitForSelector("#moves > button:nth-of-type(2)");
    release();
    await downloaded(page, later);
    await site.stop();
    // Leaving Analyse ends its workers, so the next move needs a new one.
    await page.click("#tab-analyse");
    await page.waitForSelector(".square .key");
    await page.click("#tab-play");
    await page.waitForSelector("#hint");
    await page.click(".square.open");
    await page.waitForSelector("#moves > button:nth-of-type(4)");
  };
  await visit(browser, site.address, use).finally(site.stop);
  const bytes = [...site.served].reduce((sum, [name, size]) => sum + (later.includes(name) ? 0 : size()), 0);
  console.log(`${bytes} bytes, compressed`);
  assert.ok(bytes <= 2e6);
  assert.deepEqual([...site.served.keys()].filter((name) => /\.(net|book)/.test(name) && !name.startsWith("queen")), []);
});
