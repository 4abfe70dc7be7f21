// The graph of a game: the first player's chances rise, and the second's fall.
import { byId, svg } from "../dom.js";
import { SIDES } from "../game/games.js";
import { goTo, state } from "../game/session.js";

/** @import {Point} from "./review.js" */

const [WIDTH, HEIGHT, LEFT, MARGIN] = [360, 104, 44, 10];
const graph = byId("graph");

const spacing = () => (WIDTH - LEFT - MARGIN) / Math.max(1, state.line.length);
const xOf = (/** @type {number} */ ply) => LEFT + ply * spacing();
const yOf = (/** @type {number} */ chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);

/** @param {number[][]} curve */
function drawCurve(curve) {
  if (!curve.length) return [];
  const middle = HEIGHT / 2;
  const d = `M${curve[0][0]},${middle}L${curve.join("L")}V${middle}z`;
  // Each side's half is a window on the same outline.
  const halves = SIDES.map((_, side) => {
    const box = { y: side * middle, width: WIDTH, height: middle, viewBox: `0 ${side * middle} ${WIDTH} ${middle}` };
    return svg("svg", box, svg("path", { d, class: `area side-${side}` }));
  });
  return [...halves, svg("path", { d: `M${curve.join("L")}`, class: "curve" })];
}

/** @param {(Point | undefined)[]} points @param {number[]} mistakes Plies. */
export function drawGraph(points, mistakes) {
  const known = points.flatMap((point, ply) => (point ? { ...point, x: xOf(ply), y: yOf(point.chance) } : []));
  const proofs = known.filter((point) => point.isProven);
  graph.replaceChildren(
    svg("text", { x: 5, y: yOf(1) + 4 }, SIDES[0]),
    svg("text", { x: 5, y: yOf(0) + 3 }, SIDES[1]),
    svg("path", { d: `M${LEFT},${HEIGHT / 2}H${WIDTH - MARGIN}`, class: "axis" }),
    svg("path", { d: `M${xOf(state.ply)},0V${HEIGHT}`, class: "cursor" }),
    ...drawCurve(known.map(({ x, y }) => [x, y])),
    ...proofs.map(({ x, y }) => svg("rect", { x: x - 2, y: y - 2, width: 4, height: 4, class: "proof" })),
  );
  for (const ply of mistakes) {
    const [x, y] = [xOf(ply + 1), yOf(points[ply + 1]?.chance ?? 0)];
    graph.append(
      svg("circle", { cx: x, cy: y, r: 9, class: "blunder" }),
      svg("text", { x, y: y + 3.5, class: "blunder-sign" }, "??"),
    );
  }
}

graph.addEventListener("click", ({ clientX }) => {
  const { left, width } = graph.getBoundingClientRect();
  goTo(() => Math.round((((clientX - left) * WIDTH) / width - LEFT) / spacing()));
});
