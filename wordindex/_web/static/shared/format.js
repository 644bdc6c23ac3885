// Numbers and times as text.

export const number = (count) => count.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Adds a capital and a full stop. A file's name at the start, such as words.txt, keeps its case. */
export const sentence = (text) =>
  text.replace(/^(?!\S+\.\w)./, (first) => first.toUpperCase()).replace(/(?<![.?…])$/, ".");

/** The parts that are given, for a tab's title. */
export const titleOf = (...parts) => parts.filter(Boolean).join(", ").slice(0, 120);

export const dateAndTime = (moment) => new Date(moment).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

const twoDigits = (count) => String(Math.floor(count)).padStart(2, "0");

export const minutes = (seconds) => `${Math.floor(seconds / 60)}:${twoDigits(seconds % 60)}`;

/** In ISO 8601 with the user's own offset, by which the server knows when the user's day begins. */
export function localMoment(date = new Date()) {
  const ahead = -date.getTimezoneOffset();
  const offset = `${ahead < 0 ? "-" : "+"}${twoDigits(Math.abs(ahead) / 60)}:${twoDigits(Math.abs(ahead) % 60)}`;
  return new Date(date.getTime() + ahead * 60_000).toISOString().replace("Z", offset);
}

export const today = () => localMoment().slice(0, 10);
