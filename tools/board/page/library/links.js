// A whole game as a link. It is in the address's fragment, which no server sees: `#game=` and then, in base64url, the
// zlib stream of the JSON {pgn, name, line, ply}. The stream's checksum shows where a link has been cut short.
import { fetchView, mayPass, reasonOf } from "../api.js";
import { byId, control, onClick } from "../dom.js";
import { gameOfRecord, newGame, placeIn, withMainLine } from "../game/game-tree.js";
import { showNotice } from "../notice.js";
import { change, loading, state } from "../game/session.js";
import { entriesIn, pgnOf } from "./files.js";

/** @import {Game} from "../types.js" */

/** @typedef {{game: Game, name?: string, line?: string[], ply?: number}} Linked */

/** In characters. Mail and chat programs may cut a link that is long, and browsers one that is too long. */
const [LONG, TOO_LONG] = [2000, 30_000];
const DAMAGED = "it has been cut short or changed on its way. Ask for it again, or for the game as a file";

/** @type {(bytes: BlobPart, filter: GenericTransformStream) => Response} */
const filtered = (bytes, filter) => new Response(new Blob([bytes]).stream().pipeThrough(filter));

/** @param {unknown} value */
async function encode(value) {
  const bytes = new Uint8Array(await filtered(JSON.stringify(value), new CompressionStream("deflate")).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
async function decode(text) {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    return await filtered(bytes, new DecompressionStream("deflate")).json();
  } catch {
    throw new Error(DAMAGED);
  }
}

/** @param {string} text @returns {Promise<Linked>} */
async function readGame(text) {
  // A sentence's last stop or bracket is often copied with the link.
  const { pgn, name, line, ply } = await decode(text.replace(/[.,;)>\s]+$/, ""));
  const [entry] = await entriesIn(new Blob([pgn]));
  if (!entry?.record) throw new Error(entry?.fault ?? DAMAGED);
  return { game: gameOfRecord(entry.record), name: String(name ?? "").slice(0, control("name").maxLength), line, ply };
}

/** One line of moves, as the fields `variant`, `fen`, `moves` and `ply`. @param {URLSearchParams} fields @returns {Promise<Linked>} */
async function readLine(fields) {
  const start = newGame(fields.get("variant") ?? "", fields.get("fen") ?? "");
  // The server spells the moves as the page does, however the link has them.
  const { positions } = await fetchView(start, (fields.get("moves") ?? "").split(/\s+/).filter(Boolean));
  const line = positions.flatMap(({ next }) => next?.text ?? []);
  return { game: withMainLine(start, line), line, ply: fields.has("ply") ? parseInt(fields.get("ply") ?? "") >>> 0 : line.length };
}

/** Opens the game in the address, if there is one. */
export async function openLink() {
  const { hash } = location;
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("game") && !fields.get("variant")) return;
  try {
    if (hash.length > TOO_LONG) throw new Error(`it is longer than ${TOO_LONG.toLocaleString("en")} characters`);
    const { game, name = "", line, ply } = await (fields.has("game") ? readGame(fields.get("game") ?? "") : readLine(fields));
    await change({ ...loading(game), ...placeIn(game, line, ply), name, tab: "analyse", paused: true });
    // Otherwise a reload would open it again.
    if (state.game === game && location.hash === hash) history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    showNotice(`Cannot open the link: ${reasonOf(error)}`, mayPass(error) ? openLink : undefined);
  }
}

async function copyLink() {
  const { game, name, line, ply } = state;
  const link = `${location.origin}${location.pathname}#game=${await encode({ pgn: await pgnOf(game), name, line, ply })}`;
  if (link.length > TOO_LONG) throw new Error("the game is too long for one. Save it as PGN, and send the file");
  const warning = link.length > LONG ? ". It is so long that some mail and chat programs will cut it; a PGN file is safer" : "";
  control("link").value = link;
  byId("link-box").hidden = false;
  control("link").select();
  byId("link-label").textContent = `Link${warning}`;
  navigator.clipboard?.writeText(link).then(
    () => (byId("link-label").textContent = `Link, copied${warning}`),
    () => {}, // It is selected, for the person to copy.
  );
}

onClick("share", () => copyLink().catch((error) => showNotice(`Cannot make a link: ${reasonOf(error)}`)));
// The link that is shown lacks whatever is typed after it was made.
document.addEventListener("input", () => (byId("link-box").hidden = true));
window.addEventListener("hashchange", openLink);
