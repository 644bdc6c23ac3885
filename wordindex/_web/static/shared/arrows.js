// A list or a grid of buttons as one stop for the Tab key, with the arrow keys inside.

import { byId } from "./dom.js";

/** Call this after adding buttons. Tab then stops at just one of them: the same as before, or else the first. */
export function keepOneTabStop(id) {
  for (const added of byId(id).querySelectorAll("button:not([tabindex])")) added.tabIndex = -1;
  if (!byId(id).querySelector("button[tabindex='0']")) byId(id).querySelector("button")?.setAttribute("tabindex", 0);
}

/** One button must have a `tabindex` of 0, and the rest -1, as `keepOneTabStop` leaves them. */
export function walkWithArrows(id) {
  const group = byId(id);
  const buttons = () => [...group.querySelectorAll("button")];
  group.addEventListener("focusin", ({ target }) => {
    for (const each of buttons()) each.tabIndex = each === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    const columns = getComputedStyle(group).gridTemplateColumns.split(" ").length;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    buttons()[buttons().indexOf(event.target) + move]?.focus();
  });
}
