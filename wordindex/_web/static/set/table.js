// What lies on the solver's table, worked out from the solver's state.

import { ordinal } from "../shared/address.js";
import { DECK } from "./cards.js";

/** All that the address gives as cards, whether they are cards or not. */
export const namedCards = (address) => [...new Set(address.cards?.toUpperCase().match(/[^\s,;]+/g))];

export const pickedCards = (address) => namedCards(address).filter((card) => DECK.includes(card));

/** What the address wants solved, if anything: a stored deal, as "deal 3", or else the picked cards. */
export function solveKey(address) {
  const picked = pickedCards(address);
  return address.deal ? `deal ${address.deal}` : address.set && picked.length >= 3 && picked.join(" ");
}

/** The solution or the stored deal that the address asks for, once it has come. */
export const solutionOf = ({ address, solved }) =>
  solved && address && solved.key === solveKey(address) ? solved : null;

/** The `cards`, their `sets` once they are solved, and the place of the set that is shown (`step`). */
export function tableOf(state) {
  const [{ address }, solution] = [state, solutionOf(state)];
  const cards = solution?.cards ?? (address.deal ? [] : pickedCards(address));
  const step = Math.max(Math.min(ordinal(address.set), solution?.sets.length ?? 0) - 1, 0);
  return { cards, sets: solution?.sets, step };
}
