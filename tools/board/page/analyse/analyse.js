// The Analyse view: a score for every move, the best lines, territory and the course of the game.
import { call, form, gameFields, mayPass, reasonOf, stream } from "../api.js";
import { byId, control, html, keepButtons, onChange, onClick, onSubmit, setChildren, setEnabled } from "../dom.js";
import { annotations, cancelPick, drawPanel, isMidway, resetPanel } from "../board/game-panel.js";
import { isOnMainLine, sharedLength, tagOf } from "../game/game-tree.js";
import { SIDES } from "../game/games.js";
import { drawGraph } from "./graph.js";
import { drawEditor, drawMoves } from "../board/move-list.js";
import { attempt, showNotice, sleep } from "../notice.js";
import { chooseAnalysis, gameFrom } from "../play/new-game.js";
import { findMistakes, pointsOf, verdictOf } from "./review.js";
import { PROVEN_CP, describeScore, drawScore, isProven, rankOf } from "../board/scores.js";
import { change, goTo, loading, playMove, played, position, refresh, remember, state, view } from "../game/session.js";
import { describeEnding } from "../game/words.js";

/** @import {Score} from "../types.js" */

const SHOWN_LINES = 4;
const REVIEW_MS = 150;
/** Stepping quickly through a game should not start an engine at each position. */
const SETTLE_MS = 120;
const REDRAW_MS = 150;

/** The best finding so far for each position. @type {Map<string, import("./review.js").Finding>} */
const known = new Map();
/** By first move. @type {Map<string, Score & {line: string}>} */
let lines = new Map();
let isSearching = false;
let redraw = 0;
/** The work on the whole line, which goes on while the person steps through it. */
let review = { key: "", control: new AbortController(), isProving: false };

/** From the worst for the first player to the best. */
const RESULTS = ["0-1", "1/2-1/2", "1-0"];

/** For the positions of the line shown. */
const keys = () => view.positions.map(({ fen }) => `${view.variant.name} ${fen}`);
const bestLines = () => [...lines].sort(([, a], [, b]) => rankOf(b) - rankOf(a)).slice(0, SHOWN_LINES);

/** @param {string} key @param {Score} score @param {Score[]} reports All of its search, with each depth's best first. */
function learn(key, score, reports = []) {
  const old = known.get(key);
  if (old && !isProven(score) && (isProven(old) || score.depth < old.depth)) return;
  known.set(key, { ...score, shallower: reports.find(({ depth }) => depth === score.depth - 1) });
}

function drawLines() {
  const best = bestLines();
  keepButtons(byId("lines"), Math.min(SHOWN_LINES, view.legal.length)).forEach((button, index) => {
    const [move, score] = best[index] ?? [""];
    button.dataset.move = move;
    button.title = score ? `${describeScore(score)}: ${score.line}` : "";
    if (!score) return setChildren(button, isSearching ? "…" : "");
    const line = html("span", { class: "line" }, html("b", {}, move), score.line.slice(move.length));
    setChildren(button, drawScore(score), line);
  });
  const depth = best.length ? `depth ${best[0][1].depth}` : "";
  byId("progress").textContent = view.legal.length ? depth + (isSearching ? "…" : "") : "none: the game is over";
}

/** The Python package gives this tag to a history that may lack its first moves, so its players may have seen another board. */
const isStartAssumed = () => tagOf(state.game, "Start") === "assumed";

/** @param {ReturnType<typeof pointsOf>} points @returns {{text: string, ply?: number}} */
function describeReview(points) {
  if (points.length === 1) return { text: "Play moves on the board, or open a game." };
  if (isStartAssumed()) return { text: "No move is blamed, since the start is only assumed. The players may have seen other blocked squares." };
  const { text, ply, isOpen } = verdictOf(view.positions, points);
  const { game, line } = state;
  const isForfeit = game.result !== "*" && view.positions.at(-1)?.result === "*" && isOnMainLine(game, line);
  const outlook = !isOpen ? "" : review.isProving ? " Still solving…" : " A longer time may prove more.";
  return { text: (isForfeit ? "The game was not played out. On the board: " : "") + text + outlook, ply };
}

function drawReview() {
  const findings = keys().map((key) => known.get(key));
  const points = pointsOf(view.positions, (ply) => findings[ply]);
  const { text, ply } = describeReview(points);
  const mistakes = isStartAssumed() ? [] : findMistakes(view.positions, points);
  drawGraph(points, mistakes);
  drawMoves(mistakes);
  Object.assign(control("verdict"), { textContent: text, value: String(ply) });
  setEnabled("verdict", ply !== undefined);
}

function redrawSoon() {
  redraw ||= window.setTimeout(() => {
    redraw = 0;
    drawPanel();
    drawLines();
    drawReview();
  }, REDRAW_MS);
}

/** @param {AbortSignal} signal */
async function scoreMoves(signal) {
  const fields = { ...gameFields(state.game, played()), time: state.effort, lines: view.legal.length };
  const reports = [];
  for await (const message of stream("search", form(fields), signal)) {
    if (!message.line) continue;
    reports.push(message);
    lines.set(message.line.split(" ")[0], message);
    redrawSoon();
  }
  if (lines.size < view.legal.length) return;
  const [[, best]] = bestLines();
  learn(keys()[state.ply], best, reports);
  if (isProven(best)) await proveGame(0, signal);
}

/** The engine's review. With no time, it gives only what follows from the proofs so far.
 * @param {number} time @param {AbortSignal} signal */
async function proveGame(time, signal) {
  const [all, { positions }] = [keys(), view];
  const points = pointsOf(positions, (ply) => known.get(all[ply]));
  if (all.length === 1 || points.every((point) => point?.isProven)) return;
  const proven = points.map((point) => (point?.isProven ? RESULTS[2 * point.chance] : "*"));
  const fields = { ...gameFields(state.game, state.line), time, known: proven.join(" ") };
  const { results } = await call("review", form(fields), "results", signal);
  positions.forEach(({ side }, ply) => {
    const rank = RESULTS.indexOf(results[ply]);
    if (rank >= 0) learn(all[ply], { cp: PROVEN_CP * (side ? 1 - rank : rank - 1), depth: 0 });
  });
  redrawSoon();
}

/** Estimates for the graph, where there is no proof. @param {AbortSignal} signal */
async function scoreGame(signal) {
  const [all, { positions }, { game, line }] = [keys(), view, state];
  for (let ply = line.length; ply >= 0; ply--) {
    if (positions[ply].result !== "*" || known.has(all[ply])) continue;
    const reports = [];
    const fields = { ...gameFields(game, line.slice(0, ply)), time: REVIEW_MS };
    for await (const message of stream("search", form(fields), signal)) if (message.line) reports.push(message);
    learn(all[ply], reports.at(-1), reports);
    redrawSoon();
  }
}

export function stopReviewing() {
  clearTimeout(redraw);
  redraw = 0;
  review.control.abort();
  review = { key: "", control: new AbortController(), isProving: false };
}

async function reviewLine() {
  const key = `${keys().join()} ${state.effort}`;
  if (key === review.key) return;
  stopReviewing();
  const own = Object.assign(review, { key, isProving: true });
  const { signal } = own.control;
  await sleep(SETTLE_MS);
  const work = async () => {
    await proveGame(0, signal);
    await scoreGame(signal);
    await proveGame(state.effort, signal);
  };
  const hasFailed = await attempt(signal, work, refresh);
  Object.assign(own, { isProving: false, key: hasFailed ? "" : key });
  if (!signal.aborted) redrawSoon();
}

function drawFacts() {
  const { game, line } = state;
  const { White, Black } = game.tags;
  const players = White && Black ? `${White} (${SIDES[0]}) – ${Black} (${SIDES[1]})` : "";
  const last = view.positions[line.length];
  const ending = isOnMainLine(game, line) ? describeEnding(view.variant, last, game) : "A side line";
  byId("caption").textContent = [view.variant.title, players, ending].filter(Boolean).join(" · ");
  const count = (/** @type {string} */ mark) => view.territory.split(mark).length - 1;
  byId("territory-count").textContent =
    view.territory && `Squares reached first: ${SIDES[0]} ${count("w")}, ${SIDES[1]} ${count("b")}, level ${count("=")}`;
  byId("territory-choice").hidden = !view.territory;
  control("territory").checked = state.showsTerritory;
  control("effort").value = String(state.effort);
  control("fen").value = position().fen;
  byId("fen-label").textContent = `FEN of ${view.variant.title}`;
  control("name").value = state.name;
  for (const id of ["to-end", "forward"]) setEnabled(id, state.ply < line.length);
  byId("main-line").hidden = isOnMainLine(game, line);
}

/** @param {AbortSignal} signal */
export async function showAnalysis(signal) {
  annotations.onDraw = () => ["to-start", "back"].forEach((id) => setEnabled(id, state.ply > 0 || isMidway()));
  resetPanel(true);
  annotations.scores = lines = new Map();
  isSearching = view.legal.length > 0;
  reviewLine();
  drawFacts();
  drawEditor();
  drawLines();
  drawReview();
  await sleep(SETTLE_MS);
  if (isSearching) await attempt(signal, () => scoreMoves(signal), refresh);
  if (signal.aborted) return;
  isSearching = false;
  redrawSoon();
}

/** Goes back to where the line left the game. */
function returnToGame() {
  const { game, line } = state;
  return { line: game.main, ply: sharedLength(game.main, line) };
}

async function loadFen() {
  const fen = control("fen").value.trim();
  try {
    await change(loading(await gameFrom(state.game.variant, fen)));
  } catch (error) {
    if (mayPass(error)) showNotice(reasonOf(error), loadFen);
    else showNotice(reasonOf(error), () => chooseAnalysis(fen), "Choose its game");
  }
}

onClick("to-start", () => goTo(() => 0));
onClick("back", () => (isMidway() ? cancelPick() : goTo((ply) => ply - 1)));
onClick("forward", () => goTo((ply) => ply + 1));
onClick("to-end", () => goTo(() => Infinity));
onClick("verdict", () => goTo(() => Number(control("verdict").value)));
onClick("main-line", () => change(returnToGame));
onChange("effort", ({ value }) => change({ effort: Number(value) }));
onSubmit("fen-form", loadFen);
onClick("new-analysis", () => chooseAnalysis());
byId("name").addEventListener("input", () => remember({ name: control("name").value }));
onChange("territory", ({ checked }) => {
  remember({ showsTerritory: checked });
  drawPanel();
});
byId("lines").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.move) playMove(target.dataset.move);
});
