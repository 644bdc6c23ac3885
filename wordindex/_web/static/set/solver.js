// The solver: laying cards on the table, and stepping through their sets. Its state serves the history too.

import "./frame.js";
import { correct, go } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, enable, on, say } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { Failure, get } from "../shared/server.js";
import { bringIntoSight } from "../shared/sight.js";
import { viewState } from "../shared/state.js";
import { cardButton, cardGroup, DECK } from "./cards.js";
import { askHistory, drawHistory, startHistory } from "./history.js";
import { adoptKept, drawKeeping, startKeeping } from "./keeping.js";
import { namedCards, pickedCards, solutionOf, solveKey, tableOf } from "./table.js";

const layChannel = new Channel("lay-notice");
const solveChannel = new Channel("solve-notice", "table");
const showTable = cardGroup("table", chooseToReplace);
const showDeck = cardGroup("deck", pick);

const [state, update] = viewState(
  {
    address: null, // null while a game is shown instead
    solved: null, // a solution or a stored deal, with the `key` that asked for it
    isDeckOpen: false,
    isPasterOpen: false,
    replacing: null, // the card on the table whose place the next pick takes
    refused: null, // the last pick for that place, if it was on the table already
    justKept: null, // a deal that was stored, until the table has been compared with it
    askedLabels: {}, // the latest label submitted for each deal's cards; it may change while the deal is being stored
    labelSource: undefined, // the deal and label that the field was last filled from
    list: null, // a page of the history
    stats: null,
    isHistoryClosed: false, // true if the history needs a token that this tab lacks
    historyRound: 0, // raising it makes the view ask for the history again
  },
  draw,
);

/** The address is null while a game is shown instead. */
export function showSolver(address) {
  const laid = (each) => each && `${solveKey(each)} ${pickedCards(each)}`;
  const isReturning = !state.address;
  update({ address, ...(laid(address) !== laid(state.address) && { replacing: null }) });
  if (isReturning && solutionOf(state)) bringSetIntoSight();
}

export const refreshSolver = () => update({ historyRound: state.historyRound + 1 });

export function solverTitle(address) {
  if (address.deal) return `Sets of deal ${address.deal}`;
  return address.label ?? pickedCards(address).join(" ");
}

startKeeping(state, update);
startHistory(state);
on("deal", "click", () => deal({}));
on("puzzle", "click", () => deal({ sets: 6 }));
on("clear", "click", () => lay([]));
on("pick", "click", () => openDeck(!state.isDeckOpen));
on("paste", "click", () => openPaster(!state.isPasterOpen));
on("paste-form", "submit", paste);
on("solve", "click", () => tableOf(state).cards.length >= 3 && go({ set: 1 }));
on("previous-set", "click", () => turn(-1));
on("next-set", "click", () => turn(1));
on("take-off", "click", () => {
  pick(state.replacing);
  byId("pick").focus();
});

const lay = (cards, label) => go({ cards: cards.join(" "), deal: "", set: "", label });

function deal(query) {
  layChannel.act(
    (signal) => get("set/deal", query, signal),
    ({ cards }) => lay(cards),
  );
}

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

function openPaster(isPasterOpen) {
  update({ isPasterOpen });
  byId(isPasterOpen ? "pasted" : "solve").focus();
}

function openDeck(isDeckOpen) {
  update({ isDeckOpen, ...(!isDeckOpen && { replacing: null }) });
  if (isDeckOpen) bringIntoSight(byId("workspace"));
}

function chooseToReplace(card) {
  update({ replacing: state.replacing === card ? null : card, refused: null });
  if (!state.replacing) return;
  openDeck(true);
  cardButton("deck", card).focus(); // the right card is most often near it
}

/** Adds, removes or replaces one card. That is taken as a correction of the same deal, so the label stays. */
function pick(card) {
  const [{ cards }, { replacing, address }] = [tableOf(state), state];
  const mend = (mended) => lay(mended, mended.length > 0 && (address.deal ? solutionOf(state)?.label : address.label));
  if (!cards.includes(card)) mend(replacing ? cards.with(cards.indexOf(replacing), card) : [...cards, card]);
  else if (!replacing || replacing === card) mend(cards.filter((other) => other !== card));
  else update({ refused: card });
}

function turn(by) {
  const { sets, step } = tableOf(state);
  correct({ set: ((step + by + sets.length) % sets.length) + 1 });
}

function askSolution(address) {
  const key = solveKey(address);
  if (!key) return solveChannel.drop();
  const load = (signal) => (address.deal ? loadDeal(address.deal, signal) : get("set/solve", { cards: key }, signal));
  solveChannel.ask(key, load, (answer) => showSolution({ ...answer, key }), { clear: () => update({ solved: null }) });
}

async function loadDeal(id, signal) {
  if (/\D/.test(id)) throw new Failure(`${id}, in the address, is not the number of a deal.`, 400);
  return get(`deals/${id}`, {}, signal).catch((error) => {
    throw error.status === 404 ? new Failure(`The history has no deal ${id}.`, 404) : error;
  });
}

function showSolution(solved) {
  const wasPressed = document.activeElement === byId("solve");
  const wasShown = solutionOf(state); // as when the deal has just been kept
  update({ solved, isDeckOpen: false, replacing: null });
  if (wasPressed) byId(solved.sets.length > 1 ? "next-set" : "solve").focus();
  if (!wasShown) bringSetIntoSight();
}

function bringSetIntoSight() {
  bringIntoSight(byId("table-tools"), byId("table"));
}

function draw() {
  if (!state.address) return;
  adoptKept(state, update);
  const { address, replacing, isDeckOpen, isPasterOpen } = state;
  askSolution(address);
  askHistory(state, update);
  const unknown = namedCards(address).find((card) => !DECK.includes(card));
  say("unknown-card", unknown ? `${unknown}, in the address, is not a card.` : "");
  byId("paste-form").hidden = !isPasterOpen;
  byId("paste").setAttribute("aria-expanded", isPasterOpen);
  byId("deck").hidden = !isDeckOpen;
  byId("pick").setAttribute("aria-expanded", isDeckOpen);
  byId("workspace").classList.toggle("picking", isDeckOpen);
  const { cards, sets, step } = tableOf(state);
  const shown = replacing ? undefined : sets?.[step];
  const kindOf = (card) => shown && (shown.includes(card) ? "in-set" : "outside");
  showTable(cards, (card) => ({ isPressed: card === replacing, kind: kindOf(card) }));
  showDeck(DECK, (card) => ({ isPressed: cards.includes(card) }));
  enable("solve", cards.length >= 3);
  byId("previous-set").hidden = byId("next-set").hidden = !(shown && sets.length > 1);
  byId("take-off").hidden = !replacing;
  say("set-status", status(shown));
  drawKeeping(state, update);
  drawHistory(state);
}

function status(shown) {
  const [{ cards, sets, step }, { replacing, refused }] = [tableOf(state), state];
  if (replacing && refused) return `${refused} is on the table already. Pick another for ${replacing}.`;
  if (replacing) return `Pick the card to replace ${replacing}.`;
  if (sets) return shown ? `Set ${step + 1} of ${sets.length}: ${shown.join(" ")}` : "No set among these cards.";
  return cards.length ? `${counted(cards.length, "card")} on the table.` : "Deal, pick or paste some cards.";
}
