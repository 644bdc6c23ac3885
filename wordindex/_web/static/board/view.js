// The Board view: a position, and the moves of a rack on it. Its other modules are given `view`: the state and `update`.

import "./markup.js";
import { correct, current } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, enable, on, say } from "../shared/dom.js";
import { counted, titleOf } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { hintAtRack } from "../shared/rack-hint.js";
import { post } from "../shared/server.js";
import { viewState } from "../shared/state.js";
import { canUndo, change, followAddress, openGame, respell, undo } from "./changes.js";
import { drawGames, startGames } from "./games.js";
import { drawBoard } from "./grid.js";
import { keptGame } from "./kept.js";
import { drawKeptList, offerKeptGames, startKeptList } from "./kept-list.js";
import { drawMoves, startMoves } from "./moves.js";
import { startPasting } from "./pasting.js";
import { readBoard, tileCount, unlessEmpty } from "./position.js";
import { drawPremiums, startPremiums } from "./premiums.js";
import { bringTurnIntoSight, drawRecord, startRecord } from "./record.js";
import { positionOf, shownOf } from "./shown.js";
import { drawCursor, runAfterAddress, startTyping } from "./typing.js";
import { drawUnseen } from "./unseen.js";

const TYPING_DELAY_MS = 150;

const channel = new Channel("board-notice");

const [state, update] = viewState(
  {
    lexicon: null,
    games: [],
    rules: null, // the server's reading of the last position: the game's layout and points, and what is amiss
    review: null,
    unseen: null,
    listed: null, // the moves in the list
    listedBoard: null,
    pointedAt: null, // the move that is previewed
    tapped: null, // the move that another tap would play
    isTouch: false,
    isRackNew: false, // it was typed, and its moves have yet to come
    cursor: null,
    isDown: false,
    run: null, // see typing.js
    typingFault: "",
    isStorageRefused: false,
  },
  draw,
);
const view = { state, update };

bindForm("moves-form");
on("moves-form", "input", ({ target }) => {
  if (target.name !== "rack") return;
  state.isRackNew = true;
  change(view, {}, correct);
});
on("undo", "click", () => undo(view));
on("new-game", "click", () => openGame({ game: current().game }));
// Another tab has changed the games, or may have while this page was in the browser's cache.
for (const type of ["storage", "pageshow"]) {
  addEventListener(type, () => current().view === "board" && show(current(), state.lexicon));
}
for (const start of [startGames, startKeptList, startMoves, startPasting, startPremiums, startRecord, startTyping]) {
  start(view);
}

export const arrive = offerKeptGames;

export function show(_address, lexicon) {
  followAddress();
  update({ lexicon, run: runAfterAddress({ ...state, lexicon }) });
}

export function title(address) {
  const { record, turn, rack, position } = address;
  const players = [...(record ?? "").matchAll(/^#player\d[ \t]+(\S+)/gm)].map(([, nickname]) => nickname);
  const board = record
    ? [players.join(" and "), `turn ${turn ?? 1}`]
    : [keptGame(address.id)?.name, position && counted(tileCount(position), "tile")];
  return titleOf(rack?.trim().toUpperCase(), ...board);
}

function draw() {
  if (current().view !== "board") return;
  fillForm("moves-form", current());
  drawGames(view);
  drawKeptList(view);
  enable("undo", canUndo());
  if (!state.lexicon) return;

  drawRecord(view);
  askRules();
  const shown = shownOf(state);
  byId("board-rack").lang = state.lexicon.tiles.language;
  hintAtRack("board-rack", state.lexicon.tiles);
  byId("board").hidden = !shown;
  if (shown) {
    const move = state.pointedAt ?? shown.played;
    drawBoard(shown, move && readBoard(move.after, shown.layout, shown.tiles));
    drawCursor(state, shown);
  }
  const { unknown_words: unknown = [], loose_squares: loose = [] } = shown?.cgp ? state.rules : {};
  say("typing-fault", state.typingFault);
  say("unknown-words", unknown.length ? `Not in the lexicon: ${unknown.join(", ")}.` : "");
  say("loose-tiles", loose.length ? `Not joined to the centre square: ${loose.join(", ")}.` : "");
  drawPremiums();
  drawMoves(view, shown);
  drawUnseen(view, shown);
}

function askRules() {
  const position = positionOf(state);
  if (!position) return channel.drop();
  const { cgp, setting } = position;
  channel.ask(
    [cgp, setting, state.lexicon.revision],
    (signal) => post("page/position", { ...setting, text: cgp || "empty" }, signal),
    (read) => {
      const wasShown = Boolean(shownOf(state));
      update({ rules: { ...read, setting } });
      const { view: name, id, record, position: asked = "", rack } = current();
      if (record && !wasShown) bringTurnIntoSight();
      if (name !== "board" || record || asked !== cgp || unlessEmpty(read.position) === cgp) return;
      // The tiles of another lexicon would lose a kept game's accents: English ones read AÑO as ANO.
      if (keptGame(id) && shownOf(state)) return;
      respell(view, { position: unlessEmpty(read.position), rack: rack ?? read.rack });
    },
    { delay: shownOf(state) ? TYPING_DELAY_MS : 0 },
  );
}
