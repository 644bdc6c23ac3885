// The part of the quiz that the address chooses, by kind and length, and what the server has to ask from it.

import { localMoment, number } from "../shared/format.js";
import { get } from "../shared/server.js";

const KINDS = ["anagram", "hooks"];
const NEW_PER_DAY = 20;
const NO_LIMIT = 999_999_999;

export const choiceOf = ({ kind, length }) => ({
  kind: KINDS.includes(kind) ? kind : undefined,
  length: length?.trim() || undefined,
});

/** Such as "3 hooks questions of length 7", or "questions" with no count and no choice. */
export function describe({ kind, length }, count) {
  const parts = [count && number(count), kind, count === 1 ? "question" : "questions", length && `of length ${length}`];
  return parts.filter(Boolean).join(" ");
}

/** The day's limit of new questions. */
export const limitOf = (address) => Number(address.new?.match(/^\d{1,9}$/)?.[0] ?? NEW_PER_DAY);

const nextQuestion = (query, limit, signal) =>
  get("quiz/next", { ...query, new: String(limit), now: localMoment() }, signal);

/** The next `question` or null, the `total` of those chosen, and whether only the day's limit holds one back. */
export async function loadNext(query, limit, signal) {
  const [question, { total }] = await Promise.all([
    nextQuestion(query, limit, signal),
    get("quiz/questions", { ...query, limit: 1 }, signal),
  ]);
  const hasMoreNew = !question && total > 0 && Boolean(await nextQuestion(query, NO_LIMIT, signal));
  return { question, total, hasMoreNew };
}

/** Raises the day's limit until it admits a question. Another tab may have gone far past it, so one step may not do. */
export async function raisedLimit(query, limit, signal) {
  let raised = limit + NEW_PER_DAY;
  while (!(await nextQuestion(query, raised, signal)) && (await nextQuestion(query, NO_LIMIT, signal))) {
    raised += NEW_PER_DAY;
  }
  return raised;
}
