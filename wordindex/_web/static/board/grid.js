// Drawing the board.

import { byId, fill, html } from "../shared/dom.js";
import { columnName } from "./position.js";

export const PREMIUMS = {
  d: { label: "DL", name: "double letter" },
  t: { label: "TL", name: "triple letter" },
  q: { label: "QL", name: "quadruple letter" },
  D: { label: "DW", name: "double word" },
  T: { label: "TW", name: "triple word" },
  Q: { label: "QW", name: "quadruple word" },
};

/** `preview` is the board after a move, whose new tiles are highlighted. */
export function drawBoard({ board, layout, points }, preview) {
  const rows = byId("squares").tBodies[0]?.rows;
  const isSameSize = rows?.length === layout.length && rows[0].cells.length === layout[0].length + 1;
  if (!isSameSize) fill("squares", ...emptySquares(layout));
  byId("board").style.setProperty("--columns", layout[0].length);
  const cells = [...byId("squares").tBodies[0].rows].map((row) => [...row.cells].slice(1));
  const centre = [layout.length >> 1, layout[0].length >> 1].join();
  cells.forEach((cellsOfRow, row) => {
    cellsOfRow.forEach((cell, column) => {
      const tile = board[row][column] ?? preview?.[row][column];
      const premium = PREMIUMS[layout[row][column]];
      const isCentre = `${row},${column}` === centre;
      const kinds = tile
        ? ["filled", tile.isBlank && "blank", !board[row][column] && "previewed", tile.face.length > 1 && "long"]
        : [premium?.label, isCentre && "centre"];
      cell.className = kinds.filter(Boolean).join(" ");
      const worth = tile && !tile.isBlank ? (points[tile.face] ?? "") : "";
      const text = tile ? tile.face : isCentre ? "★" : (premium?.label ?? "");
      // Redraw only a square that changed: a click is lost if its target is replaced between press and release.
      if (cell.textContent !== `${text}${worth}`) cell.replaceChildren(text, html("sub", {}, worth));
    });
  });
}

export function describeSquare({ board, layout }, { row, column }) {
  const tile = board[row][column];
  const held = tile ? `${tile.isBlank ? "blank " : ""}${tile.face}` : (PREMIUMS[layout[row][column]]?.name ?? "empty");
  return `${columnName(column)}${row + 1}, ${held}`;
}

export function squareAt(target) {
  const cell = target.closest("tbody td");
  return cell && { row: cell.parentElement.sectionRowIndex, column: cell.cellIndex - 1 };
}

function emptySquares(layout) {
  const cells = layout.map((row) => [...row].map(() => html("td", {})));
  const names = cells[0].map((_, column) => html("th", { scope: "col" }, columnName(column)));
  const rows = cells.map((row, at) => html("tr", {}, html("th", { scope: "row" }, at + 1), ...row));
  return [html("thead", {}, html("tr", {}, html("td", {}), ...names)), html("tbody", {}, ...rows)];
}
