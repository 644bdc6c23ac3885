// Says where a rack may not be read as it was meant. C and H are two tiles, so this offers [CH] if there is such a tile.
// And "smörgås" on English tiles loses its accents, so this names them.

import { button, byId, refill } from "./dom.js";

/** Call it whenever the rack's field is drawn. The hint is the element FIELD-hint. */
export function hintAtRack(fieldId, tileSet) {
  const [field, hintId] = [byId(fieldId), `${fieldId}-hint`];
  const joined = withLongTiles(field.value, tileSet);
  if (joined.split("[").length === field.value.split("[").length) {
    const strange = tileSet.strangeAccents(field.value).join(" or ");
    return strange ? refill(hintId, `This lexicon's tiles have no ${strange}.`) : refill(hintId);
  }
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
