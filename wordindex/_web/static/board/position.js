// A position as rows of tiles, with null for an empty square, and as the CGP that the address holds.

export const squaresOf = (cgp) => cgp.split(" ")[0];

/** What follows the board in a line of CGP, such as another bonus. */
export const operationsOf = (cgp) => cgp.replace(/^\S*/, "");

/** The rows of tiles, or null if they do not fit the layout. It reads only CGP as the server writes it. */
export function readBoard(cgp, layout, tileSet) {
  if (!cgp) return layout.map((row) => [...row].map(() => null));
  const readRun = (run) => (/\d/.test(run) ? Array(Math.min(run, 99)).fill(null) : tileSet.read(run));
  const texts = squaresOf(cgp).split("/");
  const board = texts.map((text) => (text.match(/\d+|\D+/g) ?? []).flatMap(readRun));
  const fits = board.length === layout.length && board.every((row) => row.length === layout[0].length);
  return fits ? board : null;
}

export function writeBoard(board, tileSet) {
  const written = (row) => row.map((tile) => (tile ? tileSet.write(tile) : "\n")).join("");
  return board.map((row) => written(row).replace(/\n+/g, (run) => run.length)).join("/");
}

/** The address leaves out a board with no tiles. */
export const unlessEmpty = (cgp) => (/^[\d/]*$/.test(cgp) ? "" : cgp);

export const withSquare = (rows, { row, column }, value) => rows.with(row, rows[row].with(column, value));

export const columnName = (column) => String.fromCharCode(65 + column);

export const tileCount = (cgp = "") => squaresOf(cgp).match(/\[[^\]]+\]|[^\d/]/gu)?.length ?? 0;
