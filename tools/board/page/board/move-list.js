// The list of moves with its variations and comments, and the controls that edit them.
import { byId, classes, control, html, onChange, onClick, setChildren, setEnabled, setOptions } from "../dom.js";
import { describeOldEnding, edited, entriesOf, nodeAt, pruned, sharedLength, upToEnding, variationsAtStart, withMainLine } from "../game/game-tree.js";
import { change, goToLine, loading, played, remember, settled, state, view } from "../game/session.js";
import { showNotice } from "../notice.js";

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

/** @param {Entry["node"]} node */
const drawComments = (node) => [node.comment, describeOldEnding(node)].flatMap(drawComment);

/** @type {(entries: Entry[]) => HTMLElement} */
function drawVariation(entries) {
  const parts = entries.flatMap((entry, index) => {
    const { label, isSecond } = numberOf(entry.line);
    const resumes = !index || entries[index - 1].variations.length > 0;
    const number = isSecond && !resumes ? [] : [html("span", { class: "small" }, label + (isSecond ? ".." : ""))];
    return [...drawComment(entry.node.lead), ...number, drawMove(entry), ...drawComments(entry.node), ...entry.variations.map(drawVariation)];
  });
  return html("div", { class: "variation" }, ...parts);
}

/** The main line stands in two columns, and all else in rows of its own. */
function drawMainLine() {
  const items = [...drawComments(state.game.root), ...variationsAtStart(state.game).map(drawVariation)];
  let isInRow = false;
  for (const entry of entriesOf(state.game)) {
    const { label, isSecond } = numberOf(entry.line);
    items.push(...drawComment(entry.node.lead));
    if (!isSecond || !isInRow || entry.node.lead) {
      items.push(html("span", { class: "small number" }, label), ...(isSecond ? [html("span", { class: "small" }, "…")] : []));
    }
    const extras = [...drawComments(entry.node), ...entry.variations.map(drawVariation)];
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

const lineToPromote = () => upToEnding(state.game, state.line, state.ply);

export function drawEditor() {
  const { game, ply } = state;
  const { comment, lead, marks } = nodeAt(game, played());
  control("comment").value = comment;
  control("comment").placeholder = ply ? `A comment on ${played().at(-1)}` : "A comment on the start";
  control("lead").value = lead;
  control("lead").placeholder = `A comment before ${played().at(-1)}`;
  const isOpening = sharedLength(played(), game.main) === ply - 1 || nodeAt(game, played().slice(0, -1)).children.length > 1;
  byId("lead").hidden = !lead && (!isOpening || sharedLength(played(), game.main) === ply);
  control("mark").value = markText(marks.find(isJudgement) ?? "");
  control("mark").disabled = !ply;
  setEnabled("prune", ply > 0);
  setEnabled("promote", String(lineToPromote()) !== String(game.main));
}

/** @param {Parameters<typeof edited>[2]} edit */
function annotate(edit) {
  remember({ game: edited(state.game, played(), edit) });
  drawMoves();
}

async function prune() {
  // The move that was clicked last is the one to delete, even if it is not on the board yet.
  await settled();
  const { game, line, ply } = state;
  if (!ply) return;
  const [rest, before] = [pruned(game, played()), line.slice(0, ply - 1)];
  await change(() => (state.game === game ? { game: rest, line: before, ply: ply - 1 } : null));
  if (state.game !== rest) return;
  // After a later edit, the game as it was comes back as a record of its own.
  const undo = () => change(() => ({ ...(state.game !== rest && loading(game)), game, line, ply }));
  showNotice(`${line[ply - 1]} and all after it is deleted`, undo, "Undo");
}

setOptions(byId("mark"), [["", "No mark"], ...MARKS.map(([mark, words]) => [mark, `${mark} ${words}`])]);
onChange("mark", ({ value }) =>
  annotate((node) => (node.marks = [value, ...node.marks.filter((mark) => !isJudgement(mark))].filter(Boolean))),
);
for (const id of /** @type {const} */ (["comment", "lead"])) {
  byId(id).addEventListener("input", () => annotate((node) => (node[id] = control(id).value)));
}
onClick("promote", () => change(() => ({ game: withMainLine(state.game, lineToPromote()) })));
onClick("prune", prune);
byId("moves").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.line) goToLine(target.dataset.line.split(" "));
});
