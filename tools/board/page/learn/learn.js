// The Learn view: the engine's textbook search of a small position, step by step.
import { Failure, call, fetchView, form, gameFields } from "../api.js";
import { byId, control, html, onChange, onClick, sentence, setEnabled, setOptions } from "../dom.js";
import { newGame } from "../game/game-tree.js";
import { SIDES } from "../game/games.js";
import { drawToken } from "../board/pieces.js";
import { attempt } from "../notice.js";
import { change, position, refresh, remember, state } from "../game/session.js";
import { stepsOf, describeStep } from "./tree-steps.js";
import { TreeDrawing } from "./tree.js";
import { drawWindow } from "./window-bar.js";

/** @import {Step} from "./tree-steps.js" */
/** @import {Tree} from "../types.js" */

const STEP_MS = 1100;

/** One with no variant stands for the position on the board. */
const EXAMPLES = [
  { id: "knights", label: "Knights on 5×5", variant: "knight5x5", fen: "5/4n/5/N4/5 w", depth: 2 },
  { id: "corner", label: "3×2 Isolation, one corner blocked", variant: "queen3x2", fen: "1q1/Q1* w", depth: 3 },
  { id: "opening", label: "The same board, from the first move", variant: "queen3x2", fen: "3/2* w", depth: 2 },
  { id: "ending", label: "A tic-tac-toe ending", variant: "tictactoe", fen: "1pP/P2/ppP w", depth: 3 },
  { id: "board", label: "The position on the board", variant: "", fen: "", depth: 2 },
];

/** @type {{drawing: TreeDrawing, steps: Step[]} | undefined} */
let shown;
let runner = 0;

/** @param {string} id */
const exampleOf = (id) => EXAMPLES.find((example) => example.id === id) ?? EXAMPLES[0];
const lastStep = () => (shown?.steps.length ?? 1) - 1;
const currentStep = () => (state.lesson.step < 0 ? lastStep() : Math.min(state.lesson.step, lastStep()));

/** @param {Tree} tree @param {number} entered */
function drawCounts({ algorithm, nodes, minimax_nodes: all }, entered) {
  /** @type {(name: string, count: number, text: string, style: string) => HTMLElement[]} */
  const row = (name, count, text, style) => {
    const bar = html("div", { class: style });
    bar.style.width = `${100 * Math.min(1, count / (all ?? 1e7))}%`;
    return [html("span", {}, name), bar, html("span", {}, `${text} nodes`)];
  };
  const progress = entered < nodes ? `${entered} of ${nodes}` : String(nodes);
  byId("counts").replaceChildren(
    ...row(algorithm === "minimax" ? "This search" : "Alpha-beta", entered, progress, "bar own"),
    ...row("Plain minimax", all ?? Infinity, all?.toLocaleString("en") ?? "over 10 million", "bar"),
  );
}

/** @param {number} target */
function showStep(target) {
  if (!shown) return;
  const { drawing, steps } = shown;
  const step = Math.max(0, Math.min(target, lastStep()));
  remember({ lesson: { ...state.lesson, step } });
  const taken = steps.slice(0, step + 1);
  drawCounts(drawing.tree, new Set(taken.map(({ node }) => node)).size);
  const count = html("span", { class: "small" }, `Step ${step + 1} of ${steps.length}. `);
  byId("step-text").replaceChildren(count, describeStep(drawing.tree, steps[step]));
  drawWindow(drawing.tree, steps[step]);
  drawing.show(taken);
  Object.assign(control("step"), { max: lastStep(), value: step });
  for (const id of ["step-first", "step-back"]) setEnabled(id, step > 0);
  for (const id of ["step-last", "step-on"]) setEnabled(id, step < lastStep());
  if (step === lastStep()) stopRunning();
}

function stopRunning() {
  clearInterval(runner);
  runner = 0;
  byId("step-run").textContent = "Run";
}

function toggleRunning() {
  if (runner) return stopRunning();
  if (currentStep() === lastStep()) showStep(0);
  runner = window.setInterval(() => showStep(currentStep() + 1), STEP_MS);
  byId("step-run").textContent = "Pause";
}

/** @param {number} step */
function jumpTo(step) {
  stopRunning();
  showStep(step);
}

/** @param {string} fault */
function showFault(fault) {
  byId("tree-fault").textContent = fault;
  byId("tree-fault").hidden = !fault;
  byId("tree-card").hidden = byId("counts").hidden = !!fault;
}

/** @param {AbortSignal} signal */
async function loadTree(signal) {
  const { example, depth, algorithm, fit } = state.lesson;
  const { variant: name, fen } = exampleOf(example);
  const game = name ? newGame(name, fen) : newGame(state.game.variant, position().fen);
  const { variant, positions: [{ side }] } = await fetchView(game);
  signal.throwIfAborted();
  const heuristic = variant.heuristics.includes(state.lesson.heuristic) ? state.lesson.heuristic : "naive";
  setOptions(byId("tree-heuristic"), variant.heuristics.map((choice) => [choice]));
  control("tree-heuristic").value = heuristic;
  try {
    /** @type {Tree} */
    const tree = await call("tree", form({ ...gameFields(game), depth, algorithm, heuristic }), "tree", signal);
    const fens = new URLSearchParams([["variant", variant.name], ...tree.tree.map((node) => ["fen", node.fen])]);
    const { cells } = await call("cells", fens, "cells", signal);
    showFault("");
    const roles = ["▲ Max", "▼ Min"].map((role, level) => html("span", {}, `${role} is ${SIDES[side ^ level]}`, drawToken(variant, side ^ level)));
    byId("roles").replaceChildren(...roles);
    shown = { drawing: new TreeDrawing(variant, tree, cells), steps: stepsOf(tree.tree) };
    showStep(currentStep());
    shown.drawing.resize(fit);
  } catch (error) {
    if (!(error instanceof Failure && error.source === "request")) throw error;
    // The page has no control for the limit that the engine offers to raise.
    const reason = error.message.replace("raise the limit", "choose a smaller position");
    showFault(`Nothing is drawn. ${sentence(reason)}`);
  }
}

/** @param {AbortSignal} signal */
export async function showLesson(signal) {
  const { example, depth, algorithm, fit } = state.lesson;
  shown = undefined;
  control("example").value = example;
  control("tree-depth").value = String(depth);
  control("tree-algorithm").value = algorithm;
  control("fit").checked = fit;
  signal.addEventListener("abort", stopRunning);
  if (await attempt(signal, () => loadTree(signal), refresh)) showFault("Nothing is drawn, since Isolde did not answer.");
}

/** @param {Partial<typeof state.lesson>} patch */
const changeLesson = (patch) => change(() => ({ lesson: { ...state.lesson, ...patch, step: -1 } }));

setOptions(byId("example"), EXAMPLES.map(({ id, label }) => [id, label]));
onChange("example", ({ value }) => changeLesson({ example: value, depth: exampleOf(value).depth }));
onChange("tree-depth", (input) => input.reportValidity() && changeLesson({ depth: input.valueAsNumber }));
onChange("tree-algorithm", ({ value }) => changeLesson({ algorithm: value }));
onChange("tree-heuristic", ({ value }) => changeLesson({ heuristic: value }));
onChange("fit", ({ checked }) => {
  remember({ lesson: { ...state.lesson, fit: checked } });
  shown?.drawing.resize(checked);
});
onClick("step-first", () => jumpTo(0));
onClick("step-back", () => jumpTo(currentStep() - 1));
onClick("step-on", () => jumpTo(currentStep() + 1));
onClick("step-last", () => jumpTo(Infinity));
onClick("step-run", toggleRunning);
byId("step").addEventListener("input", () => jumpTo(control("step").valueAsNumber));
new ResizeObserver(() => shown?.drawing.resize(state.lesson.fit)).observe(byId("tree-frame"));
// On a small screen the tree needs all the room.
for (const id of ["lesson-choices", "lesson-help"]) byId(id).toggleAttribute("open", innerWidth > 1000 && innerHeight > 560);
byId("tree").addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
  const isNode = (/** @type {{id: number}} */ node) => String(node.id) === id;
  if (id && shown) jumpTo(shown.steps.findLastIndex(({ node, skipped }) => [node, ...skipped].some(isNode)));
});
