// The Explore view: who wins after each move of a solved game. It shows proofs only, and has a line of its own, so it
// never changes the game that is being played.
import { fetchView, form, gameFields, stream } from "../api.js";
import { drawBoard } from "../board/board.js";
import { Picker } from "../board/picker.js";
import { drawToken } from "../board/pieces.js";
import { sceneOf } from "../board/scene.js";
import { PROVEN_CP, UNSOLVED } from "../board/scores.js";
import { byId, control, onChange, onClick, setChildren, setEnabled, setOptions } from "../dom.js";
import { newGame, withMainLine } from "../game/game-tree.js";
import { SIDES, rulesOf, titleOf } from "../game/games.js";
import { change, loading, refresh, state, view } from "../game/session.js";
import { describeEnding, winnerOf } from "../game/words.js";
import { attempt } from "../notice.js";

/** @import {View} from "../types.js" */

/** Each has a book, or is solved at once. A turn in each is one click. */
const SOLVED = ["queen7x7", "queen7x6", "queen6x6", "queen6x5", "queen5x5", "cross", "knight7x7", "knight9x7", "skid7x7", "king5x5", "tictactoe"];
const [FIRST_MS, FURTHER_MS] = [2000, 60_000];
const [WINS, DRAW] = [["1-0", "0-1"], "1/2-1/2"];

/** The position on the board, with the proven result of each move. It is undefined while the next one loads.
 * @type {{seen: View, results: Map<string, string>, signal: AbortSignal, isSolving: boolean} | undefined} */
let shown;
let redraw = 0;

/** The results in each position that has been shown, since a proof can take minutes. @type {Map<string, Map<string, string>>} */
const proofs = new Map();

const movesOf = () => state.explorer.line.map(({ move }) => move);

/** What was proven of the position before it was on the board. */
const known = () => state.explorer.line.at(-1)?.result ?? "*";

/** The position's result, or "*"; and a move that is proven to keep it. @param {NonNullable<typeof shown>} position */
function verdictOn({ seen, results }) {
  const { side } = seen.positions[seen.ply];
  const proven = [...results.values()];
  const best = [WINS[side], DRAW, WINS[1 - side]].find((result) => proven.includes(result)) ?? "*";
  const result = best === WINS[side] || results.size === seen.legal.length ? best : known();
  return { result, move: seen.legal.find(({ text }) => results.get(text) === result)?.text };
}

/** @param {NonNullable<typeof shown>} position */
function describe(position) {
  const { seen, isSolving } = position;
  const { result, move } = verdictOn(position);
  const mover = SIDES[seen.positions[seen.ply].side];
  if (result === "*") return `${mover} to move. ${isSolving ? "Solving…" : "Who wins is not solved yet."}`;
  const outcome = result === DRAW ? "Best play draws" : `${SIDES[winnerOf(result)]} wins`;
  if (!move) return `${mover} to move. ${outcome}, ${isSolving ? "and Isolde is finding the move…" : "but the move is not found yet."}`;
  const means = SIDES[winnerOf(result)] === mover ? " by any move marked W" : ` whatever ${mover} does`;
  return `${mover} to move. ${outcome}${result === DRAW ? "" : means}.`;
}

function draw() {
  redraw = 0;
  if (!shown) return;
  const { seen, results, isSolving } = shown;
  const position = seen.positions[seen.ply];
  const { side } = position;
  const scoreOf = (/** @type {string | undefined} */ result) =>
    result ? { cp: result === DRAW ? 0 : result === WINS[side] ? PROVEN_CP : -PROVEN_CP, depth: 0 } : UNSOLVED;
  drawBoard(sceneOf(seen, new Picker(seen.legal), new Map(seen.legal.map(({ text }) => [text, scoreOf(results.get(text))]))));
  const ending = describeEnding(seen.variant, position);
  byId("status").className = ending ? "over" : "";
  setChildren(byId("status"), ending ? "" : drawToken(seen.variant, side), ending || describe(shown));
  byId("explore-win").textContent = `${SIDES[side]} wins`;
  byId("explore-loss").textContent = `${SIDES[1 - side]} wins`;
  byId("explore-draw").hidden = ![...results.values()].includes(DRAW);
  setEnabled("explore-best", !!verdictOn(shown).move);
  setEnabled("explore-further", !isSolving && results.size < seen.legal.length);
  byId("explore-further").textContent = isSolving ? "Solving…" : "Solve for a minute";
}

/** @param {number} time */
async function solve(time) {
  if (!shown) return;
  const position = shown;
  const { result: outcome, move: best } = verdictOn(position);
  const fields = { ...gameFields(newGame(state.explorer.variant), movesOf()), known: best ? "*" : outcome, time };
  position.isSolving = position.results.size < position.seen.legal.length;
  draw();
  const work = async () => {
    for await (const { move, result } of stream("explore", form(fields), position.signal)) {
      if (position.results.has(move)) continue;
      position.results.set(move, result);
      redraw ||= window.setTimeout(draw);
    }
  };
  if (position.isSolving) await attempt(position.signal, work, refresh);
  position.isSolving = false;
  draw();
}

/** What is proven of its moves before any search. In a lost position, every move loses. @param {View} seen */
function resultsIn({ variant, positions, ply, legal }) {
  const key = `${variant.name} ${positions[ply].fen}`;
  const results = proofs.get(key) ?? new Map();
  proofs.set(key, results);
  if (known() === WINS[1 - positions[ply].side]) for (const { text } of legal) results.set(text, known());
  return results;
}

/** @param {AbortSignal} signal */
export async function showExplorer(signal) {
  const { variant, line } = state.explorer;
  shown = undefined;
  signal.addEventListener("abort", () => (shown = undefined));
  setOptions(byId("solved"), SOLVED.map((name) => [name, titleOf(name, view.games)]));
  control("solved").value = variant;
  byId("explore-line").textContent = line.length ? `Moves: ${movesOf().join(" ")}` : "";
  for (const id of ["explore-start", "explore-back", "explore-keep"]) setEnabled(id, line.length > 0);
  const load = async () => {
    const seen = await fetchView(newGame(variant), movesOf());
    signal.throwIfAborted();
    byId("explore-rules").textContent = rulesOf(seen.variant);
    shown = { seen, results: resultsIn(seen), signal, isSolving: false };
  };
  await attempt(signal, load, refresh);
  if (!signal.aborted) await solve(FIRST_MS);
}

/** @param {string | undefined} move */
function play(move) {
  const [position, { explorer }] = [shown, state];
  if (!position || !move) return;
  const line = [...explorer.line, { move, result: position.results.get(move) ?? "*" }];
  change(() => (state.explorer === explorer ? { explorer: { ...explorer, line } } : null));
}

/** @param {string} square */
export const explore = (square) => play(shown && new Picker(shown.seen.legal).pick(square)?.text);

/** @param {number} end As in `slice`. */
const cutLine = (end) => change(() => ({ explorer: { ...state.explorer, line: state.explorer.line.slice(0, end) } }));

onChange("solved", ({ value }) => change({ explorer: { variant: value, line: [] } }));
onClick("to-explorer", () => change({ tab: "explore", explorer: { variant: SOLVED[0], line: [] } }));
onClick("explore-start", () => cutLine(0));
onClick("explore-back", () => cutLine(-1));
onClick("explore-best", () => play(shown && verdictOn(shown).move));
onClick("explore-further", () => solve(FURTHER_MS));
onClick("explore-keep", () =>
  change(() => ({ ...loading(withMainLine(newGame(state.explorer.variant), movesOf()), movesOf().length), tab: "analyse", paused: true })),
);
