// Says what went wrong, and offers to try again.
import { reasonOf } from "./api.js";
import { byId, onClick, sentence } from "./dom.js";

/** @type {(() => unknown) | undefined} */
let retry;
const TRY_AGAIN = "Try again";

/** It lasts until it is dismissed, or the next change succeeds.
 * @param {string} text @param {() => unknown} [again] What its button does. */
export function showNotice(text, again, label = TRY_AGAIN) {
  retry = again;
  byId("loading").hidden = true;
  byId("notice").hidden = false;
  byId("notice-text").textContent = sentence(text);
  byId("notice-retry").textContent = label;
  byId("notice-retry").hidden = !again;
}

export function hideNotice() {
  retry = undefined;
  byId("notice").hidden = true;
}

/** Hides a notice that offers *Try again*, and leaves any other. */
export const hideRetry = () => retry && byId("notice-retry").textContent === TRY_AGAIN && hideNotice();

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Runs `work` unless `signal` is aborted, and shows a notice where it fails.
 * @param {AbortSignal} signal @param {() => Promise<unknown>} work @param {() => unknown} again For *Try again*.
 * @returns {Promise<boolean>} Whether it failed, and the caller must stop saying that work is going on.
 */
export async function attempt(signal, work, again) {
  try {
    if (!signal.aborted) await work();
    return false;
  } catch (error) {
    if (!signal.aborted) showNotice(`${sentence(reasonOf(error))} Your game is intact`, again);
    return !signal.aborted;
  }
}

onClick("notice-close", hideNotice);
onClick("notice-retry", () => {
  const again = retry;
  hideNotice();
  again?.();
});
