// Games of Set that the server has yet to confirm. They outlast a reload, and the start of another game.

import { get, post } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";

const unsent = () => recall("unsent games") ?? [];

const progressOf = ({ uuid, tries, stoppedAt }) => `${uuid} ${tries.length} ${stoppedAt}`;

export const hasUnsent = () => unsent().length > 0;

export const putInOutbox = (attempt) =>
  remember("unsent games", [...unsent().filter(({ uuid }) => uuid !== attempt.uuid), attempt]);

/** A game that is refused, as when its deal was deleted, is reported after the rest have gone. */
export async function sendOutbox() {
  let refusal;
  for (const attempt of unsent()) {
    const sent = progressOf(attempt);
    await store(attempt).catch((error) => {
      if (!error.isRefusal) throw error;
      refusal = error;
    });
    const left = unsent().filter((each) => progressOf(each) !== sent);
    remember("unsent games", left);
  }
  if (refusal) throw refusal;
}

/** Safe to repeat, and in any order: the server keeps the account that got furthest. */
async function store(attempt) {
  const { uuid, startedAt, tries, stoppedAt } = attempt;
  attempt.dealId ??= await dealIdOf(attempt.deal);
  return post(`deals/${attempt.dealId}/attempts`, { uuid, started_at: startedAt, tries, seconds: stoppedAt });
}

/** A day's puzzle is one deal, however often it is played. */
async function dealIdOf(deal) {
  const { items } = deal.label ? await get("deals", { label: deal.label }) : { items: [] };
  return (items.find(({ cards }) => cards.join() === deal.cards.join()) ?? (await post("deals", deal))).id;
}
