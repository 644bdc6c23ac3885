// In a rack, C and H are two tiles. Where the lexicon also has the one tile [CH], this offers it.

import { button, byId, html, refill } from "./dom.js";

/** Call it whenever the rack's field is drawn. The hint is the element FIELD-hint, which it adds if there is none. */
export function suggestLongTiles(fieldId, tileSet) {
  const [field, hintId] = [byId(fieldId), `${fieldId}-hint`];
  if (!byId(hintId)) field.closest("label").after(html("p", { id: hintId, class: "help rack-hint", role: "status" }));
  const joined = withLongTiles(field.value, tileSet);
  if (joined.split("[").length === field.value.split("[").length) return refill(hintId);
  const use = () => {
    field.value = joined;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
  };
  refill(hintId, "Each letter counts as a tile. You may mean ", button(use, { class: "word" }, joined));
}

/** "chico" gives "[CH]ICO". What is in brackets already, or after an open bracket, stays. */
const withLongTiles = (rack, tileSet) =>
  rack.replace(/\[[^\]]*\]?|[^[]+/g, (part) => {
    if (part.startsWith("[")) return part;
    return tileSet
      .spell(part)
      .map((face) => tileSet.write({ face }))
      .join("");
  });
