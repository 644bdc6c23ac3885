// Draws the view that the address names. A view's module fills its section once, and exports `show(state, lexicon)`;
// it may also export `arrive()`, for when the user comes from another view.

import * as board from "./board/view.js";
import * as lists from "./lists/view.js";
import * as quiz from "./quiz/view.js";
import * as set from "./set/view.js";
import { correct, current, hrefOf, onChange, settle, visit } from "./shared/address.js";
import { chooseLexicon, followCatalog } from "./shared/catalog.js";
import { retryFailed } from "./shared/channel.js";
import { byId } from "./shared/dom.js";
import { recall, remember } from "./shared/session.js";
import { viewState } from "./shared/state.js";
import { swallowDoubleTaps } from "./shared/taps.js";
import { showWord } from "./shared/word-dialog.js";
import * as study from "./study/view.js";
import * as words from "./words/view.js";

const VIEWS = { words, board, study, quiz, set, lists };

// A view may correct the address as it draws. It then draws again, after it has finished.
const [page, update] = viewState({ shown: null, scrolls: {} }, () => draw(current()));
const redraw = () => update();

const usesLexicon = (name) => !["set", "lists"].includes(name);

function draw(state) {
  const name = Object.hasOwn(VIEWS, state.view) ? state.view : "words";
  const lexicon = chooseLexicon(state.lexicon, usesLexicon(name));
  // A query names its lexicon, so that it means the same when it is shared, or when another becomes current.
  if (lexicon && Object.keys(state).some((key) => key !== "view")) correct({ lexicon: lexicon.name });
  remember(`view ${name}`, { ...state, word: undefined });
  if (usesLexicon(name)) remember("lexicon", state.lexicon);
  for (const each of Object.keys(VIEWS)) {
    byId(`${each}-view`).hidden = each !== name;
    byId(`${each}-tab`).setAttribute("aria-current", each === name && "page");
    byId(`${each}-tab`).href = hrefOf(lastState(each));
  }
  byId(`${name}-view`).classList.toggle("no-lexicon", usesLexicon(name) && !lexicon);
  document.title = [VIEWS[name].title?.(state), byId(`${name}-tab`).textContent, "wordindex"]
    .filter(Boolean)
    .join(" · ");
  const isArriving = name !== page.shown;
  if (isArriving) VIEWS[name].arrive?.();
  page.shown = name;
  VIEWS[name].show(state, lexicon);
  if (isArriving) retryFailed();
  showWord(lexicon);
}

/** Where the view was left, but with the lexicon that was last chosen in any view. */
function lastState(name) {
  const left = recall(`view ${name}`) ?? { view: name === "words" ? undefined : name };
  const entries = Object.entries({ ...left, lexicon: usesLexicon(name) && recall("lexicon") });
  return Object.fromEntries(entries.filter(([, value]) => value));
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const from = page.shown;
  page.scrolls[from] = scrollY;
  visit(Object.fromEntries([...new URLSearchParams(link.search), ...new URLSearchParams(link.hash.slice(1))]));
  if (page.shown !== from) scrollTo(0, page.scrolls[page.shown] ?? 0);
});

// Enter in any form ends the query that is being typed, and asks again for whatever failed.
document.addEventListener("submit", (event) => {
  event.preventDefault();
  settle();
  retryFailed();
});

swallowDoubleTaps();
onChange(redraw);
followCatalog(redraw);
redraw();
if (page.shown === "words") words.focus();
