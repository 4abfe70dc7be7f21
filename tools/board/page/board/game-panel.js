// What playing and analysing share: the board with its half-made move, and the status line.
import { drawBoard, slide } from "./board.js";
import { byId, html, setChildren } from "../dom.js";
import { isOnMainLine } from "../game/game-tree.js";
import { SIDES, isPiece, isQuarto, isSquare, squareIndex } from "../game/games.js";
import { drawMoves } from "./move-list.js";
import { Picker, travels } from "./picker.js";
import { drawPiece, drawToken } from "./pieces.js";
import { contactOf, sceneOf } from "./scene.js";
import { describeEnding, describeStanding, winnerOf } from "../game/words.js";
import { isOthersGame, played, playMove, position, remember, state, view } from "../game/session.js";

/** @import {Scene} from "./scene.js" */
/** @import {Move, Score} from "../types.js" */

/** What the views add to the board. They change it and call drawPanel. */
export const annotations = {
  scores: /** @type {Map<string, Score>} */ (new Map()),
  /** The best move among those that begin with the steps `after`. */
  hint: /** @type {{move?: Move, after: string[]} | undefined} */ (undefined),
  /** In place of the prompt. */
  status: "",
  /** Runs after each drawing, for controls that depend on a half-made move. */
  onDraw: () => {},
};

let picker = new Picker([]);
let shownFen = "";
let wasPicked = false;

/** @param {Scene} scene */
function promptOf({ variant, cells, open, task }) {
  const [step = ""] = open.keys();
  if (task === "block") return "now block a square";
  if (!isSquare(step)) return variant.family === "quarto" ? "hand over a piece" : "choose a piece";
  if (picker.picked.length && isSquare(picker.picked[0])) return "choose where to go";
  if (isPiece(cells[squareIndex(variant, step)])) return "choose a piece";
  return isQuarto(variant) ? "place this piece" : "choose a square";
}

/** The side of the one person who is playing, if there is just one. */
export function ownSide() {
  const people = state.players.flatMap(({ kind }, side) => (kind === "person" ? side : []));
  return state.tab === "play" && people.length === 1 ? people[0] : undefined;
}

export const isMidway = () => picker.isMidway;

/** The steps picked so far, and the moves that they leave. */
export const halfTurn = () => ({ steps: picker.picked, moves: picker.movesAfter(picker.picked) });

const currentHint = () => (annotations.hint?.after.every((step, at) => picker.picked[at] === step) ? annotations.hint.move : undefined);

/** @param {Scene} scene */
function drawStatus(scene) {
  const { result, side } = position();
  const { game } = state;
  const isGamesEnd = state.ply === game.main.length && isOnMainLine(game, played());
  const ending = describeEnding(view.variant, position(), isGamesEnd ? game : undefined, isOthersGame() ? undefined : ownSide());
  const shownSide = ending ? winnerOf(result === "*" ? game.result : result) : side;
  const mover = side === ownSide() ? `You (${SIDES[side]})` : SIDES[side];
  const previous = view.positions[view.ply - 1]?.next;
  byId("status").className = ending ? "over" : "";
  setChildren(
    byId("status"),
    previous ? html("span", { class: "spoken" }, `After ${previous.text}: `) : "",
    shownSide < 0 ? "" : drawToken(view.variant, shownSide),
    ending || annotations.status || `${mover}: ${promptOf(scene)}`,
    scene.held && drawPiece(view.variant, scene.held, "token held"),
    currentHint() ? html("span", { class: "small" }, `Hint: ${currentHint()?.text}`) : "",
  );
}

/** What the last move did besides move a piece. @param {Scene} scene */
function describeEffects({ contact, closed, side }) {
  if (closed.includes("x")) return `The crossed-out squares are closed to ${SIDES[side]} this turn.`;
  if (!contact) return "";
  const [mover, other] = [SIDES[contact.side], SIDES[side]];
  if (contact.displacedTo === contact.from) return `${mover} changed places with ${other}.`;
  return `${mover} shoved ${other} ${contact.displacedTo ? `to ${contact.displacedTo}` : "off the board"}.`;
}

export function drawPanel() {
  const scene = sceneOf(view, picker, annotations.scores, currentHint());
  if (state.tab === "analyse" && state.showsTerritory && !picker.isMidway) scene.territory = view.territory;
  drawBoard(scene);
  drawStatus(scene);
  setChildren(byId("effects"), describeEffects(scene) || describeStanding(view.variant, position()));
  annotations.onDraw();
}

/** Starts afresh on the current view. @param {boolean} mayMove @param {string} [status] */
export function resetPanel(mayMove, status = "") {
  picker = new Picker(mayMove ? view.legal : [], state.halfTurn);
  Object.assign(annotations, { scores: new Map(), hint: undefined, status });
  drawPanel();
  drawMoves([]);
  const before = view.positions[view.ply - 1];
  const steps = before?.fen === shownFen ? (before.next?.steps ?? []) : [];
  const wasPreviewed = wasPicked && steps.length > 2;
  if (travels(steps) && !wasPreviewed) slide(view.variant, steps[0], steps[1]);
  const contact = contactOf(view);
  if (travels(steps) && contact?.displacedTo) slide(view.variant, contact.to, contact.displacedTo);
  shownFen = position().fen;
  wasPicked = false;
}

/** @param {string} step */
export async function pickStep(step) {
  const seen = view;
  const move = picker.pick(step);
  remember({ halfTurn: picker.picked });
  wasPicked = !!move;
  if (move) await playMove(move.text);
  // A move that has failed is taken back whole.
  if (view === seen) drawPanel();
}

export function cancelPick() {
  picker.cancel();
  remember({ halfTurn: [] });
  drawPanel();
}
