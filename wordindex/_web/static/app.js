// Shows the view that the address names.

import { addressState, lastAddresses } from "./api.js";
import { byId } from "./dom.js";
import { startSet } from "./set.js";
import { startWords } from "./words.js";

const state = addressState();
const view = state.view === "set" ? "set" : "words";
for (const each of ["words", "set"]) {
  const tab = byId(`${each}-tab`);
  if (each === view) tab.addEventListener("click", (event) => event.preventDefault());
  else tab.href = lastAddresses()[each] ?? tab.href;
}
byId(`${view}-view`).hidden = false;
byId(`${view}-tab`).setAttribute("aria-current", "page");
(view === "set" ? startSet : startWords)(state);
