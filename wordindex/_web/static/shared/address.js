// The address is the state: names and texts, with the empty ones left out. Views draw it, and change it only here.

import { remember } from "./session.js";

const IN_FRAGMENT = ["record"]; // too long for a query, and a fragment never reaches the server
const PAUSE_MS = 3000; // what is typed after such a pause is another query
const BACK_MS = 1000;

const state = {
  values: read(),
  draftedAt: null, // while the current entry is a query that is still being typed
  waiting: null, // changes that were made while the browser was going back
};
const listeners = { move: [], change: [] };

export const current = () => state.values;

/** After any change. */
export const onChange = (listener) => listeners.change.push(listener);

/** When the user goes on to something else. It comes before `onChange`, and a correction is no move. */
export const onMove = (listener) => listeners.move.push(listener);

/** Makes a history entry. */
export const go = (changes) => apply("push", changes);

/** For keystrokes: the first makes an entry, and the rest rewrite it until `settle` or a pause. */
export const draft = (changes) => apply("draft", changes);

/** Rewrites the entry, for what the user did not do as a step of its own. */
export const correct = (changes) => apply("correct", changes);

/** Makes an entry that keeps nothing of this one. */
export const visit = (whole) => apply("visit", whole);

/** Makes an entry on a trail, such as words opened one from another. */
export const follow = (changes) => apply("follow", changes);

export function settle() {
  state.draftedAt = null;
}

/** Returns to where the trail began, so that neither Back nor a later query meets it again. */
export function leaveTrail(changes) {
  if (state.waiting) return;
  const depth = history.state?.depth ?? 0;
  if (!depth || depth >= history.length) return correct(changes);
  state.waiting = [["correct", changes]]; // a shared address may begin on the trail
  history.go(-depth);
  const left = state.waiting;
  setTimeout(() => state.waiting === left && arrive(), BACK_MS); // a browser forgets the start of a very long trail
}

export function hrefOf(values) {
  const part = (isFragment) => {
    const entries = Object.entries(values).filter(([name]) => IN_FRAGMENT.includes(name) === isFragment);
    return String(new URLSearchParams(entries)).replaceAll("%2F", "/");
  };
  return `?${part(false)}${part(true) && `#${part(true)}`}`;
}

/** A checkbox's state. */
export const isOn = (text) => text === "true";

/** A number from 1, or else 0. */
export const ordinal = (text) => (/^\d{1,9}$/.test(text ?? "") ? Number(text) : 0);

/** `serve` prints an address that ends in #admin=TOKEN. The token must not stay there, to be shared or bookmarked. */
function takeToken() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (!fragment.has("admin")) return;
  remember("token", fragment.get("admin"));
  fragment.delete("admin");
  history.replaceState(history.state, "", Object.assign(new URL(location), { hash: String(fragment) }));
}

function read() {
  takeToken();
  const fragment = [...new URLSearchParams(location.hash.slice(1))].filter(([name]) => IN_FRAGMENT.includes(name));
  return asValues(Object.fromEntries([...new URLSearchParams(location.search), ...fragment]));
}

function asValues(values) {
  const given = Object.entries(values).filter(([, value]) => value);
  return Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
}

function apply(how, changes) {
  if (state.waiting) state.waiting.push([how, changes]);
  else if (write(how, changes)) announce(how !== "correct");
}

function write(how, changes) {
  const next = asValues(how === "visit" ? changes : { ...state.values, ...changes });
  if (Object.keys({ ...state.values, ...next }).every((name) => state.values[name] === next[name])) return false;
  const rewrites =
    how === "correct" || (how === "draft" && state.draftedAt !== null && Date.now() - state.draftedAt < PAUSE_MS);
  const depth = history.state?.depth ?? 0;
  if (how !== "correct") state.draftedAt = how === "draft" ? Date.now() : null;
  state.values = next;
  try {
    if (rewrites) history.replaceState({ depth }, "", hrefOf(state.values));
    else history.pushState({ depth: how === "follow" ? depth + 1 : 0 }, "", hrefOf(state.values));
  } catch {} // Safari refuses a burst of changes, as from a held key; the next one catches up
  return true;
}

function announce(isMove) {
  for (const listener of [...(isMove ? listeners.move : []), ...listeners.change]) listener();
}

function arrive() {
  state.values = read();
  settle();
  for (const [how, changes] of state.waiting ?? []) write(how, changes);
  state.waiting = null;
  announce(true);
}

addEventListener("popstate", arrive);
