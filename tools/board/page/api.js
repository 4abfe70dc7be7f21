// The calls that README.md lists. Aborting one ends its engine.
import { UNREACHABLE, post } from "./transport.js";

/** @import {Game, View} from "./types.js" */

export class Failure extends Error {
  /** @param {string} message @param {"request" | "engine" | "server"} source */
  constructor(message, source) {
    super(message);
    this.source = source;
  }
}

/** Whether the same call may succeed later. @param {unknown} error */
export const mayPass = (error) => error instanceof Failure && error.source !== "request";

/** @param {Record<string, string | number | undefined>} fields */
export function form(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/** @type {(game: Game, line?: string[]) => {variant: string, fen: string, moves: string}} */
export const gameFields = ({ variant, fen }, line = []) => ({ variant, fen, moves: line.join(" ") });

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
 * @param {string} name @param {Blob | URLSearchParams} body @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(name, body, signal) {
  try {
    for await (const line of linesOf(await post(name, body, signal))) {
      signal?.throwIfAborted();
      const message = JSON.parse(line);
      if (message.error) throw new Failure(plain(message.error), message.engine ? "engine" : "request");
      yield message;
    }
  } catch (error) {
    throw error instanceof TypeError ? unreachable() : error;
  }
  signal?.throwIfAborted();
}

const unreachable = () => new Failure(UNREACHABLE, "server");

/** Without the list of every game, which the menu has. @param {string} message */
const plain = (message) => message.replace(/: try queen.*/, "");

/**
 * The message that has the property `key`.
 * @param {string} name @param {Blob | URLSearchParams} body @param {string} key @param {AbortSignal} [signal]
 */
export async function call(name, body, key, signal) {
  let answer;
  for await (const message of stream(name, body, signal)) if (key in message) answer = message;
  if (!answer) throw unreachable();
  return answer;
}

/** @type {(game: Game, line?: string[], ply?: number) => Promise<View>} */
export const fetchView = (game, line, ply) => call("game", form({ ...gameFields(game, line), ply }), "positions");

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));
