// Talks to the server, and keeps each page's question in the address bar.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const LOST = 0;
const RESEND_AFTER_MS = [300, 1200];
const PATIENCE_MS = 60_000;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const isLost = (error) => error.status === LOST;

async function send(path, body, method, headers, signal) {
  const raw = body instanceof Blob;
  const type = raw ? "application/octet-stream" : "application/json";
  let response, text;
  try {
    response = await fetch(`/api/${path}`, {
      method, signal,
      headers: { Prefer: "status=200", "Content-Type": type, ...headers },
      body: raw || body === undefined ? body : JSON.stringify(body),
    });
    text = await response.text();
  } catch {
    throw new Refusal("Salvo isn't answering. Check that salvo serve is still running.", LOST);
  }
  if (response.status === 204) return null;
  const data = parsed(text);
  if (data.error && !data.state) throw new Refusal(data.error, data.status ?? response.status);
  return data;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return { error: "The server had a fault." };
  }
}

/** Ask something that changes nothing. */
export const api = (path, body) => send(path, body, body === undefined ? "GET" : "POST");

// A shared table is plain http, where there is no crypto.randomUUID.
const freshKey = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** The last change, if it isn't known whether it was made. Trying it again reuses its key. */
let inDoubt = null;

/** Change something, once, however often the request has to be sent. */
export async function act(path, body, method = "POST") {
  const upload = body instanceof Blob;
  // The page may have caught up with a lost command since, so its revision doesn't tell two apart.
  const asked = JSON.stringify([method, path, upload ? [body.size, body.lastModified] : { ...body, revision: null }]);
  const attempt = inDoubt = inDoubt?.asked === asked ? inDoubt : { asked, key: freshKey() };
  const settle = () => inDoubt === attempt && (inDoubt = null);
  for (const wait of [...RESEND_AFTER_MS, null]) {
    try {
      const answer = await send(path, body, method, { "Idempotency-Key": attempt.key }, upload ? null : AbortSignal.timeout(PATIENCE_MS));
      settle();
      return answer;
    } catch (error) {
      if (!isLost(error) && error.status < 500) settle();
      if (!isLost(error)) throw error;
      if (wait === null) throw new Refusal(`${error.message} It is safe to try again.`, LOST);
      await pause(wait);
    }
  }
}

/** Wrap a slow task so that only one runs at a time, and the last request is never lost. */
export function latest(task) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}

const query = () => new URLSearchParams(location.hash.split("?")[1]);
const isEmpty = (value) => value == null || JSON.stringify(value).length <= 2 && typeof value === "object";

export function remembered(key, fallback) {
  try {
    return JSON.parse(query().get(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value) {
  const values = query();
  if (isEmpty(value)) values.delete(key);
  else values.set(key, JSON.stringify(value));
  history.replaceState(null, "", `${location.hash.split("?")[0] || "#/attack"}?${values}`);
  if (key === "rules") dispatchEvent(new Event("ruleschange"));
}

export const houseRules = () => remembered("rules", {});

/** The address of a page, with the house rules carried along. */
export function address(page, values = {}) {
  const given = Object.entries({ rules: houseRules(), ...values }).filter(([, value]) => !isEmpty(value));
  const text = new URLSearchParams(given.map(([key, value]) => [key, JSON.stringify(value)])).toString();
  return `#/${page}${text && `?${text}`}`;
}

export function flatten(changes, path = "") {
  return Object.entries(changes).flatMap(([key, value]) =>
    value?.constructor === Object ? flatten(value, `${path}${key}.`) : [`${path}${key} = ${value}`]);
}
