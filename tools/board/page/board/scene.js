// Works out what the board shows: a position, its history, a move half made, scores and a hint.
import { BLOCKED, EMPTY, isPiece, isSquare, sideOf, squareIndex, squareName } from "../game/games.js";
import { travels } from "./picker.js";
import { rankOf } from "./scores.js";

/** @import {Picker} from "./picker.js" */
/** @import {Diagram, Move, Score, Variant, View} from "../types.js" */

/**
 * @typedef {object} Contact A move onto the opponent's square: a swap or a shove.
 * @property {string} from
 * @property {string} to
 * @property {string} displacedTo Where the opponent is now. Empty if it is off the board.
 * @property {number} side Who moved.
 */

/**
 * @typedef {object} Scene Squares and Quarto's pieces go by their names.
 * @property {Variant} variant
 * @property {string} cells
 * @property {string} held The Quarto piece that is about to be placed.
 * @property {Map<string, {side: number, number: number}>} blockers Who blocked a square, and when.
 * @property {Map<string, string>} captured By the last move.
 * @property {{from: string, to: string, side: number, isLatest: boolean}[]} trail
 * @property {Contact} [contact] The last move, if it was one.
 * @property {number} side To move.
 * @property {string} closed
 * @property {string[]} last
 * @property {string[]} picked
 * @property {string[]} hinted
 * @property {Map<string, Score | undefined>} open What may be clicked next, with its best score.
 * @property {string} territory
 * @property {string} winningLine
 * @property {number[]} safe Squares that can never be blocked.
 * @property {"" | "block" | "edit"} task
 */

/** @type {(variant: Variant, diagram: Omit<Diagram, "origin">) => Scene} */
export const bareScene = (variant, { cells, pocket, side }) => ({
  variant,
  cells,
  held: pocket,
  blockers: new Map(),
  captured: new Map(),
  trail: [],
  side,
  closed: "",
  last: [],
  picked: [],
  hinted: [],
  open: new Map(),
  territory: "",
  winningLine: "",
  safe: variant.family === "isola" ? [...variant.start].flatMap((cell, at) => (isPiece(cell) ? at : [])) : [],
  task: "",
});

/** Reads the last move's effect from the positions before and after it. @type {(view: View) => Contact | undefined} */
export function contactOf({ variant, positions, ply }) {
  const { cells = "", side = 0, next } = positions[ply - 1] ?? {};
  if (!next || !travels(next.steps)) return undefined;
  const [from, to] = next.steps;
  const met = cells[squareIndex(variant, to)];
  if (!isPiece(met) || sideOf(met) === side) return undefined;
  const now = positions[ply].cells.indexOf(met);
  return { from, to, side, displacedTo: now < 0 ? "" : squareName(variant, now) };
}

/** @type {(scene: Scene, view: View) => void} */
function addHistory(scene, { variant, positions, ply }) {
  positions.slice(0, ply).forEach(({ cells, side, number, next }, index) => {
    const steps = next?.steps ?? [];
    const isLatest = index === ply - 1;
    [...positions[index + 1].cells].forEach((cell, square) => {
      const name = squareName(variant, square);
      if (cell === BLOCKED && cells[square] !== BLOCKED) scene.blockers.set(name, { side, number: parseInt(number) });
      if (isLatest && cell === EMPTY && isPiece(cells[square]) && name !== steps[0]) {
        scene.captured.set(name, cells[square]);
      }
    });
    const leavesTrail = variant.pieces > 0 && !variant.family.startsWith("isola");
    if (travels(steps) && (isLatest || leavesTrail)) scene.trail.push({ from: steps[0], to: steps[1], side, isLatest });
    if (isLatest) scene.last = steps.filter(isSquare).slice(travels(steps) ? 1 : 0);
  });
}

/** Shows the first half of a two-step turn as if it had been played. @type {(scene: Scene, steps: string[]) => void} */
function addPreview(scene, steps) {
  const cells = [...scene.cells];
  const [first, second] = steps.map((step) => (isSquare(step) ? squareIndex(scene.variant, step) : -1));
  if (travels(steps)) {
    [cells[second], cells[first]] = [cells[first], EMPTY];
    scene.task = "block";
  } else if (first < 0) {
    scene.held = steps[0];
  } else if (scene.held) {
    [cells[first], scene.held] = [scene.held, ""];
  }
  scene.cells = cells.join("");
  scene.picked = steps.slice(-1);
}

/** A step is proven lost only where all its moves are scored. @type {(moves: Move[], scores: Map<string, Score>) => Score | undefined} */
function bestScore(moves, scores) {
  const known = moves.flatMap((move) => scores.get(move.text) ?? []);
  return known.length === moves.length ? known.sort((a, b) => rankOf(b) - rankOf(a))[0] : undefined;
}

/** @type {(view: View, picker: Picker, scores: Map<string, Score>, hint?: Move) => Scene} */
export function sceneOf(view, picker, scores, hint) {
  const scene = bareScene(view.variant, view.positions[view.ply]);
  scene.winningLine = view.winningLine;
  scene.closed = view.closed;
  addHistory(scene, view);
  scene.contact = contactOf(view);
  if (scene.contact?.displacedTo) scene.last.push(scene.contact.displacedTo);
  if (picker.isMidway) addPreview(scene, picker.picked);
  for (const [step, moves] of picker.choices()) scene.open.set(step, bestScore(moves, scores));
  if (hint && picker.movesAfter(picker.picked).includes(hint)) {
    scene.hinted = hint.steps.slice(picker.picked.length, picker.picked.length + 1);
  }
  return scene;
}
