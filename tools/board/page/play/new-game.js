// The dialog that chooses a game: with its players for Play, or by itself for Analyse.
import { fetchView, reasonOf } from "../api.js";
import { byId, control, onChange, onClick, onSubmit, sentence, setEnabled, setOptions } from "../dom.js";
import { newGame } from "../game/game-tree.js";
import { SIDES, foreignPieces, rulesOf } from "../game/games.js";
import { PERSON, change, loading, newSeed, playingOn, state, view } from "../game/session.js";

/** @import {Player} from "../types.js" */

const dialog = /** @type {HTMLDialogElement} */ (byId("new-dialog"));
const template = /** @type {HTMLTemplateElement} */ (byId("seat"));

/** The position that the chosen game is for, or empty for its start. */
let fen = "";

const seats = SIDES.map((side, index) => {
  const seat = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  seat.children[0].textContent = `${side}, ${index ? "second" : "first"} to move`;
  seat.addEventListener("change", ({ target }) => {
    if (target === field(seat, "heuristic")) seat.dataset.heuristic = field(seat, "heuristic").value;
    showFields();
  });
  return seat;
});

/** @type {(seat: HTMLElement, name: string) => HTMLInputElement} */
const field = (seat, name) => /** @type {HTMLInputElement} */ (seat.querySelector(`[name="${name}"]`));

/** A seat's fields as they were typed, and the heuristic that was last chosen, whether this game has it or not.
 * @type {(seat: HTMLElement) => Record<string, string>} */
const readFields = (seat) => ({
  ...Object.fromEntries(Object.keys(PERSON).map((name) => [name, field(seat, name).value])),
  heuristic: seat.dataset.heuristic ?? "",
});

/** A hidden field is not validated, so a value out of its range gives way to the default.
 * @param {HTMLElement} seat @returns {Player} */
function readPlayer(seat) {
  /** @param {"skill" | "aggression" | "depth" | "seconds"} name */
  const number = (name) => {
    const { valueAsNumber: value, min, max, step } = field(seat, name);
    const isValid = value >= Number(min) && value <= Number(max) && (step === "any" || Number.isInteger(value));
    return isValid ? value : PERSON[name];
  };
  return {
    kind: field(seat, "kind").value,
    heuristic: field(seat, "heuristic").value,
    skill: number("skill"),
    aggression: number("aggression"),
    depth: number("depth"),
    seconds: number("seconds"),
  };
}

/** @param {(Player | Record<string, string>)[]} players */
function showPlayers(players) {
  seats.forEach((seat, side) => {
    for (const [name, value] of Object.entries(players[side])) field(seat, name).value = String(value);
    seat.dataset.heuristic = players[side].heuristic;
    field(seat, "heuristic").value ||= "best";
  });
  showFields();
}

/** @param {string[]} heuristics */
function offerHeuristics(heuristics) {
  for (const seat of seats) {
    const select = field(seat, "heuristic");
    if (select.textContent !== heuristics.join("")) setOptions(select, heuristics.map((name) => [name]));
    select.value = heuristics.find((name) => name === seat.dataset.heuristic) ?? "best";
  }
  showFields();
}

/** A hidden field is disabled too, so that it cannot fail the form's validation unseen. */
function showFields() {
  for (const seat of seats) {
    const { kind, heuristic } = readPlayer(seat);
    const isTextbook = !["person", "best", "random"].includes(kind);
    const shown = {
      skill: kind === "best",
      heuristic: isTextbook,
      aggression: isTextbook && heuristic === "weighted",
      depth: isTextbook,
      seconds: isTextbook || kind === "best",
    };
    for (const [name, isShown] of Object.entries(shown)) {
      field(seat, name).disabled = !isShown;
      field(seat, name).parentElement?.toggleAttribute("hidden", !isShown);
    }
  }
}

const usualSideOfChosen = () => view.games.find(({ name }) => name === control("game").value)?.usualSide ?? 0;
const isSized = () => usualSideOfChosen() > 0;

function chosenVariant() {
  const size = `${control("width").valueAsNumber}x${control("height").valueAsNumber}${control("corners").checked ? "corners" : ""}`;
  return control("game").value + (isSized() ? size : "");
}

/** Fails where the FEN is no position of that variant. @param {string} name @param {string} typed */
export async function gameFrom(name, typed) {
  const game = newGame(name, typed);
  const { variant, positions } = await fetchView(game);
  const pieces = foreignPieces(typed, positions[0].fen);
  if (pieces) throw new Error(`this FEN has ${pieces}, which ${variant.title} has not`);
  return game;
}

/** Resolves to whether the server knows the chosen game. */
async function showGame() {
  const name = chosenVariant();
  for (const id of ["width", "height", "corners"]) control(id).disabled = !isSized();
  byId("size").classList.toggle("unused", !isSized());
  setEnabled("keep", name === view.variant.name);
  try {
    if (!control("width").checkValidity() || !control("height").checkValidity()) throw new Error("give the columns and the rows, each from 2 to 16");
    const { variant } = await fetchView(newGame(name));
    if (name !== chosenVariant()) return false;
    byId("new-rules").textContent = rulesOf(variant);
    if (fen) await gameFrom(name, fen);
    byId("new-fault").textContent = "";
    offerHeuristics(variant.heuristics);
    return true;
  } catch (error) {
    if (name === chosenVariant()) byId("new-fault").textContent = sentence(reasonOf(error));
    return false;
  }
}

/** Of the last game with a size that was chosen. */
let usualSide = 7;

/** The size follows the game, unless the person has set one. */
function chooseGame() {
  const sides = [control("width"), control("height")];
  const isUsual = sides.every(({ value }) => Number(value) === usualSide);
  usualSide = usualSideOfChosen() || usualSide;
  if (isUsual) for (const side of sides) side.value = String(usualSide);
  return showGame();
}

/** @param {string} title @param {boolean} hasPlayers */
function open(title, hasPlayers) {
  byId("new-title").textContent = title;
  for (const id of ["seats", "swap", "keep"]) byId(id).hidden = !hasPlayers;
  const { name, game, width, height, heuristics } = view.variant;
  setOptions(byId("game"), view.games.map((offered) => [offered.name, offered.title]));
  control("game").value = game;
  if (isSized()) {
    usualSide = usualSideOfChosen();
    control("width").value = String(width);
    control("height").value = String(height);
    control("corners").checked = name.endsWith("corners");
  }
  offerHeuristics(heuristics);
  showPlayers(state.players);
  showGame();
  dialog.showModal();
}

export function chooseNewGame() {
  fen = "";
  open("New game", true);
}

/** @param {string} typed A FEN that waits for its game. */
export function chooseAnalysis(typed = "") {
  fen = typed;
  open(fen ? "Which game is this position from?" : "Game and size", false);
}

/** A set-up goes on, from the start of the chosen game. */
async function analysing() {
  const game = newGame(chosenVariant(), fen);
  const [{ cells, pocket, side }] = (await fetchView(game)).positions;
  return { ...loading(game), draft: state.draft && { cells, pocket, side } };
}

/** @param {boolean} keepsPosition */
async function start(keepsPosition) {
  if (!(/** @type {HTMLFormElement} */ (byId("new-form")).reportValidity()) || !(await showGame())) return;
  const players = seats.map(readPlayer);
  const playing = () => ({ ...(keepsPosition ? playingOn(players) : loading(newGame(chosenVariant()))), players, seed: newSeed() });
  await change(byId("seats").hidden ? analysing : playing);
  dialog.close();
}

byId("seats").append(...seats);
onChange("game", chooseGame);
for (const id of ["width", "height", "corners"]) onChange(id, showGame);
onClick("new-cancel", () => dialog.close());
onClick("swap", () => showPlayers(seats.map(readFields).reverse()));
onClick("keep", () => start(true));
onSubmit("new-form", () => start(false));
