// The Board view: a position, and the moves of a rack on it.

import { correct, current, draft, go } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, markup, on, say } from "../shared/dom.js";
import { familiarFilter } from "../shared/familiar.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { post } from "../shared/server.js";
import { askGames, gameNamed, showGame, startGames } from "./games.js";
import { drawBoard } from "./grid.js";
import { showMoves, startMoves } from "./moves.js";
import { startPasting } from "./pasting.js";
import { operationsOf, readBoard, squaresOf, unlessEmpty, writeBoard } from "./position.js";
import { painted, showPremiums, startPremiums } from "./premiums.js";
import { showRecord, startRecord } from "./record.js";
import { rethrowReworded } from "./refusals.js";
import { showCursor, startTyping } from "./typing.js";
import { forgetPosition, notePosition, undo } from "./undo.js";

const TYPING_DELAY_MS = 150;

markup("board-view")`
  <div id="board-side">
    <div id="board-tools" class="row">
      <label><span class="unseen">Game</span><select id="game"></select></label>
      <button id="direction" type="button">Across →</button>
      <button id="mark-blank" type="button">Blank</button>
      <button id="undo" type="button">Undo</button>
      <button id="clear-board" type="button">Clear</button>
    </div>
    <div id="games-notice" class="notice"></div>
    <div id="record-notice" class="notice"></div>
    <div id="board" class="answer" hidden>
      <table id="squares" aria-label="The board"></table>
      <div id="cursor">
        <input id="square" aria-label="Tiles for the board" aria-describedby="cursor-place typing-help"
               autocomplete="off" autocorrect="off" autocapitalize="characters" spellcheck="false">
      </div>
    </div>
    <div id="board-notice" class="notice"></div>
    <p id="cursor-place" class="unseen" aria-live="polite"></p>
    <p id="typing-fault" class="help error" role="status"></p>
    <p id="unknown-words" class="help answer" role="status"></p>
  </div>
  <div id="moves-side">
    <section id="record" class="answer" aria-label="The record" hidden></section>
    <form id="moves-form" class="row" autocomplete="off" spellcheck="false">
      <label>Rack <input id="board-rack" name="rack" class="letters" placeholder="AEINST?" autocapitalize="characters"></label>
      <label class="check"><input id="board-familiar" name="familiar" type="checkbox"><span>Familiar words only</span></label>
      <button class="unseen" tabindex="-1">Find the moves</button>
    </form>
    <p id="moves-prompt" class="help">
      Type a rack to see its moves. <code>?</code> is a blank, and a tile of two letters goes in brackets: <code>[CH]</code>.
    </p>
    <div id="moves-notice" class="notice"></div>
    <div id="moves-answer" class="answer">
      <p id="moves-status" class="help" role="status"></p>
      <div id="moves-box">
        <ol id="moves-list" aria-label="Moves; arrow keys move between them"></ol>
        <button id="moves-more" class="more" hidden>Show more</button>
        <div id="moves-more-notice" class="notice"></div>
      </div>
    </div>
  </div>
  <div id="board-extras">
    <details id="premiums"></details>
    <details id="board-paster"></details>
    <p id="typing-help" class="help">
      Choose a square and type. Choosing it again, or Enter, turns between across and down, and the arrow keys move.
      <code>?</code> before a letter makes it a blank, and a space empties a square. You can paste a position there too.
    </p>
  </div>`;

const boardChannel = new Channel("board-notice");
let lexicon;
let rules = null; // the server's reading of the last position: the game's layout and points, and the unknown words
let shown = null; // the `cgp`, its `board`, and all that it takes to draw it
let pointedAt = null;

const redraw = () => lexicon && current().view === "board" && show(current(), lexicon);

/** Editing a record's position closes the record and keeps the board. */
const leavingRecord = () => ({ position: shown?.cgp, record: "", turn: "" });

const onThisBoard = (board) => unlessEmpty(board + operationsOf(shown.cgp));

bindForm("moves-form");
startGames();
startPasting(() => lexicon);
startPremiums();
startRecord({
  redraw,
  leave: () => {
    go(leavingRecord());
    byId("direction").focus(); // the button that had the focus has gone
  },
});
startTyping({
  edit: (board) => draft({ ...leavingRecord(), position: onThisBoard(writeBoard(board, shown.tiles)) }),
  paint: (square) => {
    const layout = painted(square);
    if (layout) draft({ layout });
    return Boolean(layout);
  },
});
startMoves({
  preview: (move) => {
    if (move === pointedAt) return;
    pointedAt = move;
    draw();
  },
  play: (move, isTouch) => {
    go({ ...leavingRecord(), position: onThisBoard(squaresOf(move.after)), rack: move.leave });
    if (!isTouch) byId("board-rack").focus({ preventScroll: true }); // a phone's keyboard would hide the board
  },
});
on("undo", "click", undo);
on("clear-board", "click", () => go({ position: "", record: "", turn: "" }));

export function show(state, chosen) {
  lexicon = chosen;
  fillForm("moves-form", state);
  askGames(redraw);
  notePosition(state);
  if (!lexicon) return;

  const turn = showRecord(state, lexicon);
  const cgp = state.record ? turn?.position : (state.position ?? "");
  const setting = { lexicon: lexicon.name, game: state.game, layout: state.record ? undefined : state.layout };
  if (cgp === undefined) boardChannel.drop();
  else askRules(cgp, setting);

  // Typing does not wait for the server: the last answer has the layout and the points.
  const isSameGame = rules?.setting.lexicon === setting.lexicon && rules.setting.game === setting.game;
  const layout = isSameGame && cgp !== undefined ? layoutOf(setting) : null;
  const board = layout && readBoard(cgp, layout, lexicon.tiles);
  shown = board && { cgp, board, layout, points: rules.points, tiles: lexicon.tiles, played: turn?.move };
  if (cgp !== rules?.cgp) pointedAt = null;
  showGame(state.game ?? (isSameGame ? rules.game : ""));
  byId("board-rack").lang = lexicon.tiles.language;
  const unknown = shown && cgp ? rules.unknown_words : [];
  say("unknown-words", unknown.length ? `Not in the lexicon: ${unknown.join(", ")}.` : "");
  showPremiums(layout, Boolean(state.record));
  showCursor(shown);
  draw();
  const weight = familiarFilter("board-familiar", state, lexicon);
  showMoves(shown && { ...setting, position: cgp || "empty", rack: state.rack?.trim(), weight }, lexicon.tiles);
}

function askRules(cgp, setting) {
  boardChannel.ask(
    [cgp, setting, lexicon.revision],
    (signal) => post("page/position", { ...setting, text: cgp || "empty" }, signal).catch(rethrowReworded),
    (read) => {
      rules = { ...read, cgp, setting };
      const isElsewhere = current().view !== "board" || current().record || (current().position ?? "") !== cgp;
      if (isElsewhere || unlessEmpty(read.position) === cgp) return redraw();
      forgetPosition();
      correct({ position: unlessEmpty(read.position), rack: current().rack ?? read.rack });
    },
    { delay: shown ? TYPING_DELAY_MS : 0 },
  );
}

function layoutOf({ layout }) {
  if (layout === rules.setting.layout) return rules.layout;
  return layout ? layout.split("/") : gameNamed(rules.game)?.layout;
}

function draw() {
  byId("board").hidden = !shown;
  const move = pointedAt ?? shown?.played;
  if (shown) drawBoard(shown, move && readBoard(move.after, shown.layout, shown.tiles));
}
