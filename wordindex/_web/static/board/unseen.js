// The unseen tiles: those in the bag, and those on the opponent's rack.

import "./markup.js";
import { current } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, html, refill, say } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { get } from "../shared/server.js";

const TYPING_DELAY_MS = 200;

const channel = new Channel("unseen-notice", "unseen-tiles");

export function drawUnseen({ state, update }, shown) {
  const isKnown = Boolean(shown && state.rules.is_bag_known);
  if (!isKnown) channel.drop();
  else {
    const query = { ...shown.setting, position: shown.cgp || "empty", rack: current().rack?.trim() };
    channel.ask(
      [query, state.lexicon.revision],
      (signal) => get("unseen", query, signal).catch(nullIfBadInput),
      (unseen) => update({ unseen }),
      { delay: TYPING_DELAY_MS, clear: () => update({ unseen: null }) },
    );
  }
  byId("unseen-tiles").hidden = !isKnown || !state.unseen;
  const counts = Object.entries(state.unseen ?? {});
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  say("unseen-title", counted(total, "unseen tile"));
  refill("unseen-list", ...counts.map(([tile, count]) => html("li", {}, html("b", {}, tile), ` ${count}`)));
}

/** A bad rack gets no message here, because the list of moves already shows one. */
function nullIfBadInput(error) {
  if (error.status !== 400) throw error;
  return null;
}
