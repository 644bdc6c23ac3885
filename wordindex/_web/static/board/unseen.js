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
  if (!isKnown) {
    channel.drop();
    if (state.unseen) update({ unseen: null });
  } else {
    const query = { ...shown.setting, position: shown.cgp || "empty", rack: current().rack?.trim() };
    channel.ask(
      [query, state.lexicon.revision],
      (signal) => get("page/unseen", query, signal).catch(nullIfBadInput),
      (unseen) => update({ unseen }),
      { delay: TYPING_DELAY_MS, clear: () => update({ unseen: null }) },
    );
  }
  byId("unseen-tiles").hidden = !isKnown || !state.unseen;
  const counts = Object.entries(state.unseen?.counts ?? {});
  const total = counts.reduce((sum, [, count]) => sum + count, 0);
  say("unseen-title", counted(total, "unseen tile"));
  refill("unseen-list", ...counts.map(([tile, count]) => html("li", {}, html("b", {}, tile), ` ${count}`)));
  say("surplus-tiles", surplusNote(state.unseen?.surplus ?? []));
  say("bag-note", bagNote(state));
}

function surplusNote(surplus) {
  if (!surplus.length) return "";
  const counts = surplus.map(({ tile, seen, most }) => `${tile} (${seen}, not ${most})`).join(", ");
  const advice = surplus.some(({ tile }) => tile !== "?") ? " If one is a blank, choose it and press Blank." : "";
  return `The board and the rack have more of a tile than the game has: ${counts}.${advice}`;
}

function bagNote({ unseen, listed }) {
  const bag = unseen?.is_bag_empty ? "The bag is empty." : "";
  if (!unseen?.is_late || listed?.sort !== "equity") return bag;
  return `${bag || "The bag has 7 tiles or fewer."} Equity looks no turn ahead, so another move may be stronger.`;
}

/** A bad rack gets no message here, because the list of moves already shows one. */
function nullIfBadInput(error) {
  if (error.status !== 400) throw error;
  return null;
}
