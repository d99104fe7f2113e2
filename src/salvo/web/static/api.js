// Talks to the server, and keeps each page's question in the address bar.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export async function api(path, body, method = body === undefined ? "GET" : "POST") {
  const raw = body instanceof Blob;
  const type = raw ? "application/octet-stream" : "application/json";
  let response;
  try {
    response = await fetch(`/api/${path}`, {
      method,
      headers: { Prefer: "status=200", "Content-Type": type },
      body: raw || body === undefined ? body : JSON.stringify(body),
    });
  } catch {
    throw new Refusal("Salvo isn't answering. Check that salvo serve is still running.", 0);
  }
  if (response.status === 204) return null;
  const data = await response.json().catch(() => ({ error: "The server had a fault." }));
  if (data.error && !data.state) throw new Refusal(data.error, data.status ?? response.status);
  return data;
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
