// The explorer says only what is proven, and its winning moves win.
import assert from "node:assert/strict";
import { pick, sees } from "./harness.js";
import { pageTest } from "./suite.js";

pageTest("the first screen leads to the explorer, which tells a proof from an open question", async (page) => {
  await page.click("#to-explorer");
  await page.waitForSelector('[data-step="d4"][aria-label*="proven win"]');
  await sees(page, "#status", "Blue wins");
  assert.equal(await page.locator("#board .key.proven, #board .key.unsolved").count(), 49);
  await pick(page, "d4");
  // In the first drawing, or else a quick reply would be stored as not solved.
  await page.waitForSelector('#board:has([aria-label^="d4, Blue"])');
  assert.match(String(await page.textContent("#status")), /Blue wins whatever Amber does/);
  assert.equal(await page.locator("#board .key.loss").count(), 48);
  await pick(page, "b1");
  await page.waitForSelector("#board .key.win");
  await page.waitForSelector('.square[aria-label*="not solved yet"] .unsolved');
  await page.click("#tab-play");
  await page.waitForSelector("#moves:empty");
});

pageTest("the explorer's winning moves win, beyond the book and across a reload", async (page) => {
  await page.click("#tab-explore");
  await page.selectOption("#solved", "queen5x5");
  await sees(page, "#status", "Amber wins whatever Blue does");
  for (let turn = 0; !(await page.locator("#status.over").count()); turn++) {
    const losses = page.locator(".square:has(.loss)");
    await pick(page, String(await losses.nth((7 * turn) % (await losses.count())).getAttribute("data-step")));
    if (turn === 2) await page.reload();
    await sees(page, "#status", "Amber wins by any move marked W");
    await page.keyboard.press("ArrowRight");
    await sees(page, "#status", /whatever Blue does|no move left/);
  }
  await sees(page, "#status", "Amber wins: Blue has no move left.");
  await page.click("#explore-keep");
  await sees(page, "#caption", "Queen Isolation 5×5 · Amber wins");
});
