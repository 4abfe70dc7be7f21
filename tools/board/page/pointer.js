// A double click or a double tap counts once. Its second half would land on whatever the first had put there: a
// square under a dialog, the opponent's answer to a shove, or the next game to delete.

const [TAP_MS, TAP_PIXELS] = [400, 16];

/** Where fast clicks on one button are meant. */
const REPEATING = "[data-repeats], .square.editable";

let isTouch = false;
/** @type {{event: MouseEvent, button: Element | null} | undefined} */
let last;

/** `detail` is 0 for a key, and else counts clicks. Not every browser counts a tap, or a click on what has just been uncovered.
 * @param {MouseEvent} event @param {Element} button */
function isRepeat({ detail, timeStamp, clientX, clientY }, button) {
  if (detail !== 1 || !last || !(isTouch || button.matches("[data-step]"))) return detail > 1;
  return timeStamp - last.event.timeStamp < TAP_MS && Math.hypot(clientX - last.event.clientX, clientY - last.event.clientY) < TAP_PIXELS;
}

/** @param {MouseEvent} event */
function dropRepeat(event) {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button && isRepeat(event, button) && !(button === last?.button && button.matches(REPEATING))) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail) {
    last = { event, button };
  }
}

document.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType !== "mouse"), true);
document.addEventListener("click", dropRepeat, true);
