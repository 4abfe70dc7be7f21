// The server and the browser that the tests share, and the choice of tests by the pattern in ONLY.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { IS_SITE, startBoard, startBrowser, startSite, visit } from "./harness.js";

/** @import {BrowserContextOptions, Page} from "playwright-core" */

/** Some of Playwright's calls have no time limit of their own. This one names the test that hangs. */
const LONGEST_TEST_MS = 240_000;

export const folder = mkdtempSync(`${tmpdir()}/isolde-board-`);
export const board = await (IS_SITE ? startSite() : startBoard());
export const browser = await startBrowser();
after(async () => {
  await browser.close();
  await board.stop();
  rmSync(folder, { recursive: true });
});

/** @type {{name: string, run: () => unknown, applies: boolean}[]} */
const tests = [];

/** @type {(name: string, run: () => unknown, applies?: boolean) => void} */
export const plainTest = (name, run, applies = true) => void tests.push({ name, run, applies });

/** @type {(name: string, use: (page: Page) => Promise<void>, options?: BrowserContextOptions, expected?: RegExp) => void} */
export const pageTest = (name, use, options, expected) => plainTest(name, () => visit(browser, board.address, use, options, expected));

/** Fails where ONLY picks no test, or where one of its alternatives names none, as after a test is renamed. */
export function runPicked() {
  const pattern = process.env.ONLY || ".";
  const named = (/** @type {string} */ part) => tests.filter(({ name }) => new RegExp(part).test(name));
  const picked = named(pattern).filter(({ applies }) => applies);
  const stale = pattern.includes("(") ? [] : pattern.split("|").filter((part) => !named(part).length);
  for (const part of picked.length ? stale : [pattern]) {
    test(`the pattern "${part}"`, () => Promise.reject(new Error("it picks no test")));
  }
  for (const { name, run } of picked) test(name, { timeout: LONGEST_TEST_MS }, async () => void (await run()));
}
