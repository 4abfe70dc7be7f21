// What the page concludes from scores and proofs.
import assert from "node:assert/strict";
import { findMistakes, pointsOf, verdictOf } from "../../../tools/board/page/analyse/review.js";
import { plainTest } from "./suite.js";

/** Of a game that goes on. @param {unknown[]} plies */
const positionsFor = (plies) =>
  plies.map((_, ply) => ({ side: ply % 2, cells: "", pocket: "", origin: -1, quietPlies: 0, ending: "", fen: "", result: "*", number: `${ply}`, next: { text: "m", steps: [] } }));

plainTest("the graph takes the engine's chances, and only a proof reaches either end", () => {
  const scores = [{ cp: 9, wdl: [500, 200, 300] }, { cp: -40, wdl: [250, 0, 750] }, { mate: -3 }, { cp: 0 }, { cp: 5, wdl: [1000, 0, 0] }];
  const points = pointsOf(positionsFor(scores), (ply) => ({ ...scores[ply], depth: 1 }));
  assert.deepEqual(points.map((point) => point?.chance), [0.6, 0.75, 0, 0.5, 0.99]);
  const swinging = { cp: 140, wdl: [750, 0, 250], depth: 6, shallower: { cp: -140, wdl: [250, 0, 750], depth: 5 } };
  assert.deepEqual(pointsOf(positionsFor([0]), () => swinging), [{ chance: 0.5, isProven: false }]);
});

plainTest("only a proven mistake is blamed", () => {
  /** 0, 0.5 and 1 are proven. @param {number[]} chances */
  const judge = (...chances) => {
    const points = chances.map((chance) => ({ chance, isProven: chance % 0.5 === 0 }));
    return [findMistakes(positionsFor(chances), points), verdictOf(positionsFor(chances), points).text];
  };
  assert.deepEqual(judge(0.9, 0.1, 0.6, 0), [[], "Amber was winning after 2 m. Whether a mistake came before is not known yet."]);
  assert.deepEqual(judge(1, 0, 0.5, 0.5, 1), [[0, 1, 3], "Amber threw away a draw with 3 m (proven)."]);
  assert.deepEqual(judge(1, 1, 1), [[], "Blue was winning from the start, and no move changed that."]);
  assert.deepEqual(judge(0.9, 0.2), [[], "Who is winning is not known yet."]);
});
