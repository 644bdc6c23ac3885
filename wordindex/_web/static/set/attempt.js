// A game of Set as data: its deal, its clock and its tries. The server judges them.

import { localMoment } from "../shared/format.js";
import { Failure, get, newUuid, post } from "../shared/server.js";

const SETS = 6;

export const isDaily = (seed) => /^\d{4}-\d\d-\d\d$/.test(seed ?? "");

/** Starts an attempt at a stored deal, or at the deal of a seed. The clock starts when the cards have arrived. */
export async function newAttempt(puzzle, earlier, signal) {
  const { seed } = puzzle;
  const replay = puzzle.replay && (earlier?.dealId ?? puzzle.replay); // a deleted deal comes back with a new number
  const path = replay ? `deals/${encodeURIComponent(replay)}` : "set/deal";
  const { cards, id, label } = await get(path, replay ? {} : { sets: SETS, seed }, signal).catch((error) => {
    throw [404, 422].includes(error.status) ? new Failure(`The history has no deal ${replay}.`, 400) : error;
  });
  const judged = await post("page/tries", { cards, tries: [] }, signal);
  const deal = { cards, label: !replay && isDaily(seed) ? `daily ${seed}` : label, uuid: newUuid() };
  return { puzzle, deal, dealId: id, uuid: newUuid(), startedAt: localMoment(), tries: [], judged, stoppedAt: null };
}

/** Judges the tries that wait, one by one, since the server refuses a try that follows the last set (`isEnded`). */
export async function judge({ deal, tries, judged }, signal) {
  while (!isJudged({ tries, judged }) && !isComplete({ judged })) {
    judged = await post("page/tries", { cards: deal.cards, tries: tries.slice(0, judged.tries.length + 1) }, signal);
  }
  return { judged, isEnded: isComplete({ judged }) };
}

export const withOutcome = ({ judged }, wanted) => judged.tries.filter(({ outcome }) => outcome === wanted);

export const isComplete = (attempt) => withOutcome(attempt, "set").length === attempt.judged.sets;

export const isOver = (attempt) => isComplete(attempt) || attempt.stoppedAt !== null;

export const isJudged = ({ tries, judged }) => tries.length === judged.tries.length;

export function secondsOf(attempt) {
  const last = attempt.tries.at(-1)?.seconds ?? 0;
  if (isComplete(attempt)) return last;
  return attempt.stoppedAt ?? Math.max((Date.now() - Date.parse(attempt.startedAt)) / 1000, last); // a clock may be put back
}
