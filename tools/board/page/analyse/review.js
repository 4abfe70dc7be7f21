// From the scores and proofs of a game's positions to its curve, and to its proven mistakes.
import { SIDES } from "../game/games.js";
import { chanceOf, isProven } from "../board/scores.js";

/** @import {Position, Score} from "../types.js" */

/** @typedef {{chance: number, isProven: boolean}} Point The chance is the first player's. */

/** @typedef {Score & {shallower?: Score}} Finding A position's score, and the one from a ply less of depth. */

/** @type {Record<string, number | undefined>} */
const FIRST_PLAYERS_SHARE = { "1-0": 1, "1/2-1/2": 0.5, "0-1": 0 };

/** Estimates swing between odd and even depths, often by more than a bad move costs. @param {Finding} finding */
const steadyChanceOf = (finding) =>
  isProven(finding) ? chanceOf(finding) : (chanceOf(finding) + chanceOf(finding.shallower ?? finding)) / 2;

/** @type {(positions: Position[], findingAt: (ply: number) => Finding | undefined) => (Point | undefined)[]} */
export function pointsOf(positions, findingAt) {
  return positions.map(({ result, side }, ply) => {
    const share = FIRST_PLAYERS_SHARE[result];
    if (share !== undefined) return { chance: share, isProven: true };
    const finding = findingAt(ply);
    if (!finding) return undefined;
    const chance = steadyChanceOf(finding);
    return { chance: side ? 1 - chance : chance, isProven: isProven(finding) };
  });
}

/**
 * The plies whose move is proven to have worsened the mover's result. An estimate blames nobody.
 * @param {Position[]} positions @param {(Point | undefined)[]} points
 */
export function findMistakes(positions, points) {
  return [...positions.keys()].filter((ply) => {
    const [before, after] = [points[ply], points[ply + 1]];
    const gain = before?.isProven && after?.isProven ? after.chance - before.chance : 0;
    return positions[ply].side ? gain > 0 : gain < 0;
  });
}

/**
 * What is proven of how the last position's result came about.
 * @param {Position[]} positions @param {(Point | undefined)[]} points
 * @returns {{text: string, ply?: number, isOpen: boolean}} `isOpen` where more proofs could say more.
 */
export function verdictOf(positions, points) {
  const last = points[points.length - 1];
  const start = points.findLastIndex((point) => !point?.isProven || point.chance !== last?.chance) + 1;
  const mistake = findMistakes(positions, points).at(-1);
  const isOpen = points.some((point) => !point?.isProven);
  const moveAt = (/** @type {number} */ ply) => `${positions[ply].number} ${positions[ply].next?.text}`;
  if (mistake !== undefined) {
    const thrown = points[mistake]?.chance === 0.5 ? "a draw" : "a win";
    const text = `${SIDES[positions[mistake].side]} threw away ${thrown} with ${moveAt(mistake)} (proven).`;
    return { text, ply: mistake, isOpen: isOpen && mistake !== start - 1 };
  }
  if (!last?.isProven) return { text: "Who is winning is not known yet.", isOpen };
  const standing = last.chance === 0.5 ? "Best play drew" : `${SIDES[1 - last.chance]} was winning`;
  if (!start) return { text: `${standing} from the start, and no move changed that.`, isOpen };
  return { text: `${standing} after ${moveAt(start - 1)}. Whether a mistake came before is not known yet.`, isOpen };
}
