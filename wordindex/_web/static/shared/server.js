// Calls to the server. Views make them through a `Channel`.

import { sentence } from "./format.js";
import { parametersIn, withLabels } from "./forms.js";
import { recall } from "./session.js";

export class Failure extends Error {
  /** A status of 0 means that no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
    this.mayPass = [0, 408, 429].includes(status) || status >= 500; // bad input would only fail again
    this.isDenial = [401, 403].includes(status); // the token is missing or does not allow this
    this.isRefusal = !this.mayPass && !this.isDenial; // the request itself is wrong, whatever the token
  }
}

/** What the server refused, with each parameter shown as its field. `parameters` lists them. */
const refusal = (message, status) =>
  Object.assign(new Failure(sentence(withLabels(message)), status), { parameters: parametersIn(message) });

export const get = (path, parameters, signal) =>
  call(withQuery(path, parameters), { headers: authorization(), signal });

/** Tries a token in place of the tab's own. */
export const getWithToken = (path, token, signal) => call(path, { headers: authorization(token), signal });

export function post(path, body, signal) {
  const headers = { "Content-Type": "application/json", ...authorization() };
  return call(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

export const remove = (path, signal) => call(path, { method: "DELETE", headers: authorization(), signal });

/** Gives a file as a Blob. */
export async function download(path, parameters, signal) {
  const response = await request(withQuery(path, parameters), { headers: authorization(), signal });
  return response.blob().catch(cutOff);
}

/** Imports a form's files, and gives the summary. The answer is lines: the progress, and last the outcome. */
export async function upload(path, parameters, body, signal, onProgress) {
  const headers = { Accept: "application/x-ndjson", ...authorization() };
  const response = await request(withQuery(path, parameters), { method: "PUT", headers, body, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(cutOff);
    if (done) cutOff();
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (event.summary) return event.summary;
      if (event.detail) throw refusal(event.detail, 400);
      onProgress?.(event);
    }
  }
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export const newUuid = () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

/** A parameter that is an array is repeated, and an empty one is left out. */
function withQuery(path, parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  return `${path}?${new URLSearchParams(pairs.filter(([, value]) => value))}`;
}

function authorization(token = recall("token") ?? "") {
  // A header cannot hold a line break or a character above 255, so the token goes as its UTF-8 bytes.
  const bytes = String.fromCharCode(...new TextEncoder().encode(token.replace(/\p{Cc}/gu, "")));
  return bytes ? { Authorization: `Bearer ${bytes}` } : {};
}

const call = async (path, options) => (await request(path, options)).json().catch(cutOff);

async function request(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Failure("The server cannot be reached.", 0);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => undefined);
  const message = typeof answer?.detail === "string" ? answer.detail : `the server answered ${response.status}`;
  throw refusal(message, response.status);
}

function cutOff() {
  throw new Failure("The server's answer was cut off.", 0);
}
