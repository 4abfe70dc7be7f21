// Starts the board and a browser, and does on the page what a person would.
/* global document -- in the functions that run inside the page */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { text as textOf } from "node:stream/consumers";
import { chromium } from "playwright-core";

/** @import {Browser, BrowserContextOptions, Page} from "playwright-core" */

export const BUILD = process.env.BUILD ?? "build";

/** @param {string[]} flags */
export async function startBoard(...flags) {
  const child = spawn(`${BUILD}/isolde-board`, ["--port", "0", "--no-browser", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [greeting] = await once(child.stdout, "data");
  const stop = async () => {
    child.kill();
    assert.deepEqual(await once(child, "exit"), [0, null]);
  };
  return { address: String(greeting).match(/http\S+/)?.[0] ?? "", stop };
}

/** Sends half a request, and gives the answer. @param {string} address */
export function stall(address) {
  const { hostname, port } = new URL(address);
  const socket = connect(Number(port), hostname);
  socket.write("GET / HT");
  return textOf(socket);
}

export const startBrowser = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Runs `use` on a fresh page, which must log no error and ask nothing of another address.
 * @param {Browser} browser @param {string} address @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options]
 */
export async function visit(browser, address, use, options) {
  const page = await browser.newPage({ viewport: { width: 900, height: 700 }, reducedMotion: "reduce", ...options });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => request.url().includes(address) || faults.push(request.url()));
  try {
    await page.goto(address);
    await page.waitForSelector(".square");
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

/** Waits for the text. @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/**
 * @param {Page} page @param {string} game A sized one may end in its size, as in "queen 4 4".
 * @param {Record<string, string>[]} players The fields of each seat.
 */
export async function newGame(page, game, players = [{ kind: "person" }, { kind: "person" }]) {
  const [name, width, height] = game.split(" ");
  await page.click("#tab-play");
  await page.click("#new-game");
  await page.selectOption("#game", name);
  if (width) await page.fill("#width", width);
  if (height) await page.fill("#height", height);
  for (const [side, fields] of players.entries()) {
    for (const [key, value] of Object.entries(fields)) {
      const field = page.locator(`fieldset [name=${key}]`).nth(side);
      await (["kind", "heuristic"].includes(key) ? field.selectOption(value) : field.fill(value));
    }
  }
  await page.click("#start");
  await page.waitForSelector("dialog", { state: "hidden" });
}

/** Clicks squares and pieces, each once it is legal. @param {Page} page @param {string} steps */
export async function pick(page, steps) {
  for (const step of steps.split(" ")) {
    const before = await page.innerHTML("#stage");
    await page.click(`.open[data-step="${step}"]`);
    await page.waitForFunction((old) => document.querySelector("#stage")?.innerHTML !== old, before);
  }
}

/** Clicks something legal until the game is over, or `most` times. @param {Page} page */
export async function playOut(page, most = 1000) {
  for (let clicks = 0, before = ""; clicks < most; clicks++) {
    const found = await page.waitForFunction(
      ([old, turn]) => {
        const stage = document.querySelector("#stage")?.innerHTML;
        if (document.querySelector("#status.over")) return { stage, x: 0, y: 0 };
        const open = document.querySelectorAll(".open");
        if (stage === old || !open.length) return null;
        const box = open[(7 * Number(turn) + 3) % open.length].getBoundingClientRect();
        return { stage, x: box.x + box.width / 2, y: box.y + box.height / 2 };
      },
      [before, clicks],
      { polling: 5 },
    );
    const target = await found.jsonValue();
    if (!target?.x) return;
    before = target.stage ?? "";
    await page.mouse.click(target.x, target.y);
  }
}

/** @param {Page} page */
export const movesOf = (page) => page.locator("#moves button").allTextContents();

/** @param {Page} page @param {string} text @param {BufferEncoding} [encoding] */
export const openPgn = (page, text, encoding) =>
  page.setInputFiles("#file", { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text, encoding) });
