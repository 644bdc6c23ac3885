// Keeping what matters on the screen.

const MARGIN_PX = 8;

/** Scrolls as little as it must to show the elements. If not all fit, the first wins. Hidden ones are skipped. */
export function bringIntoSight(...elements) {
  for (const element of elements.filter((each) => each?.getClientRects().length).reverse()) {
    const isTall = element.getBoundingClientRect().height > visualViewport.height;
    element.scrollIntoView({ block: isTall ? "start" : "nearest" });
    // An on-screen keyboard covers the foot of the window. The visual viewport is the part that it leaves.
    const { top, bottom } = element.getBoundingClientRect();
    const covered = bottom - (visualViewport.offsetTop + visualViewport.height);
    const roomAbove = top - visualViewport.offsetTop;
    if (covered > 1 && roomAbove > 0) scrollBy(0, Math.min(covered + MARGIN_PX, roomAbove));
  }
}
