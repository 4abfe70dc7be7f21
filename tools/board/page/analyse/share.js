// A position or a line as a link. It is in the address's fragment, which no server sees.
import { Failure, fetchView, form, gameFields, reasonOf } from "../api.js";
import { byId, control, onClick } from "../dom.js";
import { edited, newGame, withMainLine } from "../game/game-tree.js";
import { showNotice } from "../notice.js";
import { change, loading, state, undoable } from "../game/session.js";

/** Opens the game in the address, if there is one. */
export async function openLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const variant = fields.get("variant");
  if (!variant) return;
  const line = (fields.get("moves") ?? "").split(/\s+/).filter(Boolean);
  const ply = Math.min(parseInt(fields.get("ply") ?? "") >>> 0, line.length);
  const start = newGame(variant, fields.get("fen") ?? "");
  try {
    // The server spells the moves as the page does, however the link has them.
    const { positions } = await fetchView(start, line);
    const main = positions.flatMap(({ next }) => next?.text ?? []);
    const game = withMainLine(edited(start, main, () => {}), main);
    await change(() => undoable({ ...loading(game, fields.has("ply") ? ply : main.length), tab: "analyse", paused: true }));
    // Otherwise a reload would open it again, over what has been done since.
    if (state.game === game) history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    const isWrong = error instanceof Failure && error.source === "request";
    showNotice(`Cannot open the link: ${reasonOf(error)}`, isWrong ? undefined : openLink);
  }
}

function copyLink() {
  const { game, line, ply } = state;
  const fields = { ...gameFields(game, line), ply: ply < line.length ? ply : "" };
  const given = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ""));
  control("link").value = `${location.origin}${location.pathname}#${form(given)}`;
  byId("link-box").hidden = false;
  control("link").select();
  byId("link-label").textContent = "Link";
  navigator.clipboard?.writeText(control("link").value).then(
    () => (byId("link-label").textContent = "Link, copied"),
    () => {}, // It is selected, for the person to copy.
  );
}

onClick("share", copyLink);
window.addEventListener("hashchange", openLink);
