// Chooses the view, and binds the keys that belong to no one control.
import { showAnalysis, stopReviewing } from "./analyse/analyse.js";
import { onPick } from "./board/board.js";
import { byId, onClick } from "./dom.js";
import "./analyse/files.js";
import { showLesson } from "./learn/learn.js";
import "./play/new-game.js";
import { showPlay } from "./play/play.js";
import { bringingBack, change, earlier, remember, restore, state, subscribe } from "./game/session.js";
import { openLink } from "./analyse/share.js";
import { paint, showSetup } from "./analyse/setup.js";
import { cancelPick, pickStep } from "./board/game-panel.js";

const TABS = ["play", "analyse", "learn"];

/** Each mode's keys, and the buttons that they press.
 * @type {Record<string, {show: (signal: AbortSignal) => unknown, keys: Record<string, string>}>} */
const MODES = {
  play: { show: showPlay, keys: { u: "undo", ArrowLeft: "undo", r: "redo", ArrowRight: "redo", h: "hint", n: "new-game" } },
  analyse: { show: showAnalysis, keys: { Home: "to-start", ArrowLeft: "back", ArrowRight: "forward", End: "to-end" } },
  setup: { show: showSetup, keys: { Escape: "setup-cancel" } },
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
  applyTheme();
  document.body.dataset.mode = mode();
  for (const tab of TABS) byId(`tab-${tab}`).setAttribute("aria-current", String(tab === state.tab));
  byId("table").hidden = state.tab === "learn";
  byId("school").hidden = state.tab !== "learn";
  for (const part of document.querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(mode()));
  }
  byId("bring-back").hidden = !earlier.length || mode() === "learn";
  byId("link-box").hidden = true;
  if (mode() !== "analyse") stopReviewing();
  MODES[mode()].show(signal);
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
  } else if (key === "Escape" && state.tab !== "learn") {
    cancelPick();
  }
}

for (const tab of TABS) onClick(`tab-${tab}`, () => change({ tab }));
onClick("theme", switchTheme);
onClick("bring-back", () => change(bringingBack));
onPick((step) => (mode() === "setup" ? paint(step) : pickStep(step)));
document.addEventListener("keydown", pressKey);
subscribe(show);
restore().then((isShown) => (isShown ? openLink() : undefined));
