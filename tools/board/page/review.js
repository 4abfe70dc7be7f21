// From the scores of a game's positions to its curve, and to the move that lost it.
import { chanceOf, isProven } from "./scores.js";

/** @import {Position, Score} from "./types.js" */

/** @typedef {{chance: number, isProven: boolean}} Point The chance is the first player's. */

/** @typedef {Score & {shallower?: Score}} Finding A position's score, and the one from a ply less of depth. */

/** @type {Record<string, number | undefined>} */
const FIRST_PLAYERS_SHARE = { "1-0": 1, "1/2-1/2": 0.5, "0-1": 0 };

/** Estimates swing between odd and even depths, often by more than a bad move costs. @param {Finding} finding */
const steadyChanceOf = (finding) =>
  isProven(finding) ? chanceOf(finding) : (chanceOf(finding) + chanceOf(finding.shallower ?? finding)) / 2;

/** @type {(positions: Position[], findingAt: (ply: number) => Finding | undefined) => (Point | undefined)[]} */
export function pointsOf(positions, findingAt) {
  const points = positions.map(({ result, side }, ply) => {
    const share = FIRST_PLAYERS_SHARE[result];
    if (share !== undefined) return { chance: share, isProven: true };
    const finding = findingAt(ply);
    if (!finding) return undefined;
    const chance = steadyChanceOf(finding);
    return { chance: side ? 1 - chance : chance, isProven: isProven(finding) };
  });
  // A move into a proven win proves the position before it.
  for (let ply = points.length - 2; ply >= 0; ply--) {
    if (points[ply + 1]?.chance === 1 - positions[ply].side) points[ply] = points[ply + 1];
  }
  // Every move from a proven loss leads to another.
  for (let ply = 0; ply < points.length - 1; ply++) {
    if (points[ply]?.chance === positions[ply].side) points[ply + 1] = points[ply];
  }
  return points;
}

/**
 * The loser's costliest move since the last position in which it was not behind.
 * @param {Position[]} positions @param {Point[]} points
 * @returns {{loser: number, ply?: number, isProven?: boolean} | undefined} Undefined while nobody has lost.
 */
export function findLosingMove(positions, points) {
  const loser = [0, 1].indexOf(points[points.length - 1].chance);
  if (loser < 0) return undefined;
  const chances = points.map(({ chance }) => (loser ? 1 - chance : chance));
  const drop = (/** @type {number} */ ply) => chances[ply] - chances[ply + 1];
  const ownPlies = [...positions.keys()].slice(0, -1).filter((ply) => positions[ply].side === loser);
  const lastLevel = ownPlies.findLast((ply) => chances[ply] >= 0.5) ?? 0;
  const [ply] = ownPlies.filter((own) => own >= lastLevel && drop(own) > 0).sort((a, b) => drop(b) - drop(a));
  return ply === undefined ? { loser } : { loser, ply, isProven: points[ply].isProven && chances[ply + 1] === 0 };
}
