// Keeping a solved deal in the history, and what is known of one that was kept.

import { correct, current, go, hrefOf } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { byId, markup, on, say } from "../shared/dom.js";
import { counted, dateAndTime } from "../shared/format.js";
import { newUuid, post } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";

let channel;
let shown = null; // the solution or the stored deal on the table
let kept = null; // a deal that was stored while the user was elsewhere
let adopt;
const askedLabels = {}; // by cards: another may be submitted while the deal is being stored
let labelled; // the deal and label that the field was last filled from

export function startKeeping({ onStored, relabel, takeAsSolved }) {
  adopt = takeAsSolved;
  markup("keeping")`
    <div id="stored-deal"><h2 id="deal-title"></h2><p id="deal-facts" class="help"></p></div>
    <form id="save-form" class="row">
      <label>Label <input id="label" maxlength="1000" autocomplete="off"></label>
      <button id="save"></button>
    </form>
    <p id="no-saving" class="help"></p>
    <div id="save-notice" class="notice"></div>
    <div id="deal-links" class="row">
      <button id="back-to-picked" type="button"></button>
      <a id="play-deal">Play this deal against the clock</a>
    </div>`;
  channel = new Channel("save-notice");
  on("label", "input", () => shown.id || correct({ label: byId("label").value }));
  on("back-to-picked", "click", () => {
    go({ deal: "", set: "" });
    byId("solve").focus();
  });
  on("save-form", "submit", () => {
    const [{ id, cards }, label] = [shown, byId("label").value.trim()];
    const done = (deal) => {
      onStored();
      if (id) relabel(deal);
      else kept = deal;
      if (current().view === "set") adoptKept(current());
      const isEdited = shown?.id === deal.id && byId("label").value.trim() !== (deal.label ?? "");
      const stored = id ? `The label of deal ${id} is saved.` : `Kept in the history as deal ${deal.id}.`;
      return isEdited ? `${stored} Your later change of its label is not yet saved.` : stored;
    };
    askedLabels[cards] = label;
    if (id) channel.save(`label ${id} ${label}`, () => storeLabel(id, label), done);
    else channel.save(`deal ${cards}`, () => store(cards), done);
  });
}

const storeLabel = (id, label) => post(`deals/${id}/label`, { label });

/** A lost answer may hide a stored deal. So the first try is repeated as it was, and a newer label follows it. */
async function store(cards) {
  const key = `keeping ${cards}`;
  const first = recall(key) ?? { cards, label: askedLabels[cards], uuid: newUuid() };
  try {
    remember(key, first);
    const stored = first.id ? first : await post("deals", first);
    remember(key, stored);
    const label = askedLabels[cards];
    const deal = (stored.label ?? "") === label ? stored : await storeLabel(stored.id, label);
    remember(key, undefined);
    return deal;
  } catch (error) {
    if (error.isRefusal) remember(key, undefined);
    throw error;
  }
}

/** If its cards are still on the table, they are that deal now. Cards that were picked meanwhile are left alone. */
function adoptKept(state) {
  const deal = kept;
  kept = null;
  if (!deal || state.deal || shown?.cards.join() !== deal.cards.join()) return false;
  labelled = JSON.stringify([deal.id, deal.label]); // what was typed meanwhile stays in the field
  adopt(deal);
  correct({ deal: deal.id, cards: "", label: "" });
  return true;
}

export function showKeeping(state, solution, picked) {
  shown = solution;
  if (adoptKept(state)) return; // it is drawn again
  const isStored = Boolean(shown?.id);
  byId("stored-deal").hidden = !isStored;
  byId("save-form").hidden = !shown || Boolean(writeRefusal());
  say("no-saving", shown && !isStored && writeRefusal() ? `It cannot be kept: ${writeRefusal()}.` : "");
  say("save", isStored ? "Change the label" : "Keep in the history");
  byId("back-to-picked").hidden = !state.deal || !picked.length;
  say("back-to-picked", `Back to the ${counted(picked.length, "card")} you had`);
  byId("play-deal").hidden = !isStored || !shown.sets.length;

  const source = JSON.stringify(isStored ? [shown.id, shown.label] : state.label);
  const label = (isStored ? shown.label : state.label) ?? "";
  if (source !== labelled && byId("label").value !== label) byId("label").value = label;
  labelled = source;
  if (!isStored) return;
  say("deal-title", shown.label ?? `Deal ${shown.id}`);
  say("deal-facts", `Deal ${shown.id}, solved on ${dateAndTime(shown.solved_at)}.`);
  const { seed, ...rest } = state;
  byId("play-deal").href = hrefOf({ ...rest, mode: "play", replay: shown.id });
}
