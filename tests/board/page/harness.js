// Starts the board and a browser, and does on the page what a person would.
/* global document, HTMLAnchorElement -- in the functions that run inside the page */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { connect } from "node:net";
import { extname } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

/** @import {Browser, BrowserContextOptions, Locator, Page} from "playwright-core" */

export const BUILD = process.env.BUILD ?? "build";

export const IS_SITE = process.env.TARGET === "site";
export const IS_FIREFOX = process.env.BROWSER_NAME === "firefox";

/** A plain file server, with the site below a path. `served` has each file's compressed size, by its name without the
 * checksum. `faults` answers in place of the files that it names. */
export async function startSite() {
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  /** @type {Map<string, () => number>} */
  const served = new Map();
  /** @type {Map<string, (response: import("node:http").ServerResponse, bytes: Buffer) => unknown>} */
  const faults = new Map();
  const server = createServer(async ({ url = "" }, response) => {
    const path = url.match(/^\/course\/isolde\/((?:[\w-]+\/)*[\w.-]*)\??$/)?.[1].replace(/^$/, "index.html");
    const bytes = path && (await readFile(`${BUILD}/site/${path}`).catch(() => null));
    if (!bytes) return response.writeHead(404).end();
    const name = path.replace(/^(files\/\d+-|page-\d+\/)/, "");
    served.set(name, () => gzipSync(bytes).length);
    response.setHeader("Content-Type", types[extname(name)] ?? "application/octet-stream");
    if (name !== path) response.setHeader("Cache-Control", "max-age=3600");
    return faults.has(name) ? faults.get(name)?.(response, bytes) : response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = async () => void server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${port}/course/isolde/`, stop, served, faults };
}

/** @param {string[]} flags */
export async function startBoard(...flags) {
  const child = spawn(`${BUILD}/isolde-board`, ["--port", "0", "--no-browser", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  // Awaited from the start, since a board that has crashed would never exit again.
  const exit = once(child, "exit");
  const [greeting] = await once(child.stdout, "data");
  const stop = async () => {
    child.kill();
    assert.deepEqual(await exit, [0, null]);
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

/** The channel drives an ordinary Firefox, by WebDriver BiDi. Without DNS it reaches none of its own services. */
export const startBrowser = () =>
  IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX, firefoxUserPrefs: { "network.dns.disabled": true } })
    : chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/**
 * Runs `use` on a fresh page, which must log no error and ask nothing of another address.
 * @param {Browser} browser @param {string} address @param {(page: Page) => Promise<void>} use
 * @param {BrowserContextOptions} [options] @param {RegExp} [expected] Errors that it may log.
 */
export async function visit(browser, address, use, options, expected) {
  // Firefox cannot emulate these.
  const media = IS_FIREFOX ? { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null } : {};
  const context = await browser.newContext({ viewport: { width: 900, height: 700 }, reducedMotion: "reduce", ...options, ...media });
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => request.url().includes(new URL(address).origin) || faults.push(request.url()));
  page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
  try {
    await page.goto(address);
    await page.waitForSelector(".square");
    await use(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
}

/** @type {(page: Page, use: (second: Page) => Promise<unknown>) => Promise<void>} */
export async function anotherTab(page, use) {
  const second = await page.context().newPage();
  await second.goto(page.url());
  await second.waitForSelector(".square");
  await use(second);
  await second.close();
  await page.bringToFront();
}

/** A second click in one place is half of a double click, unless another place was clicked between. @param {Page} page */
const clickAside = (page) => page.mouse.click(1, 1);

/** Waits for the text. @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const sees = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** As `fill`, which in Firefox adds to a number instead of replacing it. @param {Locator} field @param {string} value */
export async function retype(field, value) {
  await field.press("Control+a");
  await (value ? field.pressSequentially(value) : field.press("Delete"));
}

/**
 * @param {Page} page @param {string} game A sized one may end in its size, as in "queen 4 4".
 * @param {Record<string, string>[]} players The fields of each seat.
 */
export async function newGame(page, game, players = [{ kind: "person" }, { kind: "person" }]) {
  const [name, width, height] = game.split(" ");
  await page.click("#tab-play");
  await page.click("#new-game");
  await page.selectOption("#game", name);
  if (width) await retype(page.locator("#width"), width);
  if (height) await retype(page.locator("#height"), height);
  for (const [side, fields] of players.entries()) {
    for (const [key, value] of Object.entries(fields)) {
      const field = page.locator(`fieldset [name=${key}]`).nth(side);
      await (["kind", "heuristic"].includes(key) ? field.selectOption(value) : retype(field, value));
    }
  }
  await page.click("#start");
  await page.waitForSelector("dialog", { state: "hidden" });
  await clickAside(page);
}

/** What the stage shows, or "" while that is `old`. It leaves out the mark that a click sets before its move is made.
 * @param {string} old */
function stageUnless(old) {
  const stage = document.querySelector("#stage")?.innerHTML.replace(/ data-clicked="\w*"/g, "") ?? "";
  return stage === old ? "" : stage;
}

/** Waits until the page shows the effect of every click so far. @param {Page} page */
export const settle = (page) => page.waitForSelector('#stage[aria-busy="false"]', { state: "attached" });

/** Clicks squares and pieces, each once it is legal. @param {Page} page @param {string} steps */
export async function pick(page, steps) {
  for (const [at, step] of steps.split(" ").entries()) {
    if (step === steps.split(" ")[at - 1]) await clickAside(page);
    await settle(page);
    const before = await page.evaluate(stageUnless, "");
    await page.click(`.open[data-step="${step}"]`);
    await page.waitForFunction(stageUnless, before);
  }
  await settle(page);
}

/** Clicks something legal until the game is over, or `most` times. @param {Page} page */
export async function playOut(page, most = 1000) {
  for (let clicks = 0, before = "", place = ""; clicks < most; clicks++) {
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
    if (!place || place === `${target.x} ${target.y}`) await clickAside(page);
    place = `${target.x} ${target.y}`;
    await page.mouse.click(target.x, target.y);
  }
}

/** @param {Page} page */
export const movesOf = (page) => page.locator("#moves > button").allTextContents();

/** @param {Page} page @param {string} text @param {BufferEncoding} [encoding] */
export const openPgn = (page, text, encoding) =>
  page.setInputFiles("#file", { name: "games.pgn", mimeType: "text/plain", buffer: Buffer.from(text, encoding) });

/** The text of the file that Save PGN offers. Firefox's driver does not see downloads. @param {Page} page */
export async function savePgn(page) {
  await page.evaluate(() => {
    const links = /** @type {any} */ (HTMLAnchorElement.prototype);
    const create = (links.create ??= URL.createObjectURL);
    /** @type {Blob} */
    let file;
    URL.createObjectURL = (blob) => create((file = /** @type {Blob} */ (blob)));
    links.saved = "";
    links.click = async () => (links.saved = await file.text());
  });
  await page.waitForSelector("#save");
  // By key, since the button moves while an analysis fills the cards above it.
  await page.press("#save", "Enter");
  const saved = await page.waitForFunction(() => /** @type {any} */ (HTMLAnchorElement.prototype).saved);
  return String(await saved.jsonValue());
}

/** The moves of the first game that Save PGN writes. @param {Page} page */
export const savedMoves = async (page) => (await savePgn(page)).split("\n\n")[1].replaceAll("\n", " ");

/** @param {string} commands */
export const askEngine = (commands) => execFileSync(`${BUILD}/isolde`, [commands], { encoding: "utf8", timeout: 30_000 });
