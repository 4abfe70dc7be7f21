// A game as a tree of moves, with comments and marks. A line is the texts of its moves from the start. Nothing here
// changes a game: each edit gives a new one.

/** @import {Game, GameNode, GameRecord} from "../types.js" */

/** A comment that is only an engine's score, depth and time. A person may well type a score, but never such a time. */
const NOTE = /^([+-](M\d+|\d+\.\d\d)(\/\d+)? )?\d+\.\d{6}s$/;
/** These tell how the main line ended, and hold for no other. */
const ENDING_TAGS = ["termination", "terminationdetails", "adjudicated", "plycount", "matchid"];

/** @type {(text: string) => GameNode} */
const newNode = (text) => ({ text, note: "", comment: "", lead: "", marks: [], children: [] });

/** @type {(variant: string, fen?: string) => Game} */
export const newGame = (variant, fen = "") => ({ variant, fen, tags: {}, result: "*", root: newNode(""), main: [] });

/** @type {(node: GameNode, text: string) => GameNode | undefined} */
const childOf = (node, text) => node.children.find((child) => child.text === text);

/** @type {(node: GameNode, text: string) => GameNode} */
const ensureChild = (node, text) => childOf(node, text) ?? node.children[node.children.push(newNode(text)) - 1];

/** @type {(game: Game, line: string[]) => GameNode} */
export const nodeAt = (game, line) => line.reduce((node, text) => childOf(node, text) ?? newNode(text), game.root);

/** How many first moves two lines share. @type {(first: string[], second: string[]) => number} */
export function sharedLength(first, second) {
  const fork = first.findIndex((text, ply) => text !== second[ply]);
  return fork < 0 ? first.length : fork;
}

/** @type {(game: Game, line: string[]) => boolean} */
export const isOnMainLine = (game, line) => sharedLength(line, game.main) === line.length;

/** The line with all that follows it. @type {(game: Game, line: string[]) => string[]} */
export function completed(game, line) {
  if (isOnMainLine(game, line)) return game.main;
  const whole = [...line];
  for (let node = nodeAt(game, line); node.children.length; node = node.children[0]) whole.push(node.children[0].text);
  return whole;
}

/** Adds the line where it is new. @type {(game: Game, line: string[], edit: (node: GameNode) => unknown) => Game} */
export function edited(game, line, edit) {
  const copy = structuredClone(game);
  edit(line.reduce(ensureChild, copy.root));
  return copy;
}

/** @param {string} name */
const isEndingTag = (name) => ENDING_TAGS.includes(name.toLowerCase());

/** @type {(game: Game, isKept: (name: string, value: string) => boolean) => Record<string, string>} */
const tagsOf = ({ tags }, isKept) => Object.fromEntries(Object.entries(tags).filter(([name, value]) => isKept(name, value)));

/** In whatever letter case the file had the name. @type {(game: Pick<Game, "tags">, name: string) => string} */
export const tagOf = ({ tags }, name) => Object.entries(tags).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ?? "";

/** @type {(game: Game) => Game} */
export const withoutEnding = (game) => ({ ...game, tags: tagsOf(game, (name) => !isEndingTag(name)), result: "*" });

/** The old main line keeps its ending at its last move, and gets it back if it becomes the main line again.
 * @type {(game: Game, main: string[]) => Game} */
export function withMainLine(game, main) {
  if (main.length === game.main.length && isOnMainLine(game, main)) return game;
  const copy = structuredClone(withoutEnding(game));
  const fork = sharedLength(game.main, main);
  const oldEnd = game.main.reduce((node, text, ply) => {
    const child = ensureChild(node, text);
    // A variation goes on with each move's first child.
    if (ply > fork) node.children = [child, ...node.children.filter((other) => other !== child)];
    return child;
  }, copy.root);
  const tags = tagsOf(game, isEndingTag);
  if (game.result !== "*" || Object.keys(tags).length) oldEnd.ending = { result: game.result, tags };
  const end = main.reduce(ensureChild, copy.root);
  const { ending } = end;
  delete end.ending;
  return { ...copy, main, result: ending?.result ?? "*", tags: { ...copy.tags, ...ending?.tags } };
}

/** The line, as far as where a game ended on it, from `ply` on. @type {(game: Game, line: string[], ply: number) => string[]} */
export function upToEnding(game, line, ply) {
  for (let length = ply; length < line.length; length++) if (nodeAt(game, line.slice(0, length)).ending) return line.slice(0, length);
  return line;
}

/** Without the line's last move, and all that follows it. @type {(game: Game, line: string[]) => Game} */
export function pruned(game, line) {
  const before = line.slice(0, -1);
  const shorter = isOnMainLine(game, line) ? withMainLine(game, before) : game;
  const rest = edited(shorter, before, (node) => (node.children = node.children.filter(({ text }) => text !== line.at(-1))));
  const [other] = rest.root.children;
  return game.main.length && !rest.main.length && other ? withMainLine(rest, completed(rest, [other.text])) : rest;
}

/** A line and a ply that were stored or sent, or the main line's end where the game has no such line.
 * @type {(game: Game, line: unknown, ply: unknown) => {line: string[], ply: number}} */
export function placeIn(game, line, ply) {
  const isThere = Array.isArray(line) && line.reduce((node, text) => node && childOf(node, text), game.root);
  if (!isThere) return { line: game.main, ply: game.main.length };
  return { line, ply: Math.min(Number(ply) >>> 0, line.length) };
}

/** @param {any} node @returns {boolean} */
const isNode = (node) =>
  [node?.text, node?.note, node?.comment, node?.lead].every((text) => typeof text === "string") &&
  [node.marks, node.children].every(Array.isArray) &&
  node.children.every(isNode);

/** Whether a stored value has the shape of a game. @param {any} game */
export const isGame = (game) => typeof game?.variant === "string" && !!game.tags && Array.isArray(game.main) && isNode(game.root);

/** @type {(node: GameNode) => GameNode} */
function withPlainNotes(node) {
  const moved = NOTE.test(node.note) ? {} : { note: "", comment: joined(node.note, node.comment) };
  return { ...node, ...moved, children: node.children.map(withPlainNotes) };
}

/** Without the tags that only repeat the game or stand for nothing, which saving adds again. A note that is none is a comment.
 * @type {(game: Game) => Game} */
export function tidied(game) {
  const isFiller = (/** @type {string} */ tag) => /^((Event|Site|Round|White|Black) \?|Date \?{4}\.\?\?\.\?\?|(Result|Variant|SetUp|FEN) .*)$/i.test(tag);
  const { variant, fen, result, main, root } = game;
  return { variant, fen, result, main, root: withPlainNotes(root), tags: tagsOf(game, (name, value) => !isFiller(`${name} ${value}`)) };
}

/** @type {(...texts: string[]) => string} */
const joined = (...texts) => texts.map((text) => text.trim()).filter(Boolean).join(" ");

/** From what the server has read, or what an earlier version of the page stored. @param {GameRecord} record */
export function gameOfRecord({ variant, fen, tags, result, moves, tokens }) {
  const game = { ...newGame(variant, fen), tags, result, main: moves.map(({ text }) => text) };
  /** The path to the last move of each variation that is open. */
  const paths = [[game.root]];
  /** A comment that opens a variation waits here for its move. @type {string | undefined} */
  let lead;
  for (const token of tokens ?? moves.flatMap(({ text, note }) => [`m${text}`, `c${note}`])) {
    const [kind, text, path] = [token[0], token.slice(1), paths[paths.length - 1]];
    const node = path[path.length - 1];
    if (kind === "m") {
      const child = ensureChild(node, text);
      child.lead = joined(child.lead, lead ?? "");
      path.push(child);
      lead = undefined;
    } else if (kind === "(") {
      paths.push(path.slice(0, Math.max(1, path.length - 1)));
      lead ??= "";
    } else if (kind === ")") {
      paths.pop();
    } else if (lead !== undefined) {
      lead = joined(lead, text);
    } else if (kind === "g" && node.text) {
      node.marks.push(text);
    } else if (node.text && !node.note && NOTE.test(text)) {
      node.note = text;
    } else {
      node.comment = joined(node.comment, text);
    }
  }
  return tidied(game);
}

/**
 * @typedef {object} Entry A move where PGN has it, followed by the variations that stand in its place.
 * @property {GameNode} node
 * @property {string[]} line Up to and with the move.
 * @property {Entry[][]} variations
 */

/** The variation that begins with `first`. @type {(first: GameNode, before: string[]) => Entry[]} */
function variationFrom(first, before) {
  /** @type {Entry[]} */
  const entries = [{ node: first, line: [...before, first.text], variations: [] }];
  for (let { node, line } = entries[0]; node.children.length; { node, line } = entries[entries.length - 1]) {
    entries.push(entryFor(node.children[0], node, line));
  }
  return entries;
}

/** @type {(node: GameNode, parent: GameNode, before: string[]) => Entry} */
function entryFor(node, parent, before) {
  const variations = parent.children.filter((other) => other !== node).map((other) => variationFrom(other, before));
  return { node, line: [...before, node.text], variations };
}

/** The main line. PGN can go on past its end only in a variation that repeats the last move. @param {Game} game */
export function entriesOf(game) {
  let parent = game.root;
  const entries = game.main.map((text, ply) => {
    const entry = entryFor(childOf(parent, text) ?? newNode(text), parent, game.main.slice(0, ply));
    parent = entry.node;
    return entry;
  });
  const repeated = { ...newNode(parent.text), children: parent.children };
  if (parent.children.length) entries.at(-1)?.variations.push(variationFrom(repeated, game.main.slice(0, -1)));
  return entries;
}

/** A game that ended before its first move has no move to put variations after. @param {Game} game */
export const variationsAtStart = ({ main, root }) => (main.length ? [] : root.children.map((child) => variationFrom(child, [])));

/** PGN has a result for the main line alone, so another line's goes into a comment. @param {GameNode} node */
export function describeOldEnding({ ending }) {
  if (!ending || ending.result === "*") return "";
  return [`The game ended here, ${ending.result}`, ...Object.entries(ending.tags).map((tag) => tag.join(": "))].join("; ");
}

/** As the server's `save` takes them. @param {Game} game */
export function tokensOf(game) {
  const comments = (/** @type {string[]} */ ...texts) => texts.filter(Boolean).map((text) => `c${text}`);
  /** @type {(entries: Entry[]) => string[]} */
  const spell = (entries) =>
    entries.flatMap(({ node, variations }) => [
      ...comments(node.lead),
      `m${node.text}`,
      ...node.marks.map((mark) => `g${mark}`),
      ...comments(node.note, node.comment, describeOldEnding(node)),
      ...variations.flatMap(bracketed),
    ]);
  const bracketed = (/** @type {Entry[]} */ variation) => ["(", ...spell(variation), ")"];
  const opening = [...comments(game.root.comment, describeOldEnding(game.root)), ...variationsAtStart(game).flatMap(bracketed)];
  return [...opening, ...spell(entriesOf(game))];
}
