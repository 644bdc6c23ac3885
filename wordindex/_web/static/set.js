// The Set view: the table, its sets, and keeping a deal.

import { get, keepInAddress, post, reporting } from "./api.js";
import { DECK, drawCard } from "./cards.js";
import { button, byId, counted, html } from "./dom.js";
import { startHistory, showHistory } from "./history.js";

let cards = [];
let sets = null; // until the deal is solved
let step = 0;
let storedId = null;
let isSaving = false; // not `disabled`, which would drop the focus


const attempt = (action) => reporting(byId("set-error"), action);

function on(id, type, action) {
  byId(id).addEventListener(type, (event) => {
    event.preventDefault();
    attempt(action);
  });
}

export function startSet(state) {
  buildDeck();
  on("deal", "click", async () => lay((await get("set/deal")).cards));
  on("puzzle", "click", async () => lay((await get("set/deal", { sets: 6 })).cards));
  on("clear", "click", () => lay([]));
  on("paste-form", "submit", async () => lay((await get("set/solve", { cards: byId("pasted").value || " " })).cards));
  on("solve", "click", solve);
  on("previous-set", "click", () => turn(-1));
  on("next-set", "click", () => turn(1));
  on("save-form", "submit", save);
  const named = [...new Set(state.cards?.toUpperCase().match(/[^\s,;]+/g))];
  lay(named.filter((card) => DECK.includes(card)));
  attempt(async () => {
    await startHistory(openStored, attempt);
    if (/\D/.test(state.deal ?? "")) throw new Error(`${state.deal}, in the address, is not the number of a deal.`);
    if (state.deal) openStored(await get(`deals/${state.deal}`));
    const unknown = named.find((card) => !DECK.includes(card));
    if (unknown) throw new Error(`${unknown}, in the address, is not a card.`);
  });
}

function buildDeck() {
  const toggle = (card) => lay(cards.includes(card) ? cards.filter((other) => other !== card) : [...cards, card]);
  const buttons = DECK.map((card, place) => button(() => toggle(card), { tabindex: place ? -1 : 0 }, drawCard(card)));
  byId("deck").append(...buttons);
  // One stop for the Tab key, not 81.
  byId("deck").addEventListener("keydown", (event) => {
    const columns = getComputedStyle(byId("deck")).gridTemplateColumns.split(" ").length;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    const next = buttons[buttons.indexOf(event.target) + move];
    if (!next) return;
    event.preventDefault();
    for (const each of buttons) each.tabIndex = each === next ? 0 : -1;
    next.focus();
  });
}

function lay(newCards, newSets = null, id = null) {
  [cards, sets, storedId, step] = [newCards, newSets, id, 0];
  keepInAddress({ view: "set", ...(id ? { deal: id } : { cards: cards.join(" ") }) });
  draw();
}

function openStored(deal) {
  lay(deal.cards, deal.sets, deal.id);
  byId("table").scrollIntoView({ block: "nearest" });
}

async function solve() {
  const asked = cards;
  const solution = await get("set/solve", { cards: asked.join(" ") });
  if (asked !== cards) return;
  lay(cards, solution.sets, storedId);
  if (sets.length > 1) byId("next-set").focus();
}

function turn(by) {
  step = (step + by + sets.length) % sets.length;
  draw();
}

async function save() {
  if (isSaving) return;
  isSaving = true;
  try {
    const deal = await post("deals", { cards, label: byId("label").value }, byId("token").value.trim());
    byId("label").value = "";
    lay(deal.cards, deal.sets, deal.id);
    byId("solve").focus();
    await showHistory(0);
  } catch (error) {
    if (error.status === 401) {
      byId("token-field").hidden = false;
      byId("token").focus();
    }
    throw error;
  } finally {
    isSaving = false;
  }
}

function draw() {
  const shown = sets?.[step] ?? [];
  const items = cards.map((card) => html("li", shown.includes(card) ? { class: "in-set" } : {}, drawCard(card)));
  byId("table").replaceChildren(...items);
  DECK.forEach((card, place) => byId("deck").children[place].setAttribute("aria-pressed", cards.includes(card)));
  byId("solve").disabled = cards.length < 3;
  byId("stepper").hidden = !(sets?.length > 1);
  byId("save-form").hidden = !sets || storedId !== null;
  byId("set-status").textContent = (storedId ? `Deal ${storedId}. ` : "") + status(shown);
}

function status(shown) {
  if (!sets) return cards.length ? `${counted(cards.length, "card")} on the table.` : "Deal, pick or paste some cards.";
  return sets.length ? `Set ${step + 1} of ${sets.length}: ${shown.join(" ")}` : "No set among these cards.";
}
