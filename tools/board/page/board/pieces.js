// Pieces, drawn in a 100 by 100 box. The sides differ in shape as well as in colour.
import { svg } from "../dom.js";
import { BLOCKED, EMPTY, QUARTO_PIECES, SIDES, isQuarto, sideOf } from "../game/games.js";

/** @import {Variant} from "../types.js" */

/** @type {Record<string, string>} */
const EMBLEMS = {
  Q: "M32 62 26 36l14 12 10-19 10 19 14-12-6 26zM32 66h36v6H32z",
  N: "M36 72c0-11 8-14 11-22l-12 6-7-7 14-16 1-8 7 5c15 2 20 18 18 42z",
  R: "M33 28h8v6h5v-6h8v6h5v-6h8v13l-6 5v14l6 6v6H33v-6l6-6V46l-6-5z",
  K: "M47 24h6v7h7v6h-7v8c14-7 23 4 11 18H36c-12-14-3-25 11-18v-8h-7v-6h7zM35 67h30v6H35z",
};

/** @type {(isRound: boolean, radius: number, style: string) => SVGElement} */
function shape(isRound, radius, style) {
  const half = isRound ? radius : radius * 0.92;
  const box = { x: 50 - half, y: 50 - half, width: 2 * half, height: 2 * half };
  return svg("rect", { ...box, rx: isRound ? half : half / 3, class: style });
}

/** @param {string} letter */
function traitsOf(letter) {
  const bits = QUARTO_PIECES.indexOf(letter);
  return { isDark: !!(bits & 1), isRound: !(bits & 2), isLarge: !(bits & 4), isHollow: !!(bits & 8) };
}

/** @param {string} letter */
function quartoParts(letter) {
  const { isDark, isRound, isLarge, isHollow } = traitsOf(letter);
  return [
    shape(isRound, isLarge ? 35 : 22, `quarto ${isDark ? "deep" : "pale"}`),
    ...(isHollow ? [shape(true, isLarge ? 14 : 9, "quarto hole")] : []),
    svg("text", { x: 3, y: 27, class: "letter" }, letter),
  ];
}

/** @type {(variant: Variant, cell: string) => SVGElement[]} */
function partsOf(variant, cell) {
  if (cell === EMPTY) return [];
  if (cell === BLOCKED) return [svg("rect", { x: 6, y: 6, width: 88, height: 88, rx: 8, class: "wall" })];
  if (isQuarto(variant)) return quartoParts(cell);
  const isFirst = sideOf(cell) === 0;
  if (variant.family === "tictactoe") {
    return [isFirst ? svg("path", { d: "M27 27l46 46m0-46L27 73", class: "mark" }) : shape(true, 26, "mark")];
  }
  const emblem = EMBLEMS[variant.letter];
  return [shape(isFirst, 38, "body"), ...(emblem ? [svg("path", { d: emblem, class: "emblem" })] : [])];
}

/** @type {(variant: Variant, cell: string, style?: string) => SVGElement} */
export function drawPiece(variant, cell, style = "") {
  const attributes = { viewBox: "0 0 100 100", class: `side-${sideOf(cell)} ${style}`, "aria-hidden": true };
  return svg("svg", attributes, ...partsOf(variant, cell));
}

/** A side's badge. @type {(variant: Variant, side: number) => SVGElement} */
export function drawToken(variant, side) {
  return drawPiece(isQuarto(variant) ? { ...variant, family: "" } : variant, side ? "p" : "P", "token");
}

/** @type {(variant: Variant, cell: string) => string} */
export function describeCell(variant, cell) {
  if (cell === EMPTY) return "empty";
  if (cell === BLOCKED) return "blocked";
  if (!isQuarto(variant)) return SIDES[sideOf(cell)];
  const { isDark, isRound, isLarge, isHollow } = traitsOf(cell);
  const words = [isLarge ? "large" : "small", isDark ? "dark" : "light", isHollow ? "hollow" : "solid"];
  return `${cell}: ${words.join(" ")} ${isRound ? "circle" : "square"}`;
}
