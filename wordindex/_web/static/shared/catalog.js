// The lexicons that the database has, kept up to date, and the one that the address asks for.

import { go, onMove } from "./address.js";
import { Channel, explainNotFoundBy, retryFailed } from "./channel.js";
import { byId, on, say } from "./dom.js";
import { get } from "./server.js";
import { recall, remember } from "./session.js";
import { bringIntoSight } from "./sight.js";
import { TileSet } from "./tiles.js";

const POLL_MS = 5000;

const channel = new Channel("catalog-notice");
const state = {
  catalog: null,
  pollsSent: 0,
  pollAnswered: 0, // the number of the latest poll that was answered; an older poll's answer is ignored
  isOut: false,
  wanted: undefined, // a lexicon's name
  lexicon: null,
  changed: null, // the name of a lexicon that changed under the user's eyes
  redraw: () => {},
};

function update(changes) {
  Object.assign(state, changes);
  state.redraw();
}

export const lexiconNames = () => Object.keys(state.catalog?.lexicons ?? {});

/** A lexicon's revision, which changes whenever its words may have changed. */
export const revisionOf = (name) => (lexiconNames().includes(name) ? state.catalog.lexicons[name] : undefined);

export const currentLexiconName = () => state.catalog?.current;

/** Makes the links to the other views open this lexicon. Without a name, they open the current one. */
export function preferLexicon(name) {
  remember("lexicon", name);
  state.redraw();
}

/** Whether `serve --lexicon` has named the current lexicon, so that no other can become it. */
export const isCurrentFixed = () => state.catalog?.is_current_fixed;

/** The lexicon that the links to the other views open. */
export const preferredLexiconName = () => recall("lexicon") ?? currentLexiconName();

/** For `write`, `admin` or `admin_read`: why it is `off`, if so, and whether it is `granted` to this tab's token. */
export const rightTo = (name) => state.catalog?.rights[name];

/** Why the server stores nothing, if so. */
export const writeRefusal = () => rightTo("write")?.off;

/** Whether the latest request for the catalog failed. The view is drawn again when this changes. */
export const isServerDown = () => state.isOut;

export function followCatalog(onChange) {
  state.redraw = onChange;
  const poll = () => document.hidden || refreshCatalog().catch(() => {}); // a view's own request reports an outage
  setInterval(poll, POLL_MS);
  addEventListener("focus", poll);
  document.addEventListener("visibilitychange", poll);
  on("lexicon", "change", () => go({ lexicon: byId("lexicon").value }));
  onMove(() => {
    state.changed = null;
  });
  explainNotFoundBy(async () => {
    await refreshCatalog().catch(() => {});
    return state.wanted !== undefined && !revisionOf(state.wanted);
  });
}

export async function refreshCatalog() {
  const poll = ++state.pollsSent;
  const latest = await get("page/catalog", {}).catch((error) => {
    if (!state.isOut && poll > state.pollAnswered) update({ isOut: true });
    throw error;
  });
  if (poll < state.pollAnswered) return;
  state.pollAnswered = poll;
  const [isNew, wasOut] = [JSON.stringify(latest) !== JSON.stringify(state.catalog), state.isOut];
  if (isNew || wasOut) update({ catalog: latest, isOut: false });
  if (wasOut) retryFailed();
}

/**
 * The lexicon of that name, or else the current one: its `name`, `revision`, `tiles` and `familiarWeight`.
 * It is null until it is known, and while it is missing. No other is ever taken in its place.
 */
export function chooseLexicon(name, isNeeded) {
  state.wanted = isNeeded ? (name ?? currentLexiconName() ?? undefined) : undefined;
  const { catalog, wanted, lexicon } = state;
  const revision = revisionOf(wanted);
  if (!catalog) channel.ask("catalog", refreshCatalog, () => {});
  else if (!revision) channel.drop();
  else channel.ask([wanted, revision], (signal) => loadLexicon(wanted, revision, signal), showLexicon);
  const isReady = Boolean(revision) && lexicon?.name === wanted && lexicon.revision === revision;
  showMenu(isNeeded, revision);
  showNews(isNeeded && catalog ? news(revision) : "", !revision);
  return isReady ? lexicon : null;
}

async function loadLexicon(name, revision, signal) {
  const facts = await get("tiles", { lexicon: name, details: true }, signal);
  return { name, revision, tiles: new TileSet(facts.tiles), familiarWeight: facts.familiar_weight };
}

function showLexicon(loaded) {
  const hasChanged = state.lexicon?.name === loaded.name && state.lexicon.revision !== loaded.revision;
  update({ lexicon: loaded, ...(hasChanged && { changed: loaded.name }) });
}

function showMenu(isNeeded, isPresent) {
  const menu = byId("lexicon");
  const names = [...(isPresent ? [] : [""]), ...lexiconNames()];
  byId("lexicon-field").hidden = !isNeeded;
  if (JSON.stringify(names) !== JSON.stringify([...menu.options].map((option) => option.value))) {
    menu.replaceChildren(
      ...names.map((name) => Object.assign(new Option(name || "Choose…", name), { disabled: !name })),
    );
  }
  menu.value = isPresent ? state.wanted : "";
}

function showNews(text, isMissing) {
  const isFresh = text !== byId("catalog-news").textContent;
  say("catalog-news", text);
  byId("to-lists").hidden = !text || lexiconNames().length > 0;
  // It waits for the view to be drawn, which may move the page.
  if (text && isFresh && isMissing) queueMicrotask(() => bringIntoSight(byId("catalog-news"), byId("lexicon")));
}

function news(isPresent) {
  const { changed, wanted } = state;
  if (isPresent) return changed === wanted ? `The lexicon “${wanted}” has changed. These are its new answers.` : "";
  if (!lexiconNames().length) return "The database has no lexicon. Import one in Lists.";
  return wanted ? `The lexicon “${wanted}” is not in the database. Choose another above.` : "Choose a lexicon above.";
}
