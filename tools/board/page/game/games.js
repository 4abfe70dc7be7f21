// What sides, players and squares are called. No rule is here.

/** @import {Game, Player, Variant, View} from "../types.js" */

export const SIDES = ["Blue", "Amber"];
export const EMPTY = ".";
export const BLOCKED = "*";
export const QUARTO_PIECES = [..."ABCDEFGHIJKLMNOP"];

/** The engine's words, with what the start adds to them. @param {Variant} variant */
export const rulesOf = ({ rules, start }) =>
  rules + (start.includes(BLOCKED) ? " Some squares are blocked from the start." : "");

/** A variant's title, from its name and the menu. @type {(name: string, games: View["games"]) => string} */
export function titleOf(name, games) {
  const [, game, width, height] = name.match(/^(\D+)(\d+)x(\d+)/) ?? [];
  const sized = games.find((offered) => offered.name === game && offered.usualSide);
  return games.find((offered) => offered.name === name)?.title ?? (sized ? `${sized.title} ${width}×${height}` : name);
}

/** Empty where the game names neither. @param {Game} game */
export const playersOf = ({ tags: { White, Black } }) => (White || Black ? `${White ?? "?"} – ${Black ?? "?"}` : "");

/** The engine takes any letter for a game's piece. This names the pieces of another game that were typed, if any.
 * @param {string} typed A FEN. @param {string} read The same FEN as the engine writes it. */
export function foreignPieces(typed, read) {
  const has = (/** @type {string} */ fen, /** @type {string} */ letter) => fen.trim().split(/\s/)[0].toUpperCase().includes(letter);
  const pieces = Object.entries({ Q: "queens", N: "knights", K: "kings", R: "rooks" });
  return pieces.find(([letter]) => has(typed, letter) && !has(read, letter))?.[1] ?? "";
}

/** @param {Variant} variant */
export const isQuarto = (variant) => variant.family.startsWith("quarto");

/** @param {Player} player */
export function nameOf({ kind, skill, heuristic, depth }) {
  if (kind === "person") return "Person";
  if (kind === "best") return `Isolde, level ${skill}`;
  if (kind === "random") return "Random";
  const search = { minimax: "Minimax", alphabeta_table: "Alpha-beta with a table" }[kind] ?? "Alpha-beta";
  return `${search}, ${heuristic}, depth ${depth}`;
}

/** @param {string} cell */
export const isPiece = (cell) => cell !== EMPTY && cell !== BLOCKED;

/** @param {string} piece */
export const sideOf = (piece) => (piece === piece.toUpperCase() ? 0 : 1);

/** @param {string} step */
export const isSquare = (step) => step.length > 1;

/** @type {(variant: Variant, index: number) => string} */
export const squareName = ({ width }, index) => "abcdefghijklmnop"[index % width] + (Math.floor(index / width) + 1);

/** @type {(variant: Variant, name: string) => number} */
export const squareIndex = ({ width }, name) => (Number(name.slice(1)) - 1) * width + parseInt(name[0], 36) - 10;
