// How a game stands or ended, in plain words.
import { tagOf } from "./game-tree.js";
import { SIDES, isQuarto } from "./games.js";

/** @import {Game, Position, Variant} from "../types.js" */

/** The winner's side, or -1. @param {string} result */
export const winnerOf = (result) => ["1-0", "0-1"].indexOf(result);

/** Why the rules ended the game. @type {(variant: Variant, position: Position) => string} */
function causeOf(variant, { result, ending, quietPlies }) {
  const [winner, loser] = [SIDES[winnerOf(result)], SIDES[1 - winnerOf(result)]];
  return {
    noMove: `${loser} has no move left`,
    noPiece: `${loser} has no piece left`,
    shovedOff: `${loser} was shoved off the board`,
    noStart: `${loser} has nowhere to start`,
    line: isQuarto(variant) ? `${winner} completed a line that shares a trait` : `${winner} has three in a line`,
    boardFull: "the board is full",
    noCapture: `${quietPlies} moves without a capture`,
  }[ending] ?? "";
}

/** Why a game has a result that the rules did not give it. @param {Game} game */
function forfeitOf(game) {
  const { result } = game;
  const termination = tagOf(game, "Termination").toLowerCase();
  if (termination === "adjudication") return "it was adjudicated";
  /** @type {Record<string, string | undefined>} */
  const causes = {
    "": "resigned",
    normal: "resigned",
    "time forfeit": "ran out of time",
    "rules infraction": "made an illegal move",
    abandoned: "stopped answering",
  };
  if (winnerOf(result) < 0 || !Object.hasOwn(causes, termination)) return "it was not played out";
  return `${SIDES[1 - winnerOf(result)]} ${causes[termination]}`;
}

/**
 * Empty while the game goes on.
 * @param {Variant} variant @param {Position} position
 * @param {Game} [game] Given where its main line ends here.
 * @param {number} [own] The side of the one person who is playing.
 */
export function describeEnding(variant, position, game, own) {
  const result = position.result === "*" ? (game?.result ?? "*") : position.result;
  if (result === "*") return "";
  const winner = winnerOf(result);
  const outcome = winner < 0 ? "A draw" : own === undefined ? `${SIDES[winner]} wins` : own === winner ? "You win" : "You lose";
  return `${outcome}: ${game && position.result === "*" ? forfeitOf(game) : causeOf(variant, position)}.`;
}

/** What the board does not show of how a game stands. @type {(variant: Variant, position: Position) => string} */
export function describeStanding(variant, position) {
  if (position.result !== "*") return "";
  if (variant.family === "isola") return "A ring marks a start square, which can never be blocked.";
  return variant.family === "bonzee" ? `Moves since a capture: ${position.quietPlies}. At 10 the game is drawn.` : "";
}
