// The list of moves. Hovering over one previews it, and a click plays it. By touch, each takes a tap.

import "./markup.js";
import { current } from "../shared/address.js";
import { walkWithArrows } from "../shared/arrows.js";
import { button, byId, html, say } from "../shared/dom.js";
import { familiarFilter } from "../shared/familiar.js";
import { counted } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { PagedList } from "../shared/paged.js";
import { bringIntoSight } from "../shared/sight.js";
import { letters } from "../shared/tiles.js";
import { layTiles } from "./changes.js";
import { squaresOf } from "./position.js";

const TYPING_DELAY_MS = 120;

const list = new PagedList("moves", 30);

export function startMoves({ state }) {
  bindForm("order-form");
  walkWithArrows("moves-list");
  // This bypasses `update`: nothing drawn depends on it, and a draw in the middle of a keystroke would disturb a field.
  const noteTouch = ({ pointerType }) => Object.assign(state, { isTouch: pointerType === "touch" });
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteTouch);
}

export function drawMoves(view, shown) {
  const { state, update } = view;
  const [address, { tiles }] = [current(), state.lexicon];
  const [rack, hasValues] = [address.rack?.trim(), Boolean(shown && state.rules.has_leave_values)];
  const weight = familiarFilter("board-familiar", address, state.lexicon);
  const board = shown && { ...shown.setting, position: shown.cgp || "empty" };
  const listedBoard = JSON.stringify(board);
  fillForm("order-form", address);
  byId("moves-order").hidden = !hasValues || !rack;
  byId("no-leave-values").hidden = hasValues || !shown || !rack;
  byId("moves-prompt").hidden = Boolean(shown && rack);
  if (listedBoard !== state.listedBoard || !rack) list.clear(); // a move for another board must not be played
  if (listedBoard !== state.listedBoard) update({ listedBoard, pointedAt: null });
  if (shown && rack) {
    const sort = hasValues && address.sort !== "score" ? "equity" : "score";
    list.ask(
      "moves",
      { ...board, rack, weight, sort, count: "false" },
      {
        delay: TYPING_DELAY_MS,
        draw: (move) => moveItem(view, move, tiles, sort),
        shown: (moves, total) => {
          update({ listed: total === null ? null : { moves, total, sort, weight }, tapped: null, pointedAt: null });
          if (total === null || !state.isRackNew) return;
          state.isRackNew = false;
          bringIntoSight(byId("board-rack"), byId("moves-list").firstChild ?? byId("moves-status"));
        },
      },
    );
  }
  say("moves-status", state.listed ? summary(state.listed) : "");
  byId("moves-list")
    .querySelectorAll("button")
    .forEach((element, place) => {
      const [move, remark] = [state.listed?.moves[place], element.querySelector(".leave")];
      element.classList.toggle("tapped", move === state.tapped);
      if (move && remark.textContent !== remarkOn(move, state)) remark.textContent = remarkOn(move, state);
    });
}

function remarkOn({ bingo, leave }, { unseen }) {
  return leave || [bingo && "bingo", unseen?.is_bag_empty && "goes out"].filter(Boolean).join(", ");
}

function summary({ moves, total, sort, weight }) {
  if (!total) return `No move${weight ? " with a familiar word" : ""}.`;
  const count = total > moves.length ? `The best ${moves.length} moves` : counted(total, "move");
  return `${count}, by ${sort === "equity" ? "equity (score plus leave)" : "score alone"}.`;
}

export const moveText = (move, tileSet) => [`${move.square ?? "Exchange"} `, playedTiles(move, tileSet)];

const playedTiles = (move, tileSet) => html("span", { class: "word" }, ...letters(tileSet.read(move.played)));

function moveItem(view, move, tileSet, sort) {
  const { state, update } = view;
  const choose = () => {
    if (list.isBusy) return;
    if (state.isTouch && state.tapped !== move) return update({ tapped: move, pointedAt: move });
    layTiles(view, squaresOf(move.after), { rack: move.leave });
    if (!state.isTouch) byId("board-rack").focus({ preventScroll: true }); // a phone's keyboard would hide the board
  };
  const isExchange = move.kind === "exchange";
  const action = isExchange ? "Exchanges these tiles" : `Plays it for ${counted(move.score, "point")}`;
  const element = button(
    choose,
    {
      tabindex: byId("moves-list").firstChild ? -1 : 0,
      "aria-description": `${action}${move.leave ? `, keeping ${move.leave}` : ""}`,
    },
    html("span", { class: isExchange ? "exchange" : "square" }, move.square ?? "Exchange"),
    playedTiles(move, tileSet),
    html("span", { class: "leave" }, remarkOn(move, state)),
    html("span", { class: "again" }, "Tap again to play"),
    html("strong", { class: "score" }, move.score),
    sort === "equity" && html("span", { class: "equity", title: "equity" }, move.equity.toFixed(1)),
  );
  previewOnPointing(view, element, move);
  return html("li", {}, element);
}

/** Previews only when the pointer moves. Otherwise a new list would preview whatever came under a resting pointer. */
export function previewOnPointing({ state, update }, element, move) {
  for (const [type, pointedAt] of Object.entries({ pointermove: move, pointerleave: null, focus: move, blur: null })) {
    element.addEventListener(type, ({ pointerType }) => {
      if (pointerType !== "touch" && pointedAt !== state.pointedAt) update({ pointedAt });
    });
  }
}
