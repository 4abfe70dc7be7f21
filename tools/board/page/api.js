// Calls to the program that serves the page. Aborting one ends its engine.

/** @import {GameRecord, View} from "./types.js" */

export class Failure extends Error {
  /** @param {string} message @param {"request" | "engine" | "server"} source */
  constructor(message, source) {
    super(message);
    this.source = source;
  }
}

/** @param {Record<string, string | number | undefined>} fields */
export function form(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/** @param {GameRecord} record @param {number} [plies] */
export function gameFields(record, plies) {
  const moves = record.moves.slice(0, plies).map((move) => move.text);
  return { variant: record.variant, fen: record.fen, moves: moves.join(" ") };
}

/** @param {Response} response */
async function* linesOf(response) {
  if (!response.ok || !response.body) throw new Failure(await response.text(), "request");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * Gives each message of the answer as it comes.
 * @param {string} name @param {BodyInit} body @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(name, body, signal) {
  try {
    for await (const line of linesOf(await fetch(`api/${name}`, { method: "POST", body, signal }))) {
      signal?.throwIfAborted();
      const message = JSON.parse(line);
      if (message.error) throw new Failure(message.error, message.engine ? "engine" : "request");
      yield message;
    }
  } catch (error) {
    throw error instanceof TypeError ? unreachable() : error;
  }
  signal?.throwIfAborted();
}

const unreachable = () => new Failure("isolde-board does not answer; start it again on this port", "server");

/**
 * The message that has the property `key`.
 * @param {string} name @param {BodyInit} body @param {string} key @param {AbortSignal} [signal]
 */
export async function call(name, body, key, signal) {
  let answer;
  for await (const message of stream(name, body, signal)) if (key in message) answer = message;
  if (!answer) throw unreachable();
  return answer;
}

/** @type {(record: GameRecord, ply?: number) => Promise<View>} */
export const fetchView = (record, ply) => call("game", form({ ...gameFields(record), ply }), "positions");

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
