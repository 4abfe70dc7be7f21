// The window from α to β as a stretch of a number line, so that it can be seen to narrow and close.
import { byId, html } from "../dom.js";
import { valueText } from "./tree-steps.js";

/** @import {Step} from "./tree-steps.js" */
/** @import {Tree} from "../types.js" */

/** @type {(tree: Tree, step: Step) => void} */
export function drawWindow({ algorithm, tree }, { window: [alpha, beta] }) {
  byId("window").hidden = algorithm === "minimax";
  // The values stand evenly, in their order: a win would otherwise squeeze all others into one point.
  const values = [...new Set([-Infinity, ...tree.flatMap(({ value }) => value ?? []), Infinity])].sort((a, b) => a - b);
  const percentOf = (/** @type {number} */ value) => (100 * values.indexOf(value)) / (values.length - 1);
  const stretch = byId("window-stretch");
  stretch.className = alpha >= beta ? "closed" : "";
  stretch.style.left = `${percentOf(Math.min(alpha, beta))}%`;
  stretch.style.right = `${100 - percentOf(Math.max(alpha, beta))}%`;
  byId("window-words").replaceChildren(
    html("b", {}, `α = ${valueText(alpha)}`),
    alpha >= beta ? "the window is closed" : "the window",
    html("b", {}, `β = ${valueText(beta)}`),
  );
}
