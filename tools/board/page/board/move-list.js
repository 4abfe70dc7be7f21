// The list of moves with its variations and comments, and the controls that edit them.
import { byId, classes, control, html, onChange, onClick, setChildren, setEnabled, setOptions } from "../dom.js";
import { completed, edited, entriesOf, isOnMainLine, nodeAt, pruned, withMainLine } from "../game/game-tree.js";
import { change, goToLine, played, remember, state, undoable, view } from "../game/session.js";

/** @import {Entry} from "../game/game-tree.js" */

/** In the order of PGN's glyphs, from $1. */
const MARKS = [["!", "good"], ["?", "poor"], ["!!", "very good"], ["??", "very poor"], ["!?", "interesting"], ["?!", "dubious"]];

/** PGN's glyphs for how a position stands. @type {Record<string, string | undefined>} */
const STANDINGS = { $10: "=", $13: "∞", $14: "+=", $15: "=+", $16: "±", $17: "∓", $18: "+−", $19: "−+" };

/** The lines that end in a proven mistake, each as one text. @type {string[]} */
let mistakes = [];

/** @param {string} mark */
const markText = (mark) => MARKS[mark.startsWith("$") ? Number(mark.slice(1)) - 1 : -1]?.[0] ?? STANDINGS[mark] ?? mark;
/** @param {string} mark */
const isJudgement = (mark) => MARKS.some(([text]) => text === markText(mark));

/** @param {string[]} line */
function numberOf(line) {
  const { number, side } = view.positions[0];
  const plies = side + line.length - 1;
  return { label: `${parseInt(number) + Math.floor(plies / 2)}.`, isSecond: plies % 2 === 1 };
}

/** @param {Entry} entry */
function drawMove({ node, line }) {
  const key = line.join(" ");
  const losing = mistakes.includes(key);
  const title = [losing ? "Proven to be a mistake" : "", node.note].filter(Boolean).join(" · ");
  const attributes = { "data-line": key, "aria-current": key === played().join(" "), class: classes({ losing }), title };
  const marks = new Set([...node.marks.map(markText), ...(losing ? ["??"] : [])]);
  return html("button", attributes, [node.text, ...marks].join(" "));
}

/** @param {string} text */
const drawComment = (text) => (text ? [html("span", { class: "comment" }, text)] : []);

/** @type {(entries: Entry[]) => HTMLElement} */
function drawVariation(entries) {
  const parts = entries.flatMap((entry, index) => {
    const { label, isSecond } = numberOf(entry.line);
    const resumes = !index || entries[index - 1].variations.length > 0;
    const number = isSecond && !resumes ? [] : [html("span", { class: "small" }, label + (isSecond ? ".." : ""))];
    const { lead, comment } = entry.node;
    return [...drawComment(lead), ...number, drawMove(entry), ...drawComment(comment), ...entry.variations.map(drawVariation)];
  });
  return html("div", { class: "variation" }, ...parts);
}

/** The main line stands in two columns, and all else in rows of its own. */
function drawMainLine() {
  const items = drawComment(state.game.root.comment);
  let isInRow = false;
  for (const entry of entriesOf(state.game)) {
    const { label, isSecond } = numberOf(entry.line);
    items.push(...drawComment(entry.node.lead));
    if (!isSecond || !isInRow || entry.node.lead) {
      items.push(html("span", { class: "small number" }, label), ...(isSecond ? [html("span", { class: "small" }, "…")] : []));
    }
    const extras = [...drawComment(entry.node.comment), ...entry.variations.map(drawVariation)];
    items.push(drawMove(entry), ...extras);
    isInRow = !extras.length;
  }
  return items;
}

/** @param {number[]} [mistakenPlies] Of the line shown. */
export function drawMoves(mistakenPlies) {
  if (mistakenPlies) mistakes = mistakenPlies.map((ply) => state.line.slice(0, ply + 1).join(" "));
  const list = byId("moves");
  const [hadFocus, first] = [list.contains(document.activeElement), list.firstChild];
  setChildren(list, ...drawMainLine());
  const current = list.querySelector('[aria-current="true"]');
  if (!(current instanceof HTMLElement) || list.firstChild === first) return;
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current.focus({ preventScroll: true });
}

export function drawEditor() {
  const { comment, marks } = nodeAt(state.game, played());
  control("comment").value = comment;
  control("comment").placeholder = state.ply ? `A comment on ${played().at(-1)}` : "A comment on the start";
  control("mark").value = markText(marks.find(isJudgement) ?? "");
  control("mark").disabled = !state.ply;
  setEnabled("prune", state.ply > 0);
  setEnabled("promote", !isOnMainLine(state.game, state.line));
}

/** @param {Parameters<typeof edited>[2]} edit */
function annotate(edit) {
  remember({ game: edited(state.game, played(), edit) });
  drawMoves();
}

function prune() {
  const [game, line] = [pruned(state.game, played()), played().slice(0, -1)];
  // A game with no main line could not show or save its other moves.
  const whole = game.main.length || !game.root.children.length ? game : withMainLine(game, completed(game, [game.root.children[0].text]));
  return undoable({ game: whole, line, ply: line.length });
}

setOptions(byId("mark"), [["", "No mark"], ...MARKS.map(([mark, words]) => [mark, `${mark} ${words}`])]);
onChange("mark", ({ value }) =>
  annotate((node) => (node.marks = [value, ...node.marks.filter((mark) => !isJudgement(mark))].filter(Boolean))),
);
byId("comment").addEventListener("input", () => annotate((node) => (node.comment = control("comment").value)));
onClick("promote", () => change(() => undoable({ game: withMainLine(state.game, state.line) })));
onClick("prune", () => change(() => (state.ply ? prune() : null)));
byId("moves").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.line) goToLine(target.dataset.line.split(" "));
});
