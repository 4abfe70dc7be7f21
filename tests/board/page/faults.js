// Servers that stop and files that are missing.
import assert from "node:assert/strict";
import { IS_SITE, newGame, pick, sees, stall, startBoard, startSite, visit } from "./harness.js";
import { board, browser, plainTest } from "./suite.js";

/** @import {Page} from "playwright-core" */

/** @type {(name: string, run: () => Promise<void>) => void} */
const serverTest = (name, run) => plainTest(name, run, !IS_SITE);
/** @type {(name: string, run: () => Promise<void>) => void} */
const siteTest = (name, run) => plainTest(name, run, IS_SITE);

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

siteTest("a network that cannot be downloaded is an error, until it can", async () => {
  const site = await startSite();
  site.withheld.add("assets/queen.net");
  const use = (/** @type {Page} */ page) => recoverFromDeadEngine(page, () => site.withheld.clear());
  await visit(browser, site.address, use, {}, /Failed to load/).finally(site.stop);
});

siteTest("the first move needs at most 2 MB, and no other game's files", async () => {
  const site = await startSite();
  const use = async (/** @type {Page} */ page) => {
    await pick(page, "d4");
    await page.waitForSelector("#moves > button:nth-of-type(2)");
  };
  await visit(browser, site.address, use).finally(site.stop);
  const bytes = [...site.served.values()].reduce((sum, size) => sum + size(), 0);
  console.log(`${bytes} bytes, compressed`);
  assert.ok(bytes <= 2e6);
  assert.deepEqual([...site.served.keys()].filter((name) => /\.(net|book)/.test(name) && !name.includes("/queen")), []);
});
