// Typing onto the squares. A phone's keyboard sends no usable key events, and rewrites the word that it is composing.
// So a real text field lies over the cursor, and its whole text is laid out afresh from where the typing began.
//
// The state's `run` is that typing: the `board` and the `cursor` at its start, the `squares` that it has made of them,
// the place in the text of its `last` tile, and the places that the Blank button has `flipped`.

import { draft, settle } from "../shared/address.js";
import { byId, on, say } from "../shared/dom.js";
import { layTiles } from "./changes.js";
import { describeSquare, squareAt } from "./grid.js";
import { withSquare, writeBoard } from "./position.js";
import { paint } from "./premiums.js";
import { shownOf } from "./shown.js";

const GUARD = " "; // stands before the text, so that Backspace has something to delete even when none was typed
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function startTyping(view) {
  const onBoard = (id, type, action) =>
    on(id, type, (event) => {
      const shown = shownOf(view.state);
      if (shown) action({ view, ...shown, cursor: cursorOf(view.state, shown), isDown: view.state.isDown }, event);
    });
  onBoard("squares", "click", chooseSquare);
  onBoard("square", "input", (typist) =>
    byId("square").value ? layText(typist) : erase(typist, nearestSquare(typist)),
  );
  onBoard("square", "keydown", takeKey);
  onBoard("direction", "click", turn);
  onBoard("mark-blank", "click", toggleBlank);
  on("square", "blur", settle);
  on("square", "focus", caretToEnd);
  for (const id of ["squares", "direction", "mark-blank"]) on(id, "mousedown", keepFocus);
}

/** A run of typing lasts until something else changes the board, such as Undo or a move. */
export function runAfterAddress(state) {
  const shown = shownOf(state);
  return shown && state.run?.squares === writeBoard(shown.board, shown.tiles) ? state.run : null;
}

export function drawCursor(state, shown) {
  const [cursor, { isDown }] = [cursorOf(state, shown), state];
  if (!state.run && byId("square").value !== GUARD) byId("square").value = GUARD;
  byId("board").style.setProperty("--row", cursor.row);
  byId("board").style.setProperty("--column", cursor.column);
  byId("cursor").classList.toggle("down", isDown);
  say("direction", isDown ? "Down ↓" : "Across →");
  say("cursor-place", `${describeSquare(shown, cursor)}, typing ${isDown ? "down" : "across"}`);
}

const keepFocus = (event) => event.preventDefault(); // or the phone's keyboard would close

const caretToEnd = ({ target }) => target.setSelectionRange(target.value.length, target.value.length);

const isOnBoard = (board, { row, column }) => board[row]?.[column] !== undefined;

const cursorOf = ({ cursor }, { board }) =>
  cursor && isOnBoard(board, cursor) ? cursor : { row: board.length >> 1, column: board[0].length >> 1 };

const ahead = ({ row, column }, isDown, by = 1) => (isDown ? { row: row + by, column } : { row, column: column + by });

// Below, a `typist` is the `view`, what is shown on the board, the `cursor` and `isDown`.

function moveTo({ view, board, cursor }, square, others) {
  settle();
  view.update({ cursor: isOnBoard(board, square) ? square : cursor, run: null, ...others });
}

const turn = (typist) => moveTo(typist, typist.cursor, { isDown: !typist.isDown });

function chooseSquare(typist, { target }) {
  const square = squareAt(target);
  if (!square) return;
  const isAgain = square.row === typist.cursor.row && square.column === typist.cursor.column;
  const wasTyping = document.activeElement === byId("square");
  moveTo(typist, square);
  if (paint(typist.view, square)) return;
  if (isAgain && wasTyping) turn(typist);
  byId("square").focus();
}

function layText({ view, tiles, isDown, ...now }, run = view.state.run) {
  const start = run ?? { board: now.board, cursor: now.cursor, flipped: [] };
  const faces = tiles.spell(byId("square").value.replace(GUARD, "").replace(/[[\]]/g, ""));
  const flipped = start.flipped.filter((place) => place < faces.length);
  let [board, square, isBlank, stranger, last] = [start.board, start.cursor, false, "", null];
  for (const [place, face] of faces.entries()) {
    const isGap = /[\s.]/.test(face);
    stranger = isGap || face === "?" || tiles.has(face) ? "" : face;
    if (!stranger && !isOnBoard(board, square)) {
      byId("square").value = GUARD + faces.slice(0, place).join(""); // or Backspace would delete what cannot be seen
      break;
    }
    if (face === "?") isBlank = true;
    else if (!stranger) {
      const old = board[square.row][square.column];
      isBlank ||= old?.face === face && old.isBlank; // a blank that is played through stays one
      board = withSquare(board, square, isGap ? null : { face, isBlank: isBlank !== flipped.includes(place) });
      [square, isBlank, last] = [ahead(square, isDown), false, isGap ? null : place];
    }
  }
  const squares = writeBoard(board, tiles);
  view.update({
    run: { ...start, squares, last, flipped },
    cursor: isOnBoard(board, square) ? square : ahead(square, isDown, -1),
    typingFault: stranger && `“${stranger}” is not a tile of this lexicon.`,
  });
  layTiles(view, squares, {}, draft);
}

/** The square of the cursor if it has a tile, or else the one before it. */
function nearestSquare({ board, cursor, isDown }) {
  const behind = ahead(cursor, isDown, -1);
  return board[cursor.row][cursor.column] || !isOnBoard(board, behind) ? cursor : behind;
}

function putTile({ view, board, tiles }, square, tile, others) {
  view.update({ run: null, typingFault: "", ...others });
  layTiles(view, writeBoard(withSquare(board, square, tile), tiles), {}, draft);
}

const erase = (typist, square) => putTile(typist, square, null, { cursor: square });

/** It marks the tile that was just typed, even if the cursor has moved on to another. */
function toggleBlank(typist) {
  const { run } = typist.view.state;
  if (run && run.last !== null) {
    const others = run.flipped.filter((place) => place !== run.last);
    return layText(typist, { ...run, flipped: run.flipped.includes(run.last) ? others : [...others, run.last] });
  }
  const square = nearestSquare(typist);
  const tile = typist.board[square.row][square.column];
  if (tile) putTile(typist, square, { ...tile, isBlank: !tile.isBlank });
  else typist.view.update({ typingFault: "Choose a tile on the board first, or type ? before its letter." });
}

function takeKey(typist, event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const [{ cursor }, step] = [typist, ARROWS[event.key]];
  if (step) moveTo(typist, { row: cursor.row + step[0], column: cursor.column + step[1] });
  else if (event.key === "Enter") paint(typist.view, cursor) || turn(typist);
  else if (event.key === "Delete") erase(typist, cursor);
  else if (event.key === "Home" || event.key === "End") moveTo(typist, lineEnd(typist, event.key === "End"));
  else return;
  event.preventDefault();
}

function lineEnd({ board, cursor, isDown }, isLast) {
  if (isDown) return { ...cursor, row: isLast ? board.length - 1 : 0 };
  return { ...cursor, column: isLast ? board[0].length - 1 : 0 };
}
