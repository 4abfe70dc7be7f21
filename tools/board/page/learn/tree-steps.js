// Turns the engine's tree into the steps of its search, each with a sentence.
import { PROVEN_CP } from "../board/scores.js";

/** @import {Tree, TreeNode} from "../types.js" */

/**
 * @typedef {object} Step
 * @property {"enter" | "leave" | "cut"} event A leaf is only left. One cut covers a node's remaining children.
 * @property {TreeNode} node
 * @property {TreeNode[]} skipped
 * @property {TreeNode} owner The node whose moves are being tried after this step.
 * @property {number[]} window The owner's α and β after this step.
 * @property {number[]} before The same before it.
 */

const RELATIONS = { exact: "", upper: "≤ ", lower: "≥ " };
const LEVELS = { max: "Max", min: "Min" };

/** @param {number} value */
export function valueText(value) {
  if (Math.abs(value) === PROVEN_CP) return value > 0 ? "win" : "loss";
  return String(value).replace("-", "−").replace("Infinity", "∞");
}

/** Nothing lies beyond a win or a loss. @param {TreeNode} node */
const boundOf = ({ value, bound = "exact" }) => (value === (bound === "upper" ? -PROVEN_CP : PROVEN_CP) ? "exact" : bound);

/** @param {TreeNode} node */
export const boundText = (node) => RELATIONS[boundOf(node)] + valueText(node.value ?? 0);

/** α and β as the search enters the node. @param {TreeNode} node */
const windowOf = ({ alpha, beta }) => [alpha ?? -Infinity, beta ?? Infinity];

/** After a child's value has come up. @type {(node: TreeNode, window: number[], value: number) => number[]} */
const narrowed = ({ level }, [alpha, beta], value) =>
  level === "max" ? [Math.max(alpha, value), beta] : [alpha, Math.min(beta, value)];

/** @param {TreeNode[]} nodes */
export function childrenOf(nodes) {
  const children = nodes.map(() => /** @type {TreeNode[]} */ ([]));
  for (const node of nodes) if (node.parent !== null) children[node.parent].push(node);
  return children;
}

/** @param {TreeNode[]} nodes */
export function stepsOf(nodes) {
  const children = childrenOf(nodes);
  const windows = nodes.map(windowOf);
  /** @type {(node: TreeNode) => Step[]} */
  const visit = (node) => {
    /** @type {(event: Step["event"], skipped?: TreeNode[]) => Step} */
    const step = (event, skipped = []) => {
      const owner = event === "leave" && node.parent !== null ? nodes[node.parent] : node;
      const before = windows[owner.id];
      if (owner !== node) windows[owner.id] = narrowed(owner, before, node.value ?? 0);
      return { event, node, skipped, owner, before, window: windows[owner.id] };
    };
    if (node.kind !== "inner") return [step("leave")];
    const cut = children[node.id].filter((child) => child.kind === "cut");
    const entered = children[node.id].filter((child) => child.kind !== "cut");
    return [step("enter"), ...entered.flatMap(visit), ...(cut.length ? [step("cut", cut)] : []), step("leave")];
  };
  return visit(nodes[0]);
}

/** @type {(tree: Tree, node: TreeNode) => string} */
function describeReturn({ tree }, node) {
  const value = valueText(node.value ?? 0);
  const after = node.move ? `After ${node.move}` : "At the root";
  if (node.kind === "end") return `${after} the game is over: ${value === "0" ? "a draw" : `a ${value} for Max`}.`;
  if (node.kind === "leaf") return `${after} the depth is used up, and the heuristic says ${value}.`;
  if (node.kind === "table") return `${after} comes a position that was searched before. The table says ${value}.`;
  const best = tree[node.best ?? 0].move;
  if (node.parent === null) return `The search is done. Max plays ${best}. The root’s value: ${value}.`;
  const bound = { exact: "", upper: " The true value may be lower.", lower: " The true value may be higher." };
  return `${LEVELS[node.level]} takes ${best} and passes its value up: ${value}.${bound[boundOf(node)]}`;
}

/** @param {Step} step */
function describeNarrowing({ node, owner, before, window }) {
  if (owner === node) return "";
  const [index, name, verb] = owner.level === "max" ? [0, "α", "raises"] : [1, "β", "lowers"];
  const [from, to] = [before, window].map((bounds) => valueText(bounds[index]));
  return ` Above it, ${LEVELS[owner.level]} ${from === to ? `keeps ${name} = ${to}` : `${verb} ${name} from ${from} to ${to}`}.`;
}

/** @type {(tree: Tree, step: Step) => string} */
export function describeStep(tree, step) {
  const { event, node, skipped } = step;
  if (event === "leave") return describeReturn(tree, node) + (tree.algorithm === "minimax" ? "" : describeNarrowing(step));
  const [alpha, beta] = step.window.map(valueText);
  if (event === "cut") {
    const moves = skipped.map((child) => child.move).join(", ");
    const other = LEVELS[node.level === "max" ? "min" : "max"];
    return `α = ${alpha} has reached β = ${beta}. ${other} can do as well elsewhere, so the search cuts ${moves}.`;
  }
  const aim = `${LEVELS[node.level]} looks for the ${node.level === "max" ? "largest" : "smallest"} value`;
  const window = tree.algorithm === "minimax" ? "" : `, with α = ${alpha} and β = ${beta}`;
  return `${node.move ? `After ${node.move},` : "At the root,"} ${aim}${window}.`;
}
