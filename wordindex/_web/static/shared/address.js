// The page keeps its state in its address, as parameters. Views draw it, and change it only through this module.

import { remember } from "./session.js";

const IN_FRAGMENT = ["record"]; // too long for a query, and a fragment never reaches the server
const PAUSE_MS = 3000; // typing after a pause this long starts a new history entry
const BACK_MS = 1000;

const state = {
  values: read(),
  draftedAt: null, // the time of the last keystroke, while the current history entry is still being typed
  waiting: null, // changes that were made while the browser was going back
};
const listeners = { move: [], change: [] };

export const current = () => state.values;

/** Calls the listener after any change of the address. */
export const onChange = (listener) => listeners.change.push(listener);

/** Calls the listener when the user navigates, before those of `onChange`. `correct` does not call it. */
export const onMove = (listener) => listeners.move.push(listener);

/** Makes a history entry. */
export const go = (changes) => apply("push", changes);

/** For keystrokes: the first makes an entry, and the rest rewrite it until `settle` or a pause. */
export const draft = (changes) => apply("draft", changes);

/** Rewrites the current history entry. It is for changes that the page makes, which Back should not undo. */
export const correct = (changes) => apply("correct", changes);

/** Makes a history entry with only these parameters. */
export const visit = (whole) => apply("visit", whole);

/** Makes a history entry that is part of a trail, such as words opened one from another. See `leaveTrail`. */
export const follow = (changes) => apply("follow", changes);

export function settle() {
  state.draftedAt = null;
}

/** Returns to where the trail began, so that neither Back nor a later query meets it again. */
export function leaveTrail(changes) {
  if (state.waiting) return;
  const depth = history.state?.depth ?? 0;
  if (!depth || depth >= history.length) return correct(changes);
  state.waiting = [["correct", changes]]; // if the first entry came from a link, it may have a word open too
  history.go(-depth);
  const left = state.waiting;
  setTimeout(() => state.waiting === left && arrive(), BACK_MS); // the browser may have dropped that entry
}

export function hrefOf(values) {
  const part = (isFragment) => {
    const entries = Object.entries(values).filter(([name]) => IN_FRAGMENT.includes(name) === isFragment);
    return String(new URLSearchParams(entries)).replaceAll("%2F", "/");
  };
  return `?${part(false)}${part(true) && `#${part(true)}`}`;
}

/** Whether a checkbox's parameter says that it is ticked. */
export const isOn = (text) => text === "true";

/** Reads a parameter such as a page's number. Anything but digits gives 0. */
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
