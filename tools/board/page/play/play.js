// The Play view: people and agents take turns.
import { call, form, gameFields } from "../api.js";
import { byId, html, onClick, setEnabled } from "../dom.js";
import { isOnMainLine } from "../game/game-tree.js";
import { SIDES, nameOf, rulesOf } from "../game/games.js";
import { attempt, hideRetry, sleep } from "../notice.js";
import { drawToken } from "../board/pieces.js";
import { change, goTo, playMove, played, playingOn, position, refresh, state, view } from "../game/session.js";
import { annotations, cancelPick, drawPanel, halfTurn, isMidway, ownSide, resetPanel } from "../board/game-panel.js";
import { chooseNewGame } from "./new-game.js";

/** @import {Player} from "../types.js" */

const HINT_MS = 700;
/** An answer that comes at once is hard to follow. */
const LEAST_TURN_MS = 300;

/** @type {AbortSignal} */
let turn;
let isHinting = false;
/** The agent's engine has failed, and is not being started again. */
let hasStalled = false;

/** @param {number} ply */
const isPersonAt = (ply) => state.players[view.positions[ply].side].kind === "person";
const isWatching = () => state.players.every((player) => player.kind !== "person");
const isOver = () => position().result !== "*";
const isAgentsTurn = () => !isOver() && !isPersonAt(state.ply);
const isOnSideLine = () => !isOnMainLine(state.game, state.line);
/** An agent must not play over moves that can be redone, nor on in a side line or a game that has a result. */
const isHeld = () =>
  hasStalled || state.paused || state.ply < state.line.length || isOnSideLine() || state.game.result !== "*";

/** @param {Player} player */
function agentFields({ kind, skill, heuristic, aggression, depth, seconds }) {
  const shared = { algorithm: kind, time: Math.round(1000 * seconds), seed: state.seed };
  if (kind === "best") return { ...shared, skill };
  if (kind === "random") return { ...shared, time: undefined };
  return { ...shared, depth, aggression, heuristic: view.variant.heuristics.includes(heuristic) ? heuristic : "best" };
}

/** @param {Parameters<typeof form>[0]} fields @param {AbortSignal} signal */
const search = (fields, signal) =>
  call("search", form({ ...gameFields(state.game, played()), ...fields }), "move", signal);

/** @param {AbortSignal} signal */
async function moveForAgent(signal) {
  const fields = agentFields(state.players[position().side]);
  const [{ move, note }] = await Promise.all([search(fields, signal), sleep(LEAST_TURN_MS)]);
  if (!signal.aborted) await playMove(move, note);
}

async function showHint() {
  const signal = turn;
  const { steps, moves } = halfTurn();
  const find = async () => {
    const { move } = await search({ time: HINT_MS, among: isMidway() ? moves.map(({ text }) => text).join(" ") : undefined }, signal);
    annotations.hint = { move: moves.find((legal) => legal.text === move), after: steps };
    drawPanel();
  };
  hideRetry();
  isHinting = true;
  drawControls();
  await attempt(signal, find, showHint);
  if (signal.aborted) return;
  isHinting = false;
  drawControls();
}

/** The next ply in that direction at which a person is to move. @param {number} direction */
function nextStop(direction) {
  let ply = state.ply + direction;
  while (!isWatching() && ply > 0 && ply < state.line.length && !isPersonAt(ply)) ply += direction;
  return ply;
}

function togglePause() {
  return change(() => {
    if (!isHeld()) return { paused: true };
    return playingOn();
  });
}

function drawPlayers() {
  const rows = state.players.map((player, side) => {
    const toMove = !isOver() && state.game.result === "*" && position().side === side;
    const name = side === ownSide() ? "You" : nameOf(player);
    const role = html("span", { class: "small" }, SIDES[side] + (toMove ? ", to move" : ""));
    return html("li", { class: toMove ? "to-move" : "" }, drawToken(view.variant, side), name, role);
  });
  byId("players").replaceChildren(...rows);
}

function drawControls() {
  setEnabled("undo", isMidway() || (state.ply > 0 && (isWatching() || isPersonAt(nextStop(-1)))));
  setEnabled("redo", state.ply < state.line.length);
  setEnabled("hint", !isOver() && !isAgentsTurn() && !isHinting);
  byId("pause").hidden = !isAgentsTurn() || !(isWatching() || isHeld());
  byId("pause").textContent = isHeld() ? "Play on" : "Pause";
  byId("resume-game").hidden = !isOnSideLine();
}

const agentStatus = () => (isAgentsTurn() ? `${SIDES[position().side]} is ${isHeld() ? "paused" : "thinking…"}` : "");

/** @param {AbortSignal} signal */
export async function showPlay(signal) {
  turn = signal;
  isHinting = hasStalled = false;
  annotations.onDraw = drawControls;
  resetPanel(!isAgentsTurn(), agentStatus());
  byId("title").textContent = view.variant.title;
  byId("rules").textContent = rulesOf(view.variant);
  drawPlayers();
  if (!isAgentsTurn() || isHeld() || !(await attempt(signal, () => moveForAgent(signal), refresh))) return;
  hasStalled = true;
  annotations.status = agentStatus();
  drawPanel();
}

onClick("new-game", () => chooseNewGame());
onClick("undo", () => (isMidway() ? cancelPick() : goTo(() => nextStop(-1))));
onClick("redo", () => goTo(() => nextStop(1)));
onClick("hint", showHint);
onClick("pause", togglePause);
onClick("resume-game", () => change(() => ({ line: state.game.main, ply: state.game.main.length })));
