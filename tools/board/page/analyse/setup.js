// Sets up a position by clicking. The server says whether it is one of the game's.
import { call, form, reasonOf } from "../api.js";
import { drawBoard } from "../board/board.js";
import { byId, control, keepButtons, onChange, onClick, sentence, setChildren, setEnabled, setOptions } from "../dom.js";
import { newGame } from "../game/game-tree.js";
import { BLOCKED, EMPTY, QUARTO_PIECES, isPiece, isQuarto, squareIndex, squareName } from "../game/games.js";
import { describeCell, drawPiece } from "../board/pieces.js";
import { bareScene } from "../board/scene.js";
import { change, loading, position, remember, state, view } from "../game/session.js";
import { chooseAnalysis } from "../play/new-game.js";

/** @import {Diagram, View} from "../types.js" */

let brush = "";

/** @returns {Diagram} */
function diagramOnBoard() {
  const { cells, pocket, side, origin } = position();
  return { cells, pocket, side, origin: origin < 0 ? undefined : squareName(view.variant, origin) };
}

const edited = () => state.draft ?? diagramOnBoard();

/** Fails where the position is not one of the game's. @returns {Promise<View>} */
function fetchEdited() {
  const { cells, pocket, side, origin } = edited();
  const fields = { cells, pocket, side, origin: origin ? squareIndex(view.variant, origin) : -1 };
  return call("game", form({ variant: view.variant.name, ...fields }), "positions");
}

async function finish() {
  const { variant, positions } = await fetchEdited();
  return { ...loading(newGame(variant.name, positions[0].fen)), endsDraft: true };
}

function brushes() {
  const { variant } = view;
  if (isQuarto(variant)) return QUARTO_PIECES;
  return [variant.letter, variant.letter.toLowerCase(), ...(variant.pieces ? [BLOCKED] : [])];
}

function drawPalette() {
  const cells = brushes();
  if (!cells.includes(brush)) brush = cells[0];
  keepButtons(byId("palette"), cells.length).forEach((button, index) => {
    button.className = "piece";
    button.dataset.cell = cells[index];
    button.title = describeCell(view.variant, cells[index]);
    button.setAttribute("aria-pressed", String(cells[index] === brush));
    setChildren(button, drawPiece(view.variant, cells[index]));
  });
}

/** @param {string} closed */
const drawEdited = (closed) => drawBoard({ ...bareScene(view.variant, edited()), closed, task: "edit" });

/** A move leaves a block or a piece behind it. @param {Diagram} diagram */
const originsOf = ({ cells }) => [...cells].flatMap((cell, at) => (cell === EMPTY ? [] : squareName(view.variant, at)));

async function validate() {
  const checked = state.draft;
  const { closed, fault } = await fetchEdited().then(
    (accepted) => ({ closed: accepted.closed, fault: "" }),
    (error) => ({ closed: "", fault: reasonOf(error) }),
  );
  if (checked !== state.draft) return;
  if (state.tab === "analyse") drawEdited(closed);
  byId("setup-fault").textContent = fault && sentence(fault.replace("bad FEN: ", ""));
  setEnabled("setup-done", !fault);
}

export function showSetup() {
  drawEdited("");
  drawPalette();
  byId("status").className = "";
  byId("status").textContent = `Setting up ${view.variant.title}`;
  byId("held-choice").hidden = view.variant.family !== "quarto";
  byId("origin-choice").hidden = !view.variant.hasOrigin;
  setOptions(byId("setup-origin"), [["", "no matter"], ...originsOf(edited()).sort().map((square) => [square])]);
  control("setup-origin").value = edited().origin ?? "";
  control("setup-side").value = String(edited().side);
  control("setup-held").value = edited().pocket;
  validate();
}

/** @param {Partial<Diagram>} patch */
function edit(patch) {
  const draft = { ...edited(), ...patch };
  remember({ draft: { ...draft, origin: originsOf(draft).find((square) => square === draft.origin) } });
  showSetup();
}

/** A piece of which there is only one moves to the square. @param {string} square */
export function paint(square) {
  const { variant } = view;
  const index = squareIndex(variant, square);
  const isUnique = isPiece(brush) && (isQuarto(variant) || variant.pieces === 1);
  const cells = [...edited().cells].map((cell, at) => {
    if (at === index) return cell === brush ? EMPTY : brush;
    return isUnique && cell === brush ? EMPTY : cell;
  });
  edit({ cells: cells.join("") });
}

setOptions(byId("setup-held"), [["", "none"], ...QUARTO_PIECES.map((letter) => [letter])]);
onClick("set-up", () => change(() => ({ draft: diagramOnBoard() })));
onClick("setup-game", () => chooseAnalysis());
onClick("setup-done", () => change(finish));
onClick("setup-cancel", () => change({ draft: null }));
onClick("setup-clear", () => edit({ cells: EMPTY.repeat(edited().cells.length), pocket: "" }));
onClick("setup-start", () => edit({ cells: view.variant.start, pocket: "", side: 0, origin: "" }));
onChange("setup-side", ({ value }) => edit({ side: Number(value) }));
onChange("setup-origin", ({ value }) => edit({ origin: value }));
onChange("setup-held", ({ value }) => edit({ pocket: value }));
byId("palette").addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.cell) brush = target.dataset.cell;
  drawPalette();
});
