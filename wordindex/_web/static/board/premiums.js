// Setting the premium squares by hand, as for a random Wordfeud board.

import { current, draft } from "../shared/address.js";
import { byId, fill, html, on } from "../shared/dom.js";
import { change } from "./changes.js";
import { PREMIUMS } from "./grid.js";
import { withSquare } from "./position.js";
import { shownOf } from "./shown.js";

export function startPremiums(view) {
  const choices = Object.entries(PREMIUMS).map(([sign, { label, name }], place) => {
    const radio = html("input", { type: "radio", name: "premium", value: sign, checked: !place && "" });
    return html("label", { class: `check ${label}`, title: name }, radio, label);
  });
  fill("palette", ...choices);
  on("premiums", "toggle", () => view.update({}));
  on("no-premiums", "click", () => {
    const shown = shownOf(view.state);
    if (shown) change(view, { layout: shown.layout.join("/").replace(/[^/]/g, ".") });
  });
  on("own-premiums", "click", () => change(view, { layout: "" }));
}

/** Squares cannot be set for a record, which is reviewed on its game's own board. */
const isPainting = () => byId("premiums").open && !current().record;

export function drawPremiums() {
  byId("premiums").hidden = Boolean(current().record);
  // A quick second tap on a square turns the cursor. While premiums are being set it is ignored, or it would undo one.
  byId("squares").toggleAttribute("data-repeats", !isPainting());
}

/** Sets the chosen premium on that square, or takes it away. Returns false while the palette is shut. */
export function paint(view, square) {
  if (!isPainting()) return false;
  const sign = byId("palette").querySelector(":checked").value;
  const rows = shownOf(view.state).layout.map((row) => [...row]);
  const changed = withSquare(rows, square, rows[square.row][square.column] === sign ? "." : sign);
  change(view, { layout: changed.map((row) => row.join("")).join("/") }, draft);
  return true;
}
