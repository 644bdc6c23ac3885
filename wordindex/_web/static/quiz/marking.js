// A marked reply.

import "./frame.js";
import { byId, html, refill, say } from "../shared/dom.js";
import { dateAndTime } from "../shared/format.js";
import { wordButton } from "../shared/word-dialog.js";

export function drawMarking(review) {
  byId("marking").hidden = !review;
  if (!review) return;
  const { correct, due } = review;
  say("verdict", correct ? `Right. It comes back on ${dateAndTime(due)}.` : "A miss. It comes back shortly.");
  byId("verdict").className = correct ? "found" : "missed";
  refill("marked-words", ...markedWords(review));
}

/** Mistakes come first, since the found words may fill the screen. */
function markedWords({ missed, wrong, words }) {
  const item = (kind, label, ...parts) => html("li", {}, html("span", { class: `mark ${kind}` }, label), ...parts);
  const answerItem = ({ word, front_hooks: front, back_hooks: back, definition }) => {
    const hooks = [front.length && `front ${front.join(" ")}`, back.length && `back ${back.join(" ")}`].filter(Boolean);
    const about = [hooks.length && `Hooks: ${hooks.join("; ")}`, definition].filter(Boolean).join(" · ");
    const parts = [wordButton(word, { class: "plain word" }, word), html("span", { class: "help" }, about)];
    return missed.includes(word) ? item("missed", "○ missed", ...parts) : item("found", "✓ found", ...parts);
  };
  return [
    ...words.filter(({ word }) => missed.includes(word)).map(answerItem),
    ...wrong.map((word) => item("missed", "✗ wrong", html("s", { class: "word" }, word))),
    ...words.filter(({ word }) => !missed.includes(word)).map(answerItem),
  ];
}
