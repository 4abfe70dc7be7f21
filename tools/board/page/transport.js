// Carries a call to isolde-board. The site has a file of its own in place of this one.

export const UNREACHABLE = "Isolde does not answer. Start isolde-board again";

/** Gets ready to play a variant. The program has every game's files built in. @type {(variant: string) => void} */
export const prepare = () => {};

/**
 * Fails with a TypeError where nothing answers.
 * @type {(name: string, body: Blob | URLSearchParams, signal?: AbortSignal) => Promise<Response>}
 */
export const post = (name, body, signal) => fetch(`api/${name}`, { method: "POST", body, signal });
