// Chooses the view, and binds the keys that belong to no one control.
import { showAnalysis, stopReviewing } from "./analyse/analyse.js";
import { onPick } from "./board/board.js";
import { byId, keepFocusInSight, onClick } from "./dom.js";
import { explore, showExplorer } from "./explore/explore.js";
import { showLesson } from "./learn/learn.js";
import { openLink } from "./library/links.js";
import { showLibrary } from "./library/list.js";
import { showPlay } from "./play/play.js";
import "./pointer.js";
import { change, refresh, remember, state, subscribe } from "./game/session.js";
import { paint, showSetup } from "./analyse/setup.js";
import { cancelPick, pickStep } from "./board/game-panel.js";
import { prepare } from "./transport.js";

const TABS = ["play", "analyse", "explore", "learn", "library"];

/** Each mode's keys, and the buttons that they press.
 * @type {Record<string, {show: (signal: AbortSignal) => unknown, keys: Record<string, string>, pick?: (step: string) => void}>} */
const MODES = {
  play: { show: showPlay, pick: pickStep, keys: { u: "undo", ArrowLeft: "undo", r: "redo", ArrowRight: "redo", h: "hint", n: "new-game" } },
  analyse: { show: showAnalysis, pick: pickStep, keys: { Home: "to-start", ArrowLeft: "back", ArrowRight: "forward", End: "to-end" } },
  setup: { show: showSetup, pick: paint, keys: { Escape: "setup-cancel" } },
  explore: { show: showExplorer, pick: explore, keys: { Home: "explore-start", ArrowLeft: "explore-back", ArrowRight: "explore-best" } },
  library: { show: showLibrary, keys: {} },
  learn: {
    show: showLesson,
    keys: { Home: "step-first", ArrowLeft: "step-back", ArrowRight: "step-on", End: "step-last" },
  },
};

const mode = () => (state.tab === "analyse" && state.draft ? "setup" : state.tab);

function applyTheme() {
  document.documentElement.dataset.theme = state.theme;
}

function switchTheme() {
  const isDark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember({ theme: isDark ? "light" : "dark" });
  applyTheme();
}

/** @param {AbortSignal} signal */
function show(signal) {
  const isFirst = !document.body.dataset.mode;
  applyTheme();
  document.body.dataset.mode = mode();
  for (const tab of TABS) byId(`tab-${tab}`).setAttribute("aria-current", String(tab === state.tab));
  for (const part of document.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(mode()));
  }
  byId("link-box").hidden = true;
  if (mode() !== "analyse") stopReviewing();
  MODES[mode()].show(signal);
  if (state.tab === "play") prepare(state.game.variant);
  if (isFirst) openLink();
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { target, key } = event;
  // A list keeps ↑ and ↓, but ← and → mean the same wherever a click has left the focus.
  const typed = `input:not([type="checkbox"], [readonly]), textarea, dialog${/^Arrow(Left|Right)/.test(key) ? "" : ", select"}`;
  const isTyping = target instanceof Element && target.closest(typed);
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const button = MODES[mode()].keys[key.length === 1 ? key.toLowerCase() : key];
  if (button) {
    event.preventDefault();
    byId(button).click();
  } else if (key === "Escape" && MODES[mode()].pick === pickStep) {
    cancelPick();
  }
}

for (const tab of TABS) onClick(`tab-${tab}`, () => change({ tab }));
onClick("theme", switchTheme);
onPick((step) => MODES[mode()].pick?.(step));
document.addEventListener("keydown", pressKey);
subscribe(show);
keepFocusInSight();
refresh();
