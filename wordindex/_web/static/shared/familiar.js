// Familiar words: those that a lexicon weighs highest.

import { isOn } from "./address.js";
import { byId } from "./dom.js";

export const WEIGHT_HELP = "A weight is the count or score that the list gave a word. Higher is more familiar.";

export const isFamiliar = (lexicon, weight) => weight !== null && weight >= (lexicon.familiarWeight ?? Infinity);

/** The `weight` to ask for, which is empty if any word will do. */
export const familiarWeights = (state, { familiarWeight }) =>
  familiarWeight !== null && isOn(state.familiar) ? `${familiarWeight}-` : "";

/** Returns `familiarWeights`. It also says, by the checkbox of that id, when the lexicon cannot tell. */
export function familiarFilter(id, state, lexicon) {
  const hasWeights = lexicon.familiarWeight !== null;
  byId(id).disabled = !hasWeights;
  byId(id).checked &&= hasWeights;
  byId(id).nextElementSibling.textContent = `Familiar words only${hasWeights ? "" : " (this list has no weights)"}`;
  return familiarWeights(state, lexicon);
}
