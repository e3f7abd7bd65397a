// Talking to the table. The token is the link's fragment, which a browser never sends by itself.

import { toast } from "./dom.js";

const SILENCE_MS = 40_000;
const LONGEST_WAIT_MS = 3000;
const HIDDEN_WAIT_MS = 3000;

export const token = () => location.hash.slice(1);

export class Failure extends Error {
  /** @param {number} status 0 if there was no answer @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} path @param {RequestInit} [options] */
export async function request(path, options = {}) {
  const headers = { authorization: `Bearer ${token()}`, ...options.headers };
  const response = await fetch(`api/${path}`, { ...options, headers }).catch(() => {
    throw new Failure(0, "The table cannot be reached.");
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ error: "The table could not answer." }));
  throw new Failure(response.status, problem.error + (problem.rule ? ` [${problem.rule}]` : ""));
}

/** @param {string} path @param {Data} [query] @returns {Promise<any>} */
export const get = async (path, query) =>
  (await request(query ? `${path}?${new URLSearchParams(query)}` : path)).json();

/** @param {string} path @param {Data} [body] @param {string} [method] @returns {Promise<any>} */
export async function send(path, body = {}, method = "POST") {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method, headers, body: JSON.stringify(body) })).json();
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/**
 * Make a change, trying again while there is no answer. Its key keeps it from being made twice.
 * @param {string} path @param {Data} body
 */
export async function change(path, body) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  for (let tries = 1; ; tries++) {
    try {
      return await send(path, { ...body, key });
    } catch (error) {
      if (!(error instanceof Failure) || error.status !== 0 || tries === 5) throw error;
      await pause(400 * tries);
    }
  }
}

/**
 * The answer or, once the user has been told why there is none, null.
 * @template T @param {Promise<T>} work
 */
export const reported = (work) =>
  work.catch((error) => {
    if (!(error instanceof Failure)) throw error;
    toast(error.message);
    return null;
  });

/** Questions of one kind, of which only the last matters: one is out at a time, and one waits. */
export class Latest {
  /** @type {(() => Promise<void>) | null} */
  #waiting = null;
  #busy = false;
  #count = 0;

  /**
   * @template T
   * @param {() => Promise<T>} ask @param {(answer: T) => void} use
   * @param {(failure: Failure) => void} [failed]
   */
  async ask(ask, use, failed = () => {}) {
    const mine = ++this.#count;
    this.#waiting = async () => {
      try {
        const answer = await ask();
        if (mine === this.#count) use(answer);
      } catch (error) {
        if (!(error instanceof Failure)) reportError(error);
        else if (mine === this.#count) failed(error);
      }
    };
    if (this.#busy) return;
    this.#busy = true;
    for (let next; (next = this.#waiting); ) {
      this.#waiting = null;
      await next();
    }
    this.#busy = false;
  }

  cancel() {
    this.#count++;
    this.#waiting = null;
  }
}

/**
 * Follow the table for good. A browser has only six connections, so a hidden tab lets go of its
 * stream, and looks in now and then to see whether it is wanted.
 * @param {(update: Update) => Promise<void>} onupdate
 * @param {(failure: Failure | null) => void} onstatus
 */
export async function follow(onupdate, onstatus) {
  let stop = new AbortController();
  let wait = 0;
  let wake = () => {};
  document.addEventListener("visibilitychange", () => (document.hidden ? stop.abort() : wake()));
  for (let first = true; ; first = false) {
    await new Promise((resume) => {
      wake = () => resume(null);
      setTimeout(wake, document.hidden && !first ? HIDDEN_WAIT_MS : wait);
    });
    stop = new AbortController();
    try {
      for await (const update of updates(stop)) {
        wait = 0;
        await onupdate(update);
        onstatus(null);
        if (document.hidden) break;
      }
    } catch (error) {
      if (!(error instanceof Failure)) reportError(error);
      else if (!document.hidden) onstatus(error);
      if (error instanceof Failure && error.status === 401) return;
    }
    wait = Math.min(wait * 2 + 200, LONGEST_WAIT_MS);
  }
}

/** @param {AbortController} stop @returns {AsyncGenerator<Update>} */
async function* updates(stop) {
  const { body } = await request("stream", { signal: stop.signal });
  const reader = /** @type {ReadableStream} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  try {
    for (;;) {
      const silence = setTimeout(() => stop.abort(), SILENCE_MS);
      const { value, done } = await reader.read().catch(() => ({ value: "", done: true }));
      clearTimeout(silence);
      if (done) throw new Failure(0, "The table cannot be reached.");
      const messages = (text + value).split("\n\n");
      text = messages.pop() ?? "";
      for (const message of messages)
        if (message.startsWith("data: ")) yield JSON.parse(message.slice(6));
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}
