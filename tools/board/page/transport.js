// Carries a call to isolde-board. The site has a file of its own in place of this one.

export const UNREACHABLE = "isolde-board does not answer; start it again on this port";

/**
 * Fails with a TypeError where nothing answers.
 * @type {(name: string, body: Blob | URLSearchParams, signal?: AbortSignal) => Promise<Response>}
 */
export const post = (name, body, signal) => fetch(`api/${name}`, { method: "POST", body, signal });
