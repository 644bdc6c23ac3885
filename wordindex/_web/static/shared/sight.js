// Keeping what matters on the screen.

import { onMove } from "./address.js";

const MARGIN_PX = 8;

let held = null; // the `elements` that were last brought into sight, their `tops`, and the `scrollY` that showed them

/**
 * Scrolls as little as it must to show the elements. If not all fit, the first wins. Hidden ones are skipped.
 * A late answer may push them away, so they are followed until the user does something.
 */
export function bringIntoSight(...elements) {
  const shown = elements.filter((each) => each?.offsetHeight);
  for (const element of [...shown].reverse()) {
    const isTall = element.getBoundingClientRect().height > visualViewport.height;
    element.scrollIntoView({ block: isTall ? "start" : "nearest" });
    // An on-screen keyboard covers the foot of the window. The visual viewport is the part that it leaves.
    const { top, bottom } = element.getBoundingClientRect();
    const covered = bottom - (visualViewport.offsetTop + visualViewport.height);
    const roomAbove = top - visualViewport.offsetTop;
    if (covered > 1 && roomAbove > 0) scrollBy(0, Math.min(covered + MARGIN_PX, roomAbove));
  }
  held = { elements: shown, tops: topsOf(shown), scrollY };
}

/** From the top of the page, so that scrolling does not change them. */
const topsOf = (elements) => elements.map((each) => each.getBoundingClientRect().top + scrollY);

function follow() {
  const hasMoved = held && topsOf(held.elements).some((top, place) => Math.abs(top - held.tops[place]) > 1);
  if (hasMoved) bringIntoSight(...held.elements);
}

function letGo() {
  held = null;
}

new MutationObserver(follow).observe(document.body, { subtree: true, childList: true, attributes: true });
onMove(letGo);
for (const type of ["pointerdown", "keydown"]) addEventListener(type, letGo, { capture: true });
addEventListener("scroll", () => scrollY !== held?.scrollY && letGo());
