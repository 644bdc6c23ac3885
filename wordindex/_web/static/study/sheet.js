// The lines of a sheet: a word with its facts, or an alphagram with its words.

import { html, tableRow } from "../shared/dom.js";
import { wordButton } from "../shared/word-dialog.js";

export const BY_WORD = {
  noun: "word",
  columns: ["Front", "Word", "Back", "Alphagram", "Score", "Rank", "Definition"],
  row: ({ word, front_hooks, back_hooks, alphagram, score, probability_rank, definition }) =>
    tableRow(hooks(front_hooks), opener(word), hooks(back_hooks), alphagram, score, probability_rank, definition),
};

export const BY_ALPHAGRAM = {
  noun: "alphagram",
  columns: ["Alphagram", "Words, between their hooks"],
  row: ({ alphagram, hooked }) =>
    tableRow(
      html("span", { class: "word" }, alphagram),
      html("span", { class: "family" }, ...hooked.map(betweenHooks)),
    ),
};

const opener = (word) => wordButton(word, { class: "plain word" }, word);

const hooks = (tiles) => tiles.map((tile) => (tile.length > 1 ? `[${tile}]` : tile)).join("");

function betweenHooks({ word, front_hooks, back_hooks }) {
  const side = (tiles, title) => tiles.length > 0 && html("span", { class: "hooks", title }, hooks(tiles));
  return html("span", {}, side(front_hooks, "front hooks"), opener(word), side(back_hooks, "back hooks"));
}
