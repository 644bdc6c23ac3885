// The view is drawn again whenever the pointer meets a move, but a button that is replaced loses its focus and its click.

import { byId, fill } from "../shared/dom.js";

/** Fills an element with what `make` returns, unless it was last filled for the same `key`. */
export function fillOnce(id, key, make) {
  if (byId(id).dataset.filledFor === JSON.stringify(key)) return;
  byId(id).dataset.filledFor = JSON.stringify(key);
  fill(id, ...make());
}
