// Says what went wrong, and starts engine work again after a fault.
import { Failure, reasonOf } from "./api.js";
import { byId, onClick, sentence } from "./dom.js";

const RESTARTS = 2;
const RESTART_DELAY_MS = 600;

/** @type {(() => unknown) | undefined} */
let retry;

/** @param {string} text @param {() => unknown} [again] */
export function showNotice(text, again) {
  retry = again;
  byId("notice").hidden = false;
  byId("notice-text").textContent = sentence(text);
  byId("notice-retry").hidden = !again;
}

export function hideNotice() {
  byId("notice").hidden = true;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs `work` until it succeeds or `signal` is aborted. A dead engine is restarted, and at last the user is asked.
 * @param {AbortSignal} signal @param {() => Promise<unknown>} work
 * @returns {Promise<void>}
 */
export async function persist(signal, work) {
  for (let restarts = 0; !signal.aborted; restarts++) {
    try {
      await work();
      return;
    } catch (error) {
      if (signal.aborted) return;
      const restarting = error instanceof Failure && error.source === "engine" && restarts < RESTARTS;
      const text = `${sentence(reasonOf(error))} Your game is intact`;
      if (!restarting) return showNotice(text, () => persist(signal, work));
      showNotice(`${text}, and a new engine takes over`);
      await sleep(RESTART_DELAY_MS);
    }
  }
}

onClick("notice-close", hideNotice);
onClick("notice-retry", () => {
  hideNotice();
  retry?.();
});
