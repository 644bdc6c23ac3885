// Calls to the server. Views make them through a `Channel`.

import { sentence } from "./format.js";
import { recall } from "./session.js";

export class Failure extends Error {
  /** A status of 0 means that no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
    this.mayPass = [0, 408, 429].includes(status) || status >= 500; // bad input would only fail again
    this.isRefusal = !this.mayPass && ![401, 403].includes(status); // of the content, whoever sends it
  }
}

/** A parameter that is an array is repeated, and an empty one is left out. */
export function get(path, parameters, signal) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return call(`${path}?${new URLSearchParams(pairs.filter(([, value]) => value))}`, { signal });
}

export function post(path, body, signal) {
  const headers = { "Content-Type": "application/json", ...authorization() };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export const remove = (path, signal) => call(path, { method: "DELETE", headers: authorization(), signal });

/** `crypto.randomUUID` is missing on plain HTTP. */
export const newUuid = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

function authorization() {
  // A header holds bytes, one to a character.
  const token = String.fromCharCode(...new TextEncoder().encode(recall("token") ?? ""));
  return token ? { Authorization: `Bearer ${token}` } : {};
}

async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Failure("The server cannot be reached.", 0);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer !== undefined) return answer;
  if (response.ok) throw new Failure("The server's answer was cut off.", 0);
  const message = typeof answer?.detail === "string" ? answer.detail : `the server answered ${response.status}`;
  throw new Failure(sentence(message), response.status);
}
