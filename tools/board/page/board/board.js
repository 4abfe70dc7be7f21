// Draws a scene, and reports clicks on squares and on Quarto's spare pieces.
import { byId, classes, html, keepButtons, setChildren, svg } from "../dom.js";
import { BLOCKED, QUARTO_PIECES, SIDES, isPiece, isQuarto, squareIndex, squareName } from "../game/games.js";
import { describeCell, drawPiece } from "./pieces.js";
import { describeScore, drawScore, rankOf } from "./scores.js";

/** @import {Contact, Scene} from "./scene.js" */
/** @import {Variant} from "../types.js" */

const SLIDE_MS = 180;
const board = byId("board");
const tray = byId("tray");

/** @type {(variant: Variant, name: string) => number[]} In squares, from the top left. */
function centreOf(variant, name) {
  const index = squareIndex(variant, name);
  return [(index % variant.width) + 0.5, variant.height - Math.floor(index / variant.width) - 0.5];
}

/** What squares and spare pieces share. @type {(scene: Scene, name: string) => {flags: object, parts: Node[], words: string[]}} */
function choiceOf({ open, picked, hinted }, name) {
  const score = open.get(name);
  const leads = [...open.values()].map((other) => (score && other ? rankOf(score) - rankOf(other) : 0));
  const isBest = Math.min(...leads) === 0 && Math.max(...leads) > 0;
  const flags = { open: open.has(name), scored: score, picked: picked.includes(name), hinted: hinted.includes(name) };
  const words = classes({ legal: flags.open, picked: flags.picked, hint: flags.hinted });
  return { flags, parts: score ? [drawScore(score, isBest)] : [], words: [words, score ? describeScore(score) : ""] };
}

/** @type {(button: HTMLElement, name: string, style: string, words: string[], parts: Node[]) => void} */
function updateButton(button, name, style, words, parts) {
  button.dataset.step = name;
  button.className = style;
  button.setAttribute("aria-label", words.filter(Boolean).join(", "));
  setChildren(button, ...parts);
}

/** @type {(button: HTMLElement, scene: Scene, index: number) => void} */
function drawSquare(button, scene, index) {
  const { variant } = scene;
  const name = squareName(variant, index);
  const cell = scene.cells[index];
  const blocker = scene.blockers.get(name);
  const captured = scene.captured.get(name);
  const owner = ["w", "b"].indexOf(scene.territory[index]);
  const winning = scene.winningLine[index] === "x";
  const closed = scene.closed[index] === "x";
  const { flags, parts, words } = choiceOf(scene, name);
  if (isPiece(cell)) parts.unshift(drawPiece(variant, cell));
  else if (captured) parts.unshift(drawPiece(variant, captured, "captured"));
  const isSafe = scene.safe.includes(index);
  if (isSafe) parts.unshift(html("span", { class: "safe" }));
  if (blocker) parts.push(html("span", { class: "order" }, String(blocker.number)));
  const style = classes({
    square: true,
    other: ((index % variant.width) + Math.floor(index / variant.width)) % 2 === 0,
    blocked: cell === BLOCKED,
    taken: isPiece(cell),
    last: scene.last.includes(name),
    winning,
    closed,
    owned: owner >= 0,
    editable: scene.task === "edit",
    [`side-${blocker?.side ?? owner}`]: blocker || owner >= 0,
    ...flags,
  });
  const territory = owner >= 0 ? `${SIDES[owner]}’s territory` : "";
  const line = winning ? "in the winning line" : "";
  const content = closed ? "closed this turn" : describeCell(variant, cell);
  updateButton(button, name, style, [name, content, isSafe ? "never blocked" : "", territory, line, ...words], parts);
}

/** @param {Scene} scene */
function drawTray(scene) {
  tray.hidden = !isQuarto(scene.variant) || scene.task === "edit";
  keepButtons(tray, tray.hidden ? 0 : QUARTO_PIECES.length).forEach((button, index) => {
    const letter = QUARTO_PIECES[index];
    const { flags, parts, words } = choiceOf(scene, letter);
    const gone = scene.cells.includes(letter);
    if (!gone) parts.unshift(drawPiece(scene.variant, letter));
    const style = classes({ piece: true, gone, ...flags, picked: scene.held === letter });
    updateButton(button, letter, style, [describeCell(scene.variant, letter), gone ? "placed" : "", ...words], parts);
  });
  keepOneTabStop(tray);
}

/**
 * An arrowhead for each piece that a contact moved, in the gap that it leaves beside the piece.
 * @type {(variant: Variant, contact: Contact) => SVGElement[]}
 */
function drawContact(variant, { from, to, displacedTo, side }) {
  const [[x0, y0], [x1, y1]] = [centreOf(variant, from), centreOf(variant, to)];
  const degrees = (180 / Math.PI) * Math.atan2(y1 - y0, x1 - x0);
  const gap = x0 !== x1 && y0 !== y1 ? Math.SQRT1_2 : 0.5;
  /** @type {(square: string, turn: number, shift: number[], owner: number) => SVGElement} */
  const head = (square, turn, shift, owner) => {
    const transform = `translate(${centreOf(variant, square)}) rotate(${degrees + turn}) translate(${shift})`;
    return svg("path", { d: "M-.09-.15 .09 0-.09.15z", transform, class: `contact side-${owner}` });
  };
  if (displacedTo !== from) return [head(to, 0, [gap, 0], side)];
  return [head(to, 0, [-gap, 0.2], side), head(from, 180, [-gap, 0.2], 1 - side)];
}

/** @param {Scene} scene */
function drawTrail({ variant, trail, contact }) {
  const lines = trail.map(({ from, to, side, isLatest }) => {
    const d = `M${centreOf(variant, from)}L${centreOf(variant, to)}`;
    return svg("path", { d, class: classes({ trail: true, [`side-${side}`]: true, latest: isLatest }) });
  });
  byId("arrows").setAttribute("viewBox", `0 0 ${variant.width} ${variant.height}`);
  setChildren(byId("arrows"), ...lines, ...(contact ? drawContact(variant, contact) : []));
}

/** @param {Variant} variant */
function drawFrame(variant) {
  const { width, height } = variant;
  byId("frame").style.setProperty("--files", String(width));
  byId("frame").style.setProperty("--ranks", String(height));
  const ranks = Array.from({ length: height }, (_, row) => html("span", {}, String(height - row)));
  const files = Array.from({ length: width }, (_, file) => html("span", {}, squareName(variant, file)[0]));
  setChildren(byId("ranks"), ...ranks);
  setChildren(byId("files"), ...files);
}

/** Tab passes a grid in one stop: the focused button, or else one that can be picked. @param {HTMLElement} grid */
function keepOneTabStop(grid) {
  const stop = grid.querySelector(":focus") ?? grid.querySelector(".open") ?? grid.firstElementChild;
  for (const button of grid.querySelectorAll("button")) button.tabIndex = button === stop ? 0 : -1;
}

/** @param {Scene} scene */
export function drawBoard(scene) {
  const { width, height } = scene.variant;
  drawFrame(scene.variant);
  board.dataset.family = scene.variant.family;
  board.dataset.side = String(scene.side);
  board.className = scene.task === "block" ? "to-block" : "";
  keepButtons(board, width * height).forEach((button, place) => {
    drawSquare(button, scene, (height - 1 - Math.floor(place / width)) * width + (place % width));
  });
  keepOneTabStop(board);
  drawTrail(scene);
  drawTray(scene);
}

/** Slides the piece on `to` in from where it was. @type {(variant: Variant, from: string, to: string) => void} */
export function slide(variant, from, to) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [[x0, y0], [x1, y1]] = [centreOf(variant, from), centreOf(variant, to)];
  const frames = { translate: [`${100 * (x0 - x1)}% ${100 * (y0 - y1)}%`, "0 0"] };
  board.querySelector(`[data-step="${to}"] > svg`)?.animate(frames, { duration: SLIDE_MS, easing: "ease-out" });
}

/** @type {(grid: HTMLElement, event: KeyboardEvent) => void} */
function moveFocus(grid, event) {
  const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
  const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  // After a click the arrows should still step through the game.
  if (!stride || grid.dataset.clicked) return;
  event.preventDefault();
  const buttons = [...grid.querySelectorAll("button")];
  const place = buttons.findIndex((button) => button === event.target);
  if (Math.abs(stride) === 1 && Math.floor((place + stride) / columns) !== Math.floor(place / columns)) return;
  buttons[place + stride]?.focus();
  keepOneTabStop(grid);
}

/** @param {(step: string) => void} action */
export function onPick(action) {
  for (const grid of [board, tray]) {
    grid.addEventListener("keydown", (event) => moveFocus(grid, event));
    document.addEventListener("keydown", ({ key }) => key === "Tab" && delete grid.dataset.clicked);
    grid.addEventListener("click", ({ target, detail }) => {
      grid.dataset.clicked = detail ? "true" : "";
      if (target instanceof HTMLElement && target.dataset.step) action(target.dataset.step);
    });
  }
}
