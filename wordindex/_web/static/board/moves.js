// The list of moves. Hovering over one previews it, and a click plays it. By touch, each takes a tap.

import { walkWithArrows } from "../shared/arrows.js";
import { button, byId, html, say } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { PagedList } from "../shared/paged.js";
import { letters } from "../shared/tiles.js";

const TYPING_DELAY_MS = 120;

let list;
let actions;
let tapped = null;
let isTouch = false;
let board; // the board that the listed moves are for

/** `preview` takes a move or null, and `play` a move and whether it was by touch. */
export function startMoves(given) {
  actions = given;
  list = new PagedList("moves", 30);
  walkWithArrows("moves-list");
  addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  addEventListener("keydown", () => {
    isTouch = false;
  });
}

/** The query is null while there is no position to play on. */
export function showMoves(query, tileSet) {
  const asked = query && JSON.stringify({ ...query, rack: "", weight: "" });
  if (asked !== board || !query?.rack) list.clear();
  board = asked;
  byId("moves-prompt").hidden = Boolean(query?.rack);
  if (!query?.rack) return;
  list.ask("page/moves", query, {
    delay: TYPING_DELAY_MS,
    draw: (move) => moveItem(move, tileSet),
    shown: (moves, total) => {
      tapped = null;
      actions.preview(null);
      if (total === null) return say("moves-status", "");
      const count = total > moves.length ? `The best ${moves.length} moves` : counted(total, "move");
      say(
        "moves-status",
        total ? `${count}, by score alone.` : `No move${query.weight ? " with a familiar word" : ""}.`,
      );
    },
  });
}

export const moveText = (move, tileSet) => [
  `${move.square} `,
  html("span", { class: "word" }, ...letters(tileSet.read(move.played))),
];

function moveItem(move, tileSet) {
  const choose = (event) => {
    if (list.isBusy || (event.detail > 1 && !isTouch)) return; // a double click must not play a move of the next list
    if (!isTouch || tapped === element) return actions.play(move, isTouch);
    tapped?.classList.remove("tapped");
    tapped = element;
    element.classList.add("tapped");
    actions.preview(move);
  };
  const kept = move.leave ? `, keeping ${move.leave}` : "";
  const element = button(
    choose,
    {
      tabindex: byId("moves-list").firstChild ? -1 : 0,
      "aria-description": `Plays it for ${counted(move.score, "point")}${kept}`,
    },
    html("span", { class: "square" }, move.square),
    html("span", { class: "word" }, ...letters(tileSet.read(move.played))),
    html("span", { class: "leave" }, move.bingo ? "bingo" : move.leave),
    html("span", { class: "again" }, "Tap again to play"),
    html("strong", { class: "score" }, move.score),
  );
  previewOnPointing(element, move);
  return html("li", {}, element);
}

/** Previews only when the pointer moves. Otherwise a new list would preview whatever came under a resting pointer. */
export function previewOnPointing(element, move) {
  for (const [type, shown] of Object.entries({ pointermove: move, pointerleave: null, focus: move, blur: null })) {
    element.addEventListener(type, (event) => event.pointerType === "touch" || actions.preview(shown));
  }
}
