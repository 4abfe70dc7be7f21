// A game as a tree of moves, with comments and marks. A line is the texts of its moves from the start. Nothing here
// changes a game: each edit gives a new one.

/** @import {Game, GameNode, GameRecord} from "../types.js" */

/** A comment that is only an engine's score, depth and time. */
const NOTE = /^(?=.)([+-](M\d+|\d+\.\d\d)(\/\d+)?)? ?(\d+\.\d{6}s)?$/;
/** These tell how the main line ended, and hold for no other. */
const ENDING_TAGS = ["result", "termination", "terminationdetails", "adjudicated", "plycount", "matchid"];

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
  const copy = { ...structuredClone(game), isFromFile: false };
  edit(line.reduce(ensureChild, copy.root));
  return copy;
}

/** The line must be in the game. @type {(game: Game, main: string[]) => Game} */
export function withMainLine(game, main) {
  if (main.length === game.main.length && isOnMainLine(game, main)) return game;
  return { ...withoutEnding(game), main };
}

/** @type {(game: Game) => Game} */
export function withoutEnding(game) {
  const tags = Object.entries(game.tags).filter(([name]) => !ENDING_TAGS.includes(name.toLowerCase()));
  return { ...game, tags: Object.fromEntries(tags), result: "*", isFromFile: false };
}

/** Without the line's last move, and all that follows it. @type {(game: Game, line: string[]) => Game} */
export function pruned(game, line) {
  const before = line.slice(0, -1);
  const rest = edited(game, before, (node) => (node.children = node.children.filter(({ text }) => text !== line.at(-1))));
  return isOnMainLine(game, line) ? withMainLine(rest, before) : rest;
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
      paths.push(path.slice(0, -1));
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
  return game;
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

/** As the server's `save` takes them. @param {Game} game */
export function tokensOf(game) {
  const comments = (/** @type {string[]} */ ...texts) => texts.filter(Boolean).map((text) => `c${text}`);
  /** @type {(entries: Entry[]) => string[]} */
  const spell = (entries) =>
    entries.flatMap(({ node, variations }) => [
      ...comments(node.lead),
      `m${node.text}`,
      ...node.marks.map((mark) => `g${mark}`),
      ...comments(node.note, node.comment),
      ...variations.flatMap((variation) => ["(", ...spell(variation), ")"]),
    ]);
  return [...comments(game.root.comment), ...spell(entriesOf(game))];
}
