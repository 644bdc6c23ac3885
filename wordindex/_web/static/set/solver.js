// The solver: laying cards on the table, and stepping through their sets.

import { correct, current, go, ordinal } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, enable, markup, on, say } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { Failure, get } from "../shared/server.js";
import { cardButton, cardGroup, DECK } from "./cards.js";
import { showKeeping, startKeeping } from "./keeping.js";

let layChannel;
let solveChannel;
let showTable;
let showDeck;
let solved = null; // a solution or a stored deal, with the `key` that asked for it
let table = { cards: [], sets: null, step: 0 };
let replacing = null; // the card on the table whose place the next pick takes
let refused = null; // the last pick for that place, if it was on the table already

export function startSolver(onStored) {
  markup("solver")`
    <div class="row">
      <button id="deal" type="button">Deal 12</button>
      <button id="puzzle" type="button">Deal 12 with 6 sets</button>
      <button id="clear" type="button">Clear</button>
      <button id="pick" type="button" aria-expanded="false" aria-controls="deck">Pick cards</button>
      <button id="paste" type="button" aria-expanded="false" aria-controls="paste-form">Paste cards</button>
    </div>
    <form id="paste-form" hidden>
      <label>Codes such as SP3F, or a card a line such as “two red striped diamonds”
        <textarea id="pasted" rows="4" spellcheck="false" required></textarea>
      </label>
      <button class="more">Lay them out</button>
    </form>
    <div id="lay-notice" class="notice"></div>
    <div id="solve-notice" class="notice"></div>
    <p id="unknown-card" class="help error" role="alert"></p>
    <div id="workspace">
      <div id="table" class="cards" role="group" aria-label="The table; choose a card to replace it"></div>
      <div id="deck" class="cards" role="group" aria-label="The deck; arrow keys move between cards" hidden></div>
      <div id="table-tools" class="row">
        <button id="solve" type="button" class="primary">Solve</button>
        <button id="previous-set" type="button" aria-label="Previous set">←</button>
        <button id="next-set" type="button" aria-label="Next set">→</button>
        <button id="take-off" type="button">Take it off</button>
        <span id="set-status" role="status"></span>
      </div>
      <div id="keeping"></div>
    </div>`;
  layChannel = new Channel("lay-notice");
  solveChannel = new Channel("solve-notice", "table");
  showTable = cardGroup("table", chooseToReplace);
  showDeck = cardGroup("deck", pick);
  startKeeping({ onStored, relabel, takeAsSolved });
  const deal = (query) =>
    layChannel.act(
      (signal) => get("set/deal", query, signal),
      ({ cards }) => lay(cards),
    );
  on("deal", "click", () => deal({}));
  on("puzzle", "click", () => deal({ sets: 6 }));
  on("clear", "click", () => lay([]));
  on("pick", "click", () => openDeck(byId("deck").hidden));
  on("paste", "click", () => openPaster(byId("paste-form").hidden));
  on("paste-form", "submit", paste);
  on("solve", "click", () => table.cards.length >= 3 && go({ set: 1 }));
  on("previous-set", "click", () => turn(-1));
  on("next-set", "click", () => turn(1));
  on("take-off", "click", () => {
    pick(replacing);
    byId("pick").focus();
  });
}

export function showSolver(state) {
  const named = [...new Set(state.cards?.toUpperCase().match(/[^\s,;]+/g))];
  const picked = named.filter((card) => DECK.includes(card));
  const unknown = named.find((card) => !DECK.includes(card));
  say("unknown-card", unknown ? `${unknown}, in the address, is not a card.` : "");
  const key = state.deal ? `deal ${state.deal}` : state.set && picked.length >= 3 && picked.join(" ");
  if (!key) solveChannel.drop();
  else {
    const load = (signal) => (state.deal ? loadDeal(state.deal, signal) : get("set/solve", { cards: key }, signal));
    solveChannel.ask(key, load, (answer) => showSolution({ ...answer, key }));
  }
  const answer = solved?.key === key ? solved : null;
  const cards = answer?.cards ?? (state.deal ? [] : picked);
  const step = Math.max(Math.min(ordinal(state.set), answer?.sets.length ?? 0) - 1, 0);
  if (cards.join() !== table.cards.join() || answer?.sets !== table.sets) replacing = null;
  table = { cards, sets: answer?.sets, step };
  draw();
  showKeeping(state, answer, picked);
}

const redraw = () => current().view === "set" && !current().mode && showSolver(current());

async function loadDeal(id, signal) {
  if (/\D/.test(id)) throw new Failure(`${id}, in the address, is not the number of a deal.`, 400);
  return get(`deals/${id}`, {}, signal).catch((error) => {
    throw error.status === 404 ? new Failure(`The history has no deal ${id}.`, 404) : error;
  });
}

function showSolution(answer) {
  const wasPressed = document.activeElement === byId("solve");
  solved = answer;
  if (!byId("deck").hidden) openDeck(false);
  redraw();
  if (wasPressed) byId(table.sets?.length > 1 ? "next-set" : "solve").focus();
}

/** So that the table does not wait, empty, for a deal that is here already. */
function takeAsSolved(deal) {
  solved = { ...deal, key: `deal ${deal.id}` };
}

function relabel({ id, label }) {
  if (solved?.id === id) solved = { ...solved, label };
  redraw();
}

/** Other cards are another deal, which must not inherit a label. One card put right leaves it the same deal. */
const lay = (cards, label) => go({ cards: cards.join(" "), deal: "", set: "", label });

function paste() {
  const text = byId("pasted").value;
  layChannel.act(
    (signal) => get("set/solve", { cards: text }, signal),
    ({ cards, titles }) => {
      lay(cards);
      if (!titles.length) return openPaster(false);
      const skipped = titles.map((line) => `“${line}”`).join(" and ");
      layChannel.tell({ status: `${skipped} was skipped as a title, which leaves ${counted(cards.length, "card")}.` });
    },
  );
}

function openPaster(isOpen) {
  byId("paste-form").hidden = !isOpen;
  byId("paste").setAttribute("aria-expanded", isOpen);
  byId(isOpen ? "pasted" : "solve").focus();
}

function openDeck(isOpen) {
  byId("deck").hidden = !isOpen;
  byId("pick").setAttribute("aria-expanded", isOpen);
  byId("workspace").classList.toggle("picking", isOpen);
  if (!isOpen) replacing = null;
  draw();
  if (isOpen) byId("workspace").scrollIntoView({ block: "nearest" });
}

function chooseToReplace(card) {
  [replacing, refused] = [replacing === card ? null : card, null];
  if (!replacing) return draw();
  openDeck(true);
  cardButton("deck", card).focus(); // the right card is most often near it
}

function pick(card) {
  const [{ cards }, old] = [table, replacing];
  if (!old || old === card)
    return lay(cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card]);
  if (!cards.includes(card)) return lay(cards.with(cards.indexOf(old), card), !current().deal && current().label);
  refused = card;
  draw();
}

const turn = (by) => correct({ set: ((table.step + by + table.sets.length) % table.sets.length) + 1 });

function draw() {
  const { cards, sets, step } = table;
  const shown = replacing ? undefined : sets?.[step];
  const kindOf = (card) => shown && (shown.includes(card) ? "in-set" : "outside");
  showTable(cards, (card) => ({ isPressed: card === replacing, kind: kindOf(card) }));
  showDeck(DECK, (card) => ({ isPressed: cards.includes(card) }));
  enable("solve", cards.length >= 3);
  byId("previous-set").hidden = byId("next-set").hidden = !(shown && sets.length > 1);
  byId("take-off").hidden = !replacing;
  say("set-status", status(shown));
}

function status(shown) {
  const { cards, sets, step } = table;
  if (replacing && refused) return `${refused} is on the table already. Pick another for ${replacing}.`;
  if (replacing) return `Pick the card to replace ${replacing}.`;
  if (sets) return shown ? `Set ${step + 1} of ${sets.length}: ${shown.join(" ")}` : "No set among these cards.";
  return cards.length ? `${counted(cards.length, "card")} on the table.` : "Deal, pick or paste some cards.";
}
