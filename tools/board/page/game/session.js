// All that a reload must not lose, and the one way to change the game.
import { Failure, fetchView, reasonOf } from "../api.js";
import { completed, edited, gameOfRecord, isOnMainLine, newGame, withMainLine, withoutEnding } from "./game-tree.js";
import { nameOf } from "./games.js";
import { hideNotice, hideRetry, showNotice } from "../notice.js";
import { recall, store } from "./storage.js";

/** @import {Diagram, Game, GameRecord, Player, View} from "../types.js" */

const MOST_EARLIER_GAMES = 30;

/** @type {Player} */
export const PERSON = { kind: "person", skill: 10, heuristic: "improved", aggression: 100, depth: 3, seconds: 0.5 };

export const newSeed = () => 1 + Math.floor(Math.random() * 2 ** 30);

export const state = {
  tab: "play",
  game: newGame("queen7x7"),
  /** The line that is shown, of which the first `ply` moves are on the board. */
  line: /** @type {string[]} */ ([]),
  ply: 0,
  players: [PERSON, { ...PERSON, kind: "best" }],
  seed: newSeed(),
  paused: false,
  /** The steps picked so far in a two-step turn. */
  halfTurn: /** @type {string[]} */ ([]),
  /** The position that is being set up. Browsers have stored it under this key. */
  draft: /** @type {Diagram | null} */ (null),
  effort: 5000,
  showsTerritory: true,
  theme: "",
  /** A step of -1 is the last. */
  lesson: { example: "corner", depth: 3, algorithm: "alphabeta", heuristic: "open", step: -1, fit: false },
};

/** @typedef {Pick<typeof state, "game" | "line" | "ply" | "players" | "draft">} Snapshot */
/** @typedef {Partial<typeof state> & {earlier?: Snapshot[], isAgents?: boolean}} Patch */

/** The games that were replaced, the latest first. @type {Snapshot[]} */
export let earlier = recall("earlier") ?? [];

/** @type {View} */
export let view;

/** @type {((signal: AbortSignal) => void)[]} */
const listeners = [];
let work = new AbortController();
let queue = Promise.resolve();

/** For a change that needs no new view and disturbs no engine. @param {Partial<typeof state>} patch */
export function remember(patch) {
  if (store("state", Object.assign(state, patch))) return;
  showNotice("The browser has no room for this game, so a reload would lose it. Save it as PGN");
}

/** The listener runs after each change. Its signal is aborted by the next. @param {typeof listeners[0]} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

/** @param {Patch} patch */
async function commit({ earlier: replaced, isAgents, ...patch }) {
  const next = { ...state, ...patch };
  // In Play, a line that stops short is one that is being played on.
  const line = next.tab === "analyse" ? completed(next.game, next.line) : next.line;
  view = await fetchView(next.game, line, next.ply);
  const hasMoved = next.game !== state.game || next.line !== state.line || next.ply !== state.ply;
  if (replaced) store("earlier", (earlier = replaced.slice(0, MOST_EARLIER_GAMES)));
  // An agent may move before the person has read a notice.
  if (isAgents) hideRetry();
  else hideNotice();
  remember({ ...(hasMoved && { halfTurn: [] }), ...patch, line });
  work.abort();
  work = new AbortController();
  for (const listener of listeners) listener(work.signal);
}

/** Shows the game as it stands, and starts its engines again. It repeats nothing that the person did. */
export const refresh = () => change({});

/**
 * Changes run in turn, and none takes effect until the server has accepted its game.
 * @param {Patch | (() => Patch | null | Promise<Patch>)} patch A function sees the changes before it, and may decline.
 * @returns {Promise<void>}
 */
export function change(patch) {
  queue = queue.then(async () => {
    try {
      const made = typeof patch === "function" ? await patch() : patch;
      if (made) await commit(made);
    } catch (error) {
      showNotice(reasonOf(error), error instanceof Failure && error.source !== "request" ? refresh : undefined);
    }
  });
  return queue;
}

/** The page once stored the line shown as `record`, and while that was a side line, the game as `mainLine`.
 * @type {(saved: Patch & {record?: GameRecord, mainLine?: GameRecord | null}) => Patch} */
function upgraded({ record, mainLine, ...saved }) {
  if (!record) return saved;
  const line = record.moves.map(({ text }) => text);
  const game = edited(gameOfRecord(mainLine ?? record), line, () => {});
  return { ...saved, line, game: game.main.length ? game : withMainLine(game, line) };
}

/** Resolves to whether a game is shown. @returns {Promise<boolean>} */
export async function restore() {
  try {
    await commit(upgraded(recall("state") ?? {}));
  } catch (error) {
    if (error instanceof Failure && error.source !== "request") {
      showNotice(error.message, () => location.reload());
      return false;
    }
    await refresh();
    showNotice(`The saved game could not be restored: ${reasonOf(error)}`);
  }
  return true;
}

/** @param {Diagram | null} draft @returns {Snapshot[]} The current game, unless there is nothing in it to lose. */
function snapshot(draft) {
  const { line, ply, players } = state;
  const game = { ...state.game, isFromFile: false };
  return draft || game.fen || game.root.children.length || game.root.comment ? [{ game, line, ply, players, draft }] : [];
}

/** For a change that loses something, so that *Bring back* can undo it.
 * @type {(patch: Patch, draft?: Diagram | null) => Patch} */
export const undoable = (patch, draft = state.draft) => ({ ...patch, earlier: [...snapshot(draft), ...earlier] });

/** @type {(game: Game, ply?: number) => Patch} */
export const loading = (game, ply = 0) => ({ game, line: game.main, ply, draft: null, paused: false });

/** Brings back the game that was last replaced. The current one goes to the end of the list. @returns {Patch | null} */
export function bringingBack() {
  const [latest, ...others] = earlier;
  return latest ? { ...latest, paused: true, earlier: [...others, ...snapshot(state.draft)] } : null;
}

/** The moves that are on the board. */
export const played = () => state.line.slice(0, state.ply);

export const position = () => view.positions[view.ply];

/** Dropping a game's result can be undone. @param {Game} game @param {Patch} patch */
const continuing = (game, patch) => (game.result === state.game.result ? { ...patch, game } : undoable({ ...patch, game }));

/** Makes the moves on the board the game, to be played on. Those that followed become a variation. */
export function playingOn() {
  const line = played();
  const game = withoutEnding(line.length ? withMainLine(state.game, line) : state.game);
  return continuing(game, { line, draft: null, paused: false });
}

/** @param {(ply: number) => number} target */
export function goTo(target) {
  return change(() => {
    const ply = Math.max(0, Math.min(state.line.length, target(state.ply)));
    return ply === state.ply ? null : { ply };
  });
}

/** Shows the position after these moves. @param {string[]} line */
export const goToLine = (line) => change(() => ({ line: completed(state.game, line), ply: line.length }));

/** @param {Player[]} players */
export const namesOf = (players) => ({ White: nameOf(players[0]), Black: nameOf(players[1]) });

/** Whether the game's tags name other players than those at the board. */
export const isOthersGame = () =>
  Object.entries(namesOf(state.players)).some(([tag, name]) => (state.game.tags[tag] ?? name) !== name);

/** @param {Game} game */
function withOwnTags(game) {
  const own = { Event: "Casual game", Date: new Date().toLocaleDateString("sv").replaceAll("-", ".") };
  return { ...game, tags: { ...own, ...game.tags, ...namesOf(state.players) } };
}

/** Plays from the position that is shown now. @param {string} text @param {string} [note] Given for an agent's move. */
export function playMove(text, note) {
  const seen = view;
  return change(() => {
    if (view !== seen) return null;
    const { game, ply, tab } = state;
    if (tab === "analyse" && state.line[ply] === text) return { ply: ply + 1 };
    const line = [...played(), text];
    const grown = edited(game, line, (node) => (node.note ||= note ?? ""));
    if (tab === "play") {
      const own = withOwnTags(withMainLine(grown, line));
      const patch = { line, ply: ply + 1, paused: false, isAgents: note !== undefined };
      return isOthersGame() ? undoable({ ...patch, game: own }) : continuing(own, patch);
    }
    // Analysis lengthens a main line of its own, but not a game that has players or a result.
    const isAtEnd = ply === game.main.length && isOnMainLine(game, played());
    const lengthens = isAtEnd && (!ply || (game.result === "*" && !game.tags.White));
    return continuing(lengthens ? withMainLine(grown, line) : grown, { line, ply: ply + 1 });
  });
}
