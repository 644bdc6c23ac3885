// A marked reply.

import { byId, fill, html, markup, say } from "../shared/dom.js";
import { dateAndTime } from "../shared/format.js";
import { wordButton } from "../shared/word-dialog.js";

export function startMarking() {
  markup("marking")`
    <p id="verdict"></p>
    <ul id="marked-words"></ul>
    <button id="next-question" class="primary more" type="button" aria-describedby="verdict marked-words">Next question</button>`;
}

export function drawMarking({ correct, missed, wrong, due, words }) {
  say("verdict", correct ? `Right. It comes back on ${dateAndTime(due)}.` : "A miss. It comes back shortly.");
  byId("verdict").className = correct ? "found" : "missed";
  const item = (kind, label, ...parts) => html("li", {}, html("span", { class: `mark ${kind}` }, label), ...parts);
  const answers = words.map(({ word, front_hooks: front, back_hooks: back, definition }) => {
    const hooks = [front.length && `front ${front.join(" ")}`, back.length && `back ${back.join(" ")}`].filter(Boolean);
    const about = [hooks.length && `Hooks: ${hooks.join("; ")}`, definition].filter(Boolean).join(" · ");
    const parts = [wordButton(word, { class: "plain word" }, word), html("span", { class: "help" }, about)];
    return missed.includes(word) ? item("missed", "○ missed", ...parts) : item("found", "✓ found", ...parts);
  });
  fill(
    "marked-words",
    ...answers,
    ...wrong.map((word) => item("missed", "✗ wrong", html("s", { class: "word" }, word))),
  );
}
