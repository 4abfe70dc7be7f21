// Narrows the legal moves down to one, a click at a time.
import { isSquare } from "../game/games.js";

/** @import {Move} from "../types.js" */

/** Whether the move takes a piece from its first square to its second. @param {string[]} steps */
export const travels = (steps) => steps.length > 1 && isSquare(steps[0]) && isSquare(steps[1]);

export class Picker {
  /** @param {Move[]} legal @param {string[]} [picked] The first steps of one of them. */
  constructor(legal, picked = []) {
    this.legal = legal;
    const hasOneOrigin = legal.every(({ steps }) => travels(steps) && steps[0] === legal[0].steps[0]);
    /** Where only one piece can move, nobody should have to click it. */
    this.given = legal.length && hasOneOrigin ? legal[0].steps.slice(0, 1) : [];
    this.picked = picked.length && this.movesAfter(picked).length ? picked : this.given;
  }

  /** @param {string[]} steps */
  movesAfter(steps) {
    return this.legal.filter((move) => steps.every((step, index) => move.steps[index] === step));
  }

  /** The steps that may come next, each with the moves that it leaves. */
  choices() {
    /** @type {Map<string, Move[]>} */
    const choices = new Map();
    for (const move of this.movesAfter(this.picked)) {
      const step = move.steps[this.picked.length];
      choices.set(step, [...(choices.get(step) ?? []), move]);
    }
    return choices;
  }

  get isMidway() {
    return this.picked.length > this.given.length;
  }

  cancel() {
    this.picked = this.given;
  }

  /**
   * Gives the move, if this step completes one. A step that does not follow on begins again, or else cancels.
   * @param {string} step
   */
  pick(step) {
    const isRepeat = this.picked.at(-1) === step;
    const attempts = isRepeat ? [] : [[...this.picked, step], [...this.given, step]];
    const steps = attempts.find((attempt) => this.movesAfter(attempt).length) ?? this.given;
    const move = this.movesAfter(steps).find((candidate) => candidate.steps.length === steps.length);
    this.picked = move ? this.given : steps;
    return move;
  }
}
