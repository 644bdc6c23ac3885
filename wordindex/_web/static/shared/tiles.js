// A lexicon's tiles: reading and writing them, and drawing them.

import { html } from "./dom.js";

/** A tile is `{ face, isBlank }`. */
export class TileSet {
  #byFace;
  #byWriting = new Map();
  #longestFirst;

  constructor(described) {
    this.#byFace = new Map(described.map((each) => [each.face, each]));
    this.#longestFirst = [...this.#byFace.keys()].sort((one, other) => other.length - one.length);
    for (const { face, shown, as_blank } of described) {
      this.#byWriting.set(as_blank, { face, isBlank: true }).set(shown, { face, isBlank: false });
    }
    this.language = this.#byFace.has("İ") ? "tr" : "en"; // the capital of i depends on it
  }

  pointsOf({ face, isBlank }) {
    return isBlank ? 0 : this.#byFace.get(face)?.points;
  }

  /** Reads tiles as the server writes them: A or [CH], and for a blank a, [ch] or [?א]. */
  read(written) {
    return (written.match(/\[[^\]]+\]|./gu) ?? []).map((one) => this.#byWriting.get(one) ?? { face: one });
  }

  write({ face, isBlank }) {
    return this.#byFace.get(face)?.[isBlank ? "as_blank" : "shown"] ?? face;
  }

  /** The accented letters of a text that no tile has: with English tiles, "smör" gives ["Ö"]. */
  strangeAccents(text) {
    const [known, letters] = [this.#longestFirst.join(""), new Set(text.normalize().toLocaleUpperCase(this.language))];
    return [...letters].filter((letter) => /\p{M}/u.test(letter.normalize("NFD")) && !known.includes(letter));
  }

  /** The faces of typed text, in any letter case. An accent that no tile has is dropped, and other signs stay. */
  spell(text) {
    const known = this.#longestFirst.join("");
    const plain = (letter) => (known.includes(letter) ? letter : letter.normalize("NFD").replace(/\p{M}/gu, ""));
    let rest = [...text.normalize().toLocaleUpperCase(this.language)].map(plain).join("");
    const faces = [];
    while (rest) {
      faces.push(this.#longestFirst.find((face) => rest.startsWith(face)) ?? [...rest][0]);
      rest = rest.slice(faces.at(-1).length);
    }
    return faces;
  }

  has(face) {
    return this.#byFace.has(face);
  }
}

/** Large tiles in one line, which shrink to fit. `onBoard` has the places of those that the rack did not give. */
export function tileRow(tiles, tileSet, label, onBoard = []) {
  const drawn = tiles.map((tile, place) => {
    const kinds = ["tile", tile.isBlank && "blank", onBoard.includes(place) && "on-board"];
    return html("span", { class: kinds.filter(Boolean).join(" ") }, tile.face, html("sub", {}, tileSet.pointsOf(tile)));
  });
  const row = html("span", { class: "tiles", role: "img", "aria-label": label }, ...drawn);
  row.style.setProperty("--count", tiles.length);
  return row;
}

/** A word in text, with its blanks and its letters from the board marked. */
export function letters(tiles, onBoard = []) {
  return tiles.map(({ face, isBlank }, place) => {
    if (onBoard.includes(place)) return html("span", { class: "on-board", title: "on the board" }, face);
    return isBlank ? html("span", { class: "blank", title: "blank" }, face) : face;
  });
}
