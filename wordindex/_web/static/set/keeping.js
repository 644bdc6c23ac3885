// Keeping a solved deal in the history, and relabelling or deleting one that was kept.

import "./frame.js";
import { correct, current, go, hrefOf } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { byId, markup, on, say } from "../shared/dom.js";
import { counted, dateAndTime } from "../shared/format.js";
import { newUuid, post, remove } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";
import { forgetDeal } from "./games.js";
import { pickedCards, solutionOf } from "./table.js";

markup("keeping")`
  <div id="stored-deal"><h2 id="deal-title"></h2><p id="deal-facts" class="help"></p></div>
  <p id="kept-before" class="help">These cards are in the history already, as <a id="earlier-deal"></a>.</p>
  <form id="save-form" class="row">
    <label>Label <input id="label" maxlength="1000" autocomplete="off"></label>
    <button id="save"></button>
  </form>
  <p id="no-saving" class="help"></p>
  <div id="save-notice" class="notice"></div>
  <div id="deal-links" class="row">
    <button id="back-to-picked" type="button"></button>
    <a id="play-deal">Play this deal against the clock</a>
    <button id="delete-deal" type="button">Delete this deal</button>
  </div>`;

const channel = new Channel("save-notice");

/** `state` and `update` are the solver's. */
export function startKeeping(state, update) {
  on("label", "input", () => solutionOf(state).id || correct({ label: byId("label").value }));
  on("back-to-picked", "click", () => {
    go({ deal: "", set: "" });
    byId("solve").focus();
  });
  on("save-form", "submit", () => save(state, update));
  on("delete-deal", "click", () => deleteDeal(state, update));
}

function save(state, update) {
  const [{ id, cards, earlier_id: earlier }, label] = [solutionOf(state), byId("label").value.trim()];
  const done = (deal) => {
    const relabelled = state.solved?.id === id && { solved: { ...state.solved, label: deal.label } };
    update({ ...(id ? relabelled : { justKept: deal }), historyRound: state.historyRound + 1 });
    const isEdited = solutionOf(state)?.id === deal.id && byId("label").value.trim() !== (deal.label ?? "");
    const sentences = [
      id ? `The label of deal ${id} is saved.` : `Kept in the history as deal ${deal.id}.`,
      earlier && earlier !== deal.id && `Deal ${earlier} has the same cards.`,
      isEdited && "Your later change of its label is not yet saved.",
    ];
    return sentences.filter(Boolean).join(" ");
  };
  update({ askedLabels: { ...state.askedLabels, [cards]: label } });
  if (id) channel.save(`label ${id} ${label}`, () => storeLabel(id, label), done);
  else channel.save(`deal ${cards}`, () => store(cards, () => state.askedLabels[cards]), done);
}

const storeLabel = (id, label) => post(`deals/${id}/label`, { label });

/** If an answer was lost, the deal may be stored already. So a retry repeats the first request, then sets the label. */
async function store(cards, latestLabel) {
  const key = `keeping ${cards}`;
  const first = recall(key) ?? { cards, label: latestLabel(), uuid: newUuid() };
  try {
    remember(key, first);
    const stored = first.id ? first : await post("deals", first);
    remember(key, stored);
    const label = latestLabel();
    const deal = (stored.label ?? "") === label ? stored : await storeLabel(stored.id, label);
    remember(key, undefined);
    return deal;
  } catch (error) {
    if (error.isRefusal) remember(key, undefined);
    throw error;
  }
}

/** The deleted deal's cards and label stay on the table, so that it can be kept again. */
function deleteDeal(state, update) {
  const { id, cards, label } = solutionOf(state);
  const name = label ? `deal ${id}, “${label}”,` : `deal ${id}`;
  if (!confirm(`Delete ${name} with every game that was played on it? This cannot be undone.`)) return;
  // A 404 is success: an earlier request may have deleted the deal, and its answer been lost.
  const write = () => remove(`deals/${id}`).catch((error) => error.status === 404 || Promise.reject(error));
  channel.save(`delete ${id}`, write, () => {
    forgetDeal(id);
    const isOpen = current().view === "set" && current().deal === String(id);
    if (isOpen) {
      correct({ deal: "", cards: cards.join(" "), label, set: "" });
      byId("solve").focus({ preventScroll: true });
    }
    update({ historyRound: state.historyRound + 1 });
    return `Deal ${id} is deleted.`;
  });
}

/** Once a deal is stored, the address names it in place of its cards, unless the user has picked others meanwhile. */
export function adoptKept(state, update) {
  const { justKept: deal, address } = state;
  if (!deal || address !== current()) return; // it waits while another view is shown
  update({ justKept: null });
  if (address.deal || solutionOf(state)?.cards.join() !== deal.cards.join()) return;
  const changes = { deal: String(deal.id), cards: "", label: "" };
  update({
    address: { ...address, ...changes },
    solved: { ...deal, key: `deal ${deal.id}` }, // so that the table does not wait, empty, for a deal that is here
    labelSource: JSON.stringify([deal.id, deal.label]), // what was typed meanwhile stays in the field
  });
  correct(changes);
}

export function drawKeeping(state, update) {
  const { address } = state;
  const [shown, picked] = [solutionOf(state), pickedCards(address)];
  const isStored = Boolean(shown?.id);
  byId("stored-deal").hidden = !isStored;
  byId("save-form").hidden = !shown || Boolean(writeRefusal());
  byId("delete-deal").hidden = !isStored || Boolean(writeRefusal());
  say("no-saving", shown && !isStored && writeRefusal() ? `It cannot be kept: ${writeRefusal()}.` : "");
  const earlier = shown?.earlier_id;
  byId("kept-before").hidden = !earlier;
  if (earlier) {
    say("earlier-deal", `deal ${earlier}`);
    byId("earlier-deal").href = hrefOf({ ...address, deal: earlier });
  }
  say("save", isStored ? "Change the label" : earlier ? "Keep them again" : "Keep in the history");
  byId("back-to-picked").hidden = !address.deal || !picked.length;
  say("back-to-picked", `Back to the ${counted(picked.length, "card")} you had`);
  byId("play-deal").hidden = !isStored || !shown.sets.length;

  const labelSource = JSON.stringify(isStored ? [shown.id, shown.label] : address.label);
  if (labelSource !== state.labelSource) {
    const label = (isStored ? shown.label : address.label) ?? "";
    if (byId("label").value !== label) byId("label").value = label;
    update({ labelSource });
  }
  if (!isStored) return;
  say("deal-title", shown.label ?? `Deal ${shown.id}`);
  say("deal-facts", `Deal ${shown.id}, solved on ${dateAndTime(shown.solved_at)}.`);
  const { seed, ...rest } = address;
  byId("play-deal").href = hrefOf({ ...rest, mode: "play", replay: shown.id });
}
