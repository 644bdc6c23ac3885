// Drawing Set's cards.

import { walkWithArrows } from "../shared/arrows.js";
import { byId, html, svg } from "../shared/dom.js";

const SHAPES = { D: "diamond", O: "oval", S: "squiggle" };
const COLOURS = { R: "red", P: "purple", G: "green" };
const SHADINGS = { O: "open", H: "hatched", F: "filled" };
const OUTLINES = {
  D: "M0-22L11 0 0 22-11 0Z",
  O: "M-10-12a10 10 0 0 1 20 0v24a10 10 0 0 1-20 0Z",
  S: "M-9-19C-2-25 10-19 9-9 8-1 4 4 10 15 13 23-6 25-9 12-11 3-3-3-8-12-10-15-11-17-9-19Z",
};

export const DECK = Object.keys(COLOURS).flatMap((colour) =>
  Object.keys(SHAPES).flatMap((shape) =>
    Object.keys(SHADINGS).flatMap((shading) => [1, 2, 3].map((number) => shape + colour + number + shading)),
  ),
);

export function drawCard(card) {
  const [shape, colour, number, shading] = card;
  const name = `${number} ${COLOURS[colour]} ${SHADINGS[shading]} ${SHAPES[shape]}${number > 1 ? "s" : ""}`;
  const fill = { O: "none", H: `url(#hatch-${colour})`, F: "currentColor" }[shading];
  const shapes = Array.from({ length: number }, (_, place) =>
    svg("path", { d: OUTLINES[shape], fill, transform: `translate(${50 + 28 * (place - (number - 1) / 2)} 27)` }),
  );
  const picture = svg("svg", { class: colour, viewBox: "0 0 100 54", role: "img", "aria-label": name }, ...shapes);
  // The caption names the colour, for those who cannot tell the three apart.
  const caption = [html("span", { class: "code" }, `${card} `), html("span", { "aria-hidden": true }, COLOURS[colour])];
  return html("span", { class: "card" }, picture, html("span", { class: "caption" }, ...caption));
}

/**
 * Makes an element a group of cards to press.
 * Returns a function that shows `cards`, with `marksOf(card)` saying which are `isPressed`, and each one's `kind`.
 */
export function cardGroup(id, onPress) {
  const group = byId(id);
  let shown = [];
  group.addEventListener("click", ({ target }) => {
    const pressed = target.closest("button");
    if (pressed) onPress(pressed.dataset.card);
  });
  walkWithArrows(id);
  return (cards, marksOf) => {
    if (cards.join() !== shown.join()) {
      const drawn = (card, place) =>
        html("button", { type: "button", "data-card": card, tabindex: place ? -1 : 0 }, drawCard(card));
      group.replaceChildren(...cards.map(drawn));
      shown = cards;
    }
    for (const each of group.children) {
      const { isPressed, kind } = marksOf(each.dataset.card);
      each.setAttribute("aria-pressed", isPressed);
      each.className = kind || "";
    }
  };
}

export const cardButton = (id, card) => byId(id).querySelector(`[data-card="${card}"]`);
