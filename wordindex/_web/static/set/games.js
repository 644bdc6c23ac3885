// The attempts at Set that this device keeps: the latest ones, to go on with in any tab, and all that the server has
// yet to confirm.

import { get, post } from "../shared/server.js";
import { keep, kept } from "../shared/session.js";
import { isJudged, judge } from "./attempt.js";

const LATEST = 20;

const all = () => kept("set attempts") ?? [];

/** The latest attempt at a puzzle, which is a `{ seed }` or a `{ replay }`. */
export function attemptAt(puzzle) {
  const name = JSON.stringify(puzzle);
  return all().findLast((each) => JSON.stringify(each.puzzle) === name);
}

const progressOf = ({ tries, stoppedAt }) => `${tries.length} ${stoppedAt}`;

export const isUnsent = (attempt) => attempt.sent !== progressOf(attempt);

export const hasUnsent = () => all().some(isUnsent);

const find = ({ uuid }) => all().find((each) => each.uuid === uuid);

export function keepAttempt(attempt) {
  const earlier = all();
  const known = earlier.findIndex(({ uuid }) => uuid === attempt.uuid);
  const attempts = known < 0 ? [...earlier, attempt] : earlier.with(known, attempt);
  const isWanted = (each, place) => isUnsent(each) || place >= attempts.length - LATEST;
  keep("set attempts", attempts.filter(isWanted));
}

/** Applies the server's answer to the latest copy of an attempt, since play may have gone on during the request. */
function amend(attempt, changes) {
  const latest = find(attempt);
  if (latest) keepAttempt({ ...latest, ...changes });
}

/** Marks an attempt as needing no sending. It is for a server that stores nothing. */
export const asSent = (attempt) => ({ ...attempt, sent: progressOf(attempt) });

export function forgetDeal(id) {
  const others = all().filter(({ dealId }) => dealId !== id);
  keep("set attempts", others);
}

/** If the server refuses a game, the others are still sent before the error is thrown. */
export async function sendUnsent() {
  let refusal;
  for (let attempt of all().filter(isUnsent)) {
    try {
      if (!isJudged(attempt)) attempt = await judgeAndKeep(attempt);
      await store(attempt);
    } catch (error) {
      if (!error.isRefusal) throw error;
      refusal = error;
    }
    amend(attempt, { sent: progressOf(attempt) });
  }
  if (refusal) throw refusal;
}

/** Returns the attempt with all its tries judged. Any that were made after the last set was found are dropped. */
export async function judgeAndKeep(attempt, signal) {
  const { judged, isEnded } = await judge(attempt, signal);
  const changes = { judged, ...(isEnded && { tries: attempt.tries.slice(0, judged.tries.length) }) };
  if (judged.tries.length > find(attempt)?.judged.tries.length) amend(attempt, changes);
  return { ...attempt, ...changes };
}

/** Safe to repeat, and in any order: the server keeps the copy that got furthest. */
async function store(attempt) {
  const { uuid, startedAt, tries, stoppedAt } = attempt;
  const send = (id) => post(`deals/${id}/attempts`, { uuid, started_at: startedAt, tries, seconds: stoppedAt });
  const { dealId: knownId } = find(attempt) ?? attempt;
  const dealId = knownId ?? (await dealIdOf(attempt.deal));
  amend(attempt, { dealId });
  try {
    await send(dealId);
  } catch (error) {
    if (error.status !== 404) throw error;
    if (!find(attempt)) return; // this device has just deleted the deal, with its games
    const restoredId = await dealIdOf(attempt.deal); // it was deleted elsewhere
    for (const each of all()) if (each.dealId === dealId) amend(each, { dealId: restoredId });
    await send(restoredId);
  }
}

/** Finds the stored deal, or else stores it, so that a day's puzzle is stored once however often it is played. */
async function dealIdOf(deal) {
  const { items } = deal.label ? await get("deals", { label: deal.label }) : { items: [] };
  return (items.find(({ cards }) => cards.join() === deal.cards.join()) ?? (await post("deals", deal))).id;
}
