// The state of a tab, and the one way to change it. Each change to the game goes into the library at once.
import { fetchView, mayPass, reasonOf } from "../api.js";
import { byId } from "../dom.js";
import { completed, edited, isOnMainLine, newGame, placeIn, withMainLine, withoutEnding } from "./game-tree.js";
import { nameOf, playersOf } from "./games.js";
import { migrate } from "../library/migration.js";
import { FORMAT, connected, find, isReadable, replace, write } from "../library/store.js";
import { hideNotice, hideRetry, showNotice } from "../notice.js";
import { SETTINGS, readFrom, storages, writeTo } from "./storage.js";

/** @import {Row} from "../library/store.js" */
/** @import {Diagram, Game, Key, Player, View} from "../types.js" */

const FIRST_VARIANT = "queen7x7";

/** @type {Player} */
export const PERSON = { kind: "person", skill: 10, heuristic: "improved", aggression: 100, depth: 3, seconds: 0.5 };

export const newSeed = () => 1 + Math.floor(Math.random() * 2 ** 30);

export const state = {
  tab: "play",
  game: newGame(FIRST_VARIANT),
  /** Of the game's record in the library. A game with nothing in it has none. */
  key: /** @type {Key | null} */ (null),
  /** These three are as in the record. */
  name: "",
  file: "",
  source: "",
  /** The line that is shown, of which the first `ply` moves are on the board. */
  line: /** @type {string[]} */ ([]),
  ply: 0,
  players: [PERSON, { ...PERSON, kind: "best" }],
  seed: newSeed(),
  paused: false,
  /** The steps picked so far in a two-step turn. */
  halfTurn: /** @type {string[]} */ ([]),
  /** The position that is being set up. */
  draft: /** @type {Diagram | null} */ (null),
  effort: 5000,
  showsTerritory: true,
  theme: "",
  /** A step of -1 is the last. */
  lesson: { example: "knights", depth: 2, algorithm: "alphabeta", heuristic: "open", step: -1, fit: false },
  /** Each move of the line has the result that is proven after it, or "*". */
  explorer: { variant: FIRST_VARIANT, line: /** @type {{move: string, result: string}[]} */ ([]) },
};

/** One that has a `key` leaves the record on the board for another: a new one, where the key is null. `endsDraft` drops
 * the set-up from the record that is left.
 * @typedef {Partial<typeof state> & {isAgents?: boolean, endsDraft?: boolean}} Patch */

const NEW_RECORD = { key: null, name: "", file: "", source: "" };

/** @type {View} */
export let view;

/** @type {((signal: AbortSignal) => void)[]} */
const listeners = [];
let work = new AbortController();
/** Nothing is written until what is stored has been read. */
let isRestored = false;
let queue = restore();

function saveRecord() {
  const { key, name, file, source, game, line, ply, players, draft } = state;
  const { fen, tags, result, root } = game;
  if (name || file || draft || fen || result !== "*" || Object.keys(tags).length || root.children.length || root.comment) {
    state.key = replace(key, { format: FORMAT, name, file, source, game, line, ply, players, draft });
  } else if (key) {
    write([{ key }]);
    state.key = null;
  }
}

/** For a change that needs no new view and disturbs no engine. @param {Partial<typeof state>} patch */
export function remember(patch) {
  if (!isRestored) return;
  const before = { ...state };
  Object.assign(state, patch);
  if (!patch.key && state.game !== before.game) state.source = "";
  if (!patch.key && (state.game !== before.game || state.draft !== before.draft || state.name !== before.name)) saveRecord();
  // A game with nothing in it has no record, so its variant is kept here.
  const settings = { ...state, variant: state.game.variant, game: undefined, draft: undefined, name: undefined, file: undefined, source: undefined };
  for (const storage of storages()) writeTo(storage, SETTINGS, settings);
}

/** The listener runs after each change. Its signal is aborted by the next. @param {typeof listeners[0]} listener */
export function subscribe(listener) {
  listeners.push(listener);
}

/** @param {() => Patch | null | Promise<Patch>} make @returns {Promise<void>} */
async function commit(make) {
  const { game } = state;
  const made = await make();
  if (!made) return;
  const { isAgents, endsDraft, ...patch } = made;
  const next = { ...state, ...patch };
  // In Play, a line that stops short is one that is being played on.
  const line = next.tab === "analyse" ? completed(next.game, next.line) : next.line;
  const fetched = await fetchView(next.game, line, next.ply);
  // A comment was typed meanwhile, which the patch would lose.
  if (state.game !== game) return commit(make);
  view = fetched;
  const hasMoved = next.game !== state.game || next.line !== state.line || next.ply !== state.ply;
  // An agent may move before the person has read a notice.
  if (isAgents) hideRetry();
  else hideNotice();
  if (endsDraft) remember({ draft: null });
  remember({ ...(hasMoved && { halfTurn: [] }), ...patch, line });
  work.abort();
  work = new AbortController();
  for (const listener of listeners) listener(work.signal);
}

/** Shows the game as it stands, and starts its engines again. It repeats nothing that the person did. */
export const refresh = () => change({});

/** Leaves the record in the library, and shows a new game. @param {unknown} error */
function giveUpRecord(error) {
  Object.assign(state, loading(newGame(FIRST_VARIANT)));
  refresh().then(() => showNotice(`Your last game cannot be shown, and stays under Games: ${reasonOf(error)}`));
}

/**
 * Changes run in turn, and none takes effect until the server has accepted its game. Meanwhile the stage is marked busy.
 * @param {Patch | (() => Patch | null | Promise<Patch>)} patch A function sees the changes before it, and may decline.
 * It may be called more than once.
 * @returns {Promise<void>}
 */
export function change(patch) {
  byId("stage").setAttribute("aria-busy", "true");
  const own = queue.then(async () => {
    try {
      await commit(typeof patch === "function" ? patch : () => patch);
    } catch (error) {
      if (!view && !mayPass(error) && (state.key || state.game.variant !== FIRST_VARIANT)) giveUpRecord(error);
      else showNotice(reasonOf(error), mayPass(error) ? refresh : undefined);
    }
    if (queue === own) byId("stage").setAttribute("aria-busy", "false");
  });
  return (queue = own);
}

/** Waits for the changes that have been asked for so far. */
export const settled = () => queue;

/** Starts a new record. @type {(game: Game, ply?: number) => Patch} */
export const loading = (game, ply = 0) => ({ ...NEW_RECORD, game, line: game.main, ply, draft: null, paused: false });

/** Shows a record of the library: in Play if it was being played here, and else in Analyse. @param {Row | undefined} row @returns {Patch} */
export function opening(row) {
  if (!row) throw new Error("the game has been deleted");
  const { key, record } = row;
  if (!isReadable(record) || !record?.game) throw new Error(record?.fault ?? "this version of the page cannot read the game");
  const { name, file, source = "", game, players = state.players, draft = null } = record;
  const tab = !file && !draft && playersOf(game) && !isOthersGame(game, players) ? "play" : "analyse";
  return { key, name, file, source, game, players, draft, ...placeIn(game, record.line, record.ply), tab, paused: true };
}

async function restore() {
  await connected;
  try {
    await migrate();
    const [own, shared] = storages().map((storage) => readFrom(storage, SETTINGS));
    const { key, variant = FIRST_VARIANT, line, ply, ...settings } = own ?? shared ?? {};
    Object.assign(state, settings, { game: newGame(variant) });
    const row = key && (await find(key));
    if (row) {
      // The place holds unless another tab has changed the game. A new tab must not play the same agents' moves.
      const isSame = String(row.key) === String(key);
      const patch = opening(row);
      const place = isSame && line && patch.game && { ...placeIn(patch.game, line, ply), players: state.players };
      Object.assign(state, patch, place, { tab: state.tab, paused: state.paused || !own, halfTurn: isSame ? state.halfTurn : [] });
    }
  } catch (error) {
    giveUpRecord(error);
  }
  isRestored = true;
}

/** The moves that are on the board. */
export const played = () => state.line.slice(0, state.ply);

export const position = () => view.positions[view.ply];

/** The game for these players to play on in. One that has a result or other players stays as it is, and they get a copy.
 * @param {Player[]} players @returns {Patch & {game: Game}} */
function gameFor(players) {
  const { game } = state;
  const isCopy = game.result !== "*" || isOthersGame(game, players);
  const own = { Event: "Casual game", Date: new Date().toLocaleDateString("sv").replaceAll("-", ".") };
  return { ...(isCopy && NEW_RECORD), game: { ...withoutEnding(game), tags: { ...own, ...withoutEnding(game).tags, ...namesOf(players) } } };
}

/** Makes the moves on the board the game, to be played on. Those that followed become a variation. @returns {Patch} */
export function playingOn(players = state.players) {
  const [line, patch] = [played(), gameFor(players)];
  return { ...patch, game: line.length ? withoutEnding(withMainLine(patch.game, line)) : patch.game, line, players, draft: null, paused: false };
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
const namesOf = (players) => ({ White: nameOf(players[0]), Black: nameOf(players[1]) });

/** Whether the game's tags name other players than those at the board. */
export const isOthersGame = (game = state.game, players = state.players) =>
  Object.entries(namesOf(players)).some(([tag, name]) => (game.tags[tag] ?? name) !== name);

/** Plays from the position that is shown now. @param {string} text @param {string} [note] Given for an agent's move. */
export function playMove(text, note) {
  const seen = view;
  return change(() => {
    if (view !== seen) return null;
    const { game, ply, tab } = state;
    if (tab === "analyse" && state.line[ply] === text) return { ply: ply + 1 };
    const line = [...played(), text];
    /** @param {Game} before */
    const grown = (before) => edited(before, line, (node) => (node.note ||= note ?? ""));
    if (tab === "play") {
      const patch = gameFor(state.players);
      return { ...patch, game: withMainLine(grown(patch.game), line), line, ply: ply + 1, paused: false, isAgents: note !== undefined };
    }
    // Analysis lengthens a main line of its own, but not a game that has a result or players who have moved.
    const isAtEnd = ply === game.main.length && isOnMainLine(game, played());
    const lengthens = isAtEnd && game.result === "*" && (!ply || !playersOf(game));
    return { game: lengthens ? withMainLine(grown(game), line) : grown(game), line, ply: ply + 1 };
  });
}
