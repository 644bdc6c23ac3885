// A word's details, over whatever view opened it.

import { current, follow, leaveTrail } from "./address.js";
import { Channel } from "./channel.js";
import { button, byId, html, markup, on, refill, say } from "./dom.js";
import { WEIGHT_HELP } from "./familiar.js";
import { counted, number } from "./format.js";
import { get } from "./server.js";
import { viewState } from "./state.js";

markup("word-dialog")`
  <form method="dialog"><h2 id="word-title"></h2><button id="word-close">Close</button></form>
  <div id="word-notice" class="notice"></div>
  <dl id="word-details"></dl>`;

const dialog = byId("word-dialog");
const channel = new Channel("word-notice", "word-details");
const [, update] = viewState({ word: undefined, lexicon: null, details: null }, draw);

export const wordButton = (word, attributes, ...children) => button(() => follow({ word }), attributes, ...children);

// The address closes the dialog, so that a key pressed straight after Esc cannot come before it.
function leave(event) {
  event.preventDefault();
  dialog.close();
  leaveTrail({ word: "" });
}
on("word-dialog", "cancel", leave);
on("word-close", "click", leave);
on("word-dialog", "click", (event) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  const isInside = event.clientX >= left && event.clientX <= right && event.clientY >= top && event.clientY <= bottom;
  if (event.target === dialog && !isInside) leave(event);
});

export const showWord = (lexicon) => update({ word: current().word, lexicon });

function draw({ word, lexicon, details }) {
  if (!word || !lexicon) {
    channel.drop();
    return dialog.close();
  }
  const isAnother = byId("word-title").textContent !== word || !dialog.open;
  const isKnown = details?.word === word && details.revision === lexicon.revision;
  say("word-title", word);
  refill("word-details", ...(isKnown ? describe(details.info) : []));
  if (!dialog.open) dialog.showModal();
  if (isAnother) byId("word-close").focus();
  channel.ask(
    [word, lexicon.name, lexicon.revision],
    (signal) => get("info", { word, lexicon: lexicon.name }, signal),
    (info) => update({ details: { word, revision: lexicon.revision, info } }),
  );
}

function describe(info) {
  const links = (labels, toWord) => labels.map((label) => wordButton(toWord(label), { class: "word" }, label));
  const facts = {
    ...(info.definition && { Definition: [info.definition] }),
    "Front hooks": links(info.front_hooks, (tile) => tile + info.word),
    "Back hooks": links(info.back_hooks, (tile) => info.word + tile),
    Anagrams: links(info.anagrams, (word) => word),
    Alphagram: [info.alphagram],
    "Face value": [counted(info.score, "point")],
    ...(info.probability_rank && { Probability: [`rank ${number(info.probability_rank)} for its length`] }),
    ...(info.weight !== null && { Weight: [String(info.weight), html("p", { class: "help" }, WEIGHT_HELP)] }),
  };
  return Object.entries(facts).flatMap(([name, parts]) => [
    html("dt", {}, name),
    html("dd", {}, ...(parts.length ? parts : ["none"])),
  ]);
}
