// Setting the premium squares by hand, as for a random Wordfeud board.

import { go } from "../shared/address.js";
import { byId, fill, html, markup, on } from "../shared/dom.js";
import { PREMIUMS } from "./grid.js";
import { withSquare } from "./position.js";

let layout;

export function startPremiums() {
  markup("premiums")`
    <summary>Set the premium squares</summary>
    <div id="palette" role="radiogroup" aria-label="The kind of square"></div>
    <p class="help">
      For a random board, as in Wordfeud: clear them, choose a kind, and click its squares. A second click takes one
      away. By keyboard, Enter sets the square of the cursor. Close this to type tiles again.
    </p>
    <div class="row">
      <button id="no-premiums" type="button">Clear them</button>
      <button id="own-premiums" type="button">Use the game's own</button>
    </div>`;
  const choices = Object.entries(PREMIUMS).map(([sign, { label, name }], place) => {
    const radio = html("input", { type: "radio", name: "premium", value: sign, checked: !place && "" });
    return html("label", { class: `check ${label}`, title: name }, radio, label);
  });
  fill("palette", ...choices);
  on("no-premiums", "click", () => layout && go({ layout: layout.join("/").replace(/[^/]/g, ".") }));
  on("own-premiums", "click", () => go({ layout: "" }));
}

/** Squares cannot be set for a record, which is reviewed on its game's own board. */
export function showPremiums(rows, isRecord) {
  layout = rows;
  byId("premiums").hidden = isRecord;
}

/** The layout with the chosen premium on that square, or null while the palette is shut. */
export function painted(square) {
  if (!byId("premiums").open || byId("premiums").hidden) return null;
  const sign = byId("palette").querySelector(":checked").value;
  const rows = layout.map((row) => [...row]);
  const changed = withSquare(rows, square, rows[square.row][square.column] === sign ? "." : sign);
  return changed.map((row) => row.join("")).join("/");
}
