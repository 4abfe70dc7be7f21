// The Learn view, and the layout of every view.
/* global DOMRect, document, innerHeight, innerWidth -- in the functions that run inside the page */
import assert from "node:assert/strict";
import { askEngine, newGame, retype, sees } from "./harness.js";
import { pageTest } from "./suite.js";

/** @import {Page} from "playwright-core" */

/** Whether all of it is inside the window, and inside `frame`. @type {(page: Page, selector: string, frame?: string) => Promise<boolean>} */
const isInView = (page, selector, frame = "body") =>
  page.evaluate(
    (selectors) => {
      const [inner, outer] = selectors.map((one) => document.querySelector(one)?.getBoundingClientRect() ?? new DOMRect());
      const [right, bottom] = [Math.min(outer.right, innerWidth), Math.min(outer.bottom, innerHeight)];
      return inner.width > 20 && inner.left >= outer.left - 1 && inner.top >= outer.top - 1 && inner.right <= right + 1 && inner.bottom <= bottom + 1;
    },
    [selector, frame],
  );

pageTest("the tree is the engine's, step by step", async (page) => {
  await page.click("#tab-learn");
  await sees(page, "#step-text", "The search is done");
  await sees(page, "#tree .value", /\d/);
  await sees(page, "#roles", "Max is Blue");
  await page.click("#lesson-choices summary");
  await page.selectOption("#example", "ending");
  await page.waitForSelector("#tree .mark", { state: "attached" });
  const printed = askEngine(
    "setoption name UCI_Variant value tictactoe; setoption name Heuristic value naive; " +
      "position fen 1pP/P2/ppP w; tree depth 3",
  );
  /** @type {import("../../../tools/board/page/types.js").Tree} */
  const { tree, nodes, minimax_nodes: all } = JSON.parse(printed.slice(printed.indexOf("{")));
  assert.equal(await page.locator("#tree .node").count(), tree.length);
  assert.equal(await page.locator("#tree .cut").count(), tree.length - nodes);
  assert.ok(tree.length > nodes);
  await sees(page, "#counts", `Alpha-beta${nodes} nodesPlain minimax${all} nodes`);
  await page.click("#step-first");
  await page.keyboard.press("ArrowRight");
  await sees(page, "#step-text", "Min looks for the smallest value");
  assert.equal(await page.locator("#tree .waiting").count(), tree.length - 2);
  await page.selectOption("#example", "board");
  await sees(page, "#tree-fault", "more than 2000 nodes at depth 2; lower the depth or choose a smaller position");
});

pageTest(
  "the current node stays in view, and its labels agree with the sentence",
  async (page) => {
    await page.click("#tab-learn");
    await page.click("#lesson-choices summary");
    await retype(page.locator("#tree-depth"), "3");
    await page.press("#tree-depth", "Tab");
    await page.waitForSelector("#levels text:nth-child(4)");
    await page.click("#lesson-choices summary");
    await page.click("#step-first");
    let narrowings = 0;
    for (let step = 0; step < 30; step++) {
      await page.keyboard.press("ArrowRight");
      assert.ok(await isInView(page, "#tree .current .halo", "#tree-scroll"), `step ${step}`);
      const [, name, value] = (await page.textContent("#step-text"))?.match(/([αβ]) from \S+ to (\S+)\./) ?? [];
      assert.deepEqual(await page.locator("#tree .changed").allTextContents(), name ? [`${name} ${value}`] : []);
      if (name) assert.match((await page.textContent("#window-words")) ?? "", new RegExp(`${name} = ${value}`));
      narrowings += name ? 1 : 0;
    }
    assert.ok(narrowings > 3);
  },
  { viewport: { width: 390, height: 844 } },
);

pageTest("nothing scrolls sideways, and the board and its buttons stay in view under a notice", async (page) => {
  await newGame(page, "knight 16 8");
  for (const [width, height] of [[320, 568], [390, 844], [844, 390], [1920, 1080]]) {
    await page.setViewportSize({ width, height });
    for (const [tab, sign] of [["play", "#hint"], ["learn", "#step-on"], ["explore", "#explore-best"], ["library", "#library-open"], ["analyse", "#forward"]]) {
      await page.click(`#tab-${tab}`);
      await page.waitForSelector(sign);
      const widest = () => Math.max(...["html", "aside"].map((name) => document.querySelector(name)).map((box) => (box?.scrollWidth ?? 0) - (box?.clientWidth ?? 0)));
      assert.equal(await page.evaluate(widest), 0, `${tab} at ${width}`);
      assert.ok(await isInView(page, sign), `${sign} at ${width}`);
    }
    await page.fill("#fen", "7/7 w");
    await page.press("#fen", "Enter");
    await sees(page, "#notice", "FEN");
    for (const part of ["#board", "#back", "#notice"]) assert.ok(await isInView(page, part), `${part} at ${width}`);
    assert.ok(await isInView(page, "#back", "#table"));
    if (width > 390) continue;
    const top = async () => (await page.locator("aside").boundingBox())?.y;
    const underNotice = await top();
    await page.click("#notice-close");
    assert.equal(await top(), underNotice);
  }
});
