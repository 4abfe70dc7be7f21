// The engine's scores as chances and as labels.
import { html } from "../dom.js";

/** @import {Score} from "../types.js" */

export const PROVEN_CP = 20000;

/** Stands for a move of which nothing is proven, where no estimate is wanted. @type {Score} */
export const UNSOLVED = { cp: 1, depth: 0 };

/** @param {Score} score */
export const isProven = ({ cp }) => cp === undefined || cp === 0 || Math.abs(cp) >= PROVEN_CP;

/** Orders scores: a quick win first, and a quick loss last. @param {Score} score */
export const rankOf = ({ cp, mate = 0 }) => cp ?? (mate > 0 ? 2 * PROVEN_CP : -2 * PROVEN_CP) - mate;

/** From 0 to 1, with a draw as a half. Only a proof reaches either end. @param {Score} score */
export function chanceOf(score) {
  if (isProven(score)) return (Math.sign(rankOf(score)) + 1) / 2;
  const [win, draw] = score.wdl ?? [0, 1000];
  return Math.max(0.01, Math.min(0.99, (win + draw / 2) / 1000));
}

/** @param {Score} score */
const outcomeOf = (score) => ["loss", "draw", "win"][2 * chanceOf(score)];

/** @param {Score} score */
const percentOf = (score) => `${Math.round(100 * chanceOf(score))}%`;

/** @param {Score} score */
export function describeScore(score) {
  if (score === UNSOLVED) return "not solved yet";
  if (!isProven(score)) return `estimated ${percentOf(score)}`;
  return `proven ${outcomeOf(score)}${score.mate ? ` within ${Math.abs(score.mate)}` : ""}`;
}

/** @param {Score} score @param {boolean} [isBest] */
export function drawScore(score, isBest = false) {
  if (score === UNSOLVED) return html("span", { class: "key unsolved" }, "?");
  const key = html("span", { class: isBest ? "key best" : "key" });
  if (isProven(score)) {
    key.classList.add("proven", outcomeOf(score));
    key.textContent = outcomeOf(score)[0].toUpperCase() + (score.mate ? Math.abs(score.mate) : "");
  } else {
    const lead = 2 * chanceOf(score) - 1;
    key.classList.add(lead > 0 ? "ahead" : "behind");
    key.style.setProperty("--lead", `${Math.round(100 * Math.sqrt(Math.abs(lead)))}%`);
    key.textContent = percentOf(score);
  }
  return key;
}
