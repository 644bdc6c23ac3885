// Typing onto the squares. A phone's keyboard sends no usable key events, and rewrites the word that it is composing.
// So a real text field lies over the cursor, and its whole text is laid out afresh from where the typing began.

import { settle } from "../shared/address.js";
import { byId, on, say } from "../shared/dom.js";
import { describeSquare, squareAt } from "./grid.js";
import { withSquare } from "./position.js";

const GUARD = " "; // stands before the text, so that Backspace has something to delete even when none was typed
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

let shown; // the board, its layout and its tile set
let cursor = null;
let isDown = false;
let start; // the board and the cursor before the field's text
let typed; // the board with the field's text laid on it
let actions;

/** `edit` gets each new board. `paint` gets a chosen square, and returns true if it set a premium there. */
export function startTyping(given) {
  actions = given;
  on("squares", "mousedown", keepFocus);
  on("squares", "click", ({ target }) => {
    const square = squareAt(target);
    if (!square || !shown) return;
    const isAgain = square.row === cursor.row && square.column === cursor.column;
    const wasTyping = document.activeElement === byId("square");
    moveTo(square);
    if (actions.paint(square)) return;
    if (isAgain && wasTyping) turn();
    byId("square").focus();
  });
  on("square", "input", takeText);
  on("square", "keydown", takeKey);
  on("square", "blur", settle);
  on("square", "focus", restart);
  for (const [id, action] of Object.entries({ direction: turn, "mark-blank": toggleBlank })) {
    on(id, "mousedown", keepFocus);
    on(id, "click", () => shown && action());
  }
}

export function showCursor(position) {
  shown = position;
  if (!shown) return;
  const isElsewhere = !cursor || !isOnBoard(cursor) || start.board.length !== shown.board.length;
  if (isElsewhere) cursor = { row: shown.board.length >> 1, column: shown.board[0].length >> 1 };
  if (isElsewhere || JSON.stringify(shown.board) !== JSON.stringify(typed)) restart(); // Undo or a move changed it
  drawCursor();
}

const keepFocus = (event) => event.preventDefault(); // or the phone's keyboard would close

const isOnBoard = ({ row, column }) => shown.board[row]?.[column] !== undefined;

const ahead = ({ row, column }, by) => (isDown ? { row: row + by, column } : { row, column: column + by });

function restart() {
  if (!shown) return;
  start = { board: shown.board, cursor };
  typed = shown.board;
  byId("square").value = GUARD;
  byId("square").setSelectionRange(GUARD.length, GUARD.length);
}

function moveTo(square) {
  if (isOnBoard(square)) cursor = square;
  restart();
  settle();
  drawCursor();
}

function turn() {
  isDown = !isDown;
  moveTo(cursor);
}

function takeText() {
  const text = byId("square").value;
  if (!shown) return;
  if (!text) return erase();
  let [board, square, isBlank, stranger] = [start.board, start.cursor, false, ""];
  const faces = shown.tiles.spell(text.replace(GUARD, "").replace(/[[\]]/g, ""));
  for (const [place, face] of faces.entries()) {
    const isGap = /[\s.]/.test(face);
    stranger = isGap || face === "?" || shown.tiles.has(face) ? "" : face;
    if (!stranger && !isOnBoard(square)) {
      byId("square").value = GUARD + faces.slice(0, place).join(""); // or Backspace would delete what cannot be seen
      break;
    }
    if (face === "?") isBlank = true;
    else if (!stranger) {
      const old = board[square.row][square.column];
      const isPlayedThrough = old?.face === face && !isBlank;
      if (!isPlayedThrough) board = withSquare(board, square, isGap ? null : { face, isBlank });
      [square, isBlank] = [ahead(square, 1), false];
    }
  }
  cursor = isOnBoard(square) ? square : ahead(square, -1);
  typed = board;
  say("typing-fault", stranger && `“${stranger}” is not a tile of this lexicon.`);
  actions.edit(board);
  drawCursor();
}

/** The square of the cursor if it has a tile, or else the one before it. */
function nearestSquare() {
  const behind = ahead(cursor, -1);
  return shown.board[cursor.row][cursor.column] || !isOnBoard(behind) ? cursor : behind;
}

function erase(square = nearestSquare()) {
  cursor = square;
  actions.edit(withSquare(shown.board, square, null));
  restart();
  drawCursor();
}

function toggleBlank() {
  const square = nearestSquare();
  const tile = shown.board[square.row][square.column];
  say("typing-fault", tile ? "" : "Choose a tile on the board first, or type ? before its letter.");
  if (tile) actions.edit(withSquare(shown.board, square, { ...tile, isBlank: !tile.isBlank }));
}

function takeKey(event) {
  if (!shown || event.altKey || event.ctrlKey || event.metaKey) return;
  const step = ARROWS[event.key];
  if (step) moveTo({ row: cursor.row + step[0], column: cursor.column + step[1] });
  else if (event.key === "Enter") actions.paint(cursor) || turn();
  else if (event.key === "Delete") erase(cursor);
  else if (event.key === "Home" || event.key === "End") moveTo(lineEnd(event.key === "End"));
  else return;
  event.preventDefault();
}

function lineEnd(isLast) {
  if (isDown) return { ...cursor, row: isLast ? shown.board.length - 1 : 0 };
  return { ...cursor, column: isLast ? shown.board[0].length - 1 : 0 };
}

function drawCursor() {
  byId("board").style.setProperty("--row", cursor.row);
  byId("board").style.setProperty("--column", cursor.column);
  byId("cursor").classList.toggle("down", isDown);
  say("direction", isDown ? "Down ↓" : "Across →");
  say("cursor-place", `${describeSquare(shown, cursor)}, typing ${isDown ? "down" : "across"}`);
}
