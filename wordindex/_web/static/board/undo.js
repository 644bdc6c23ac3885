// Undo: the positions that led to this one. Every change of position changes the address, so that is what it watches.

import { go } from "../shared/address.js";
import { enable } from "../shared/dom.js";

const trail = [];

const isSame = (one, other) => ["position", "layout", "game", "record"].every((name) => one[name] === other?.[name]);

export function notePosition({ position, layout, game, record, turn, rack }) {
  const step = { position, layout, game, record, turn, rack };
  if (isSame(step, trail.at(-1))) trail.pop();
  trail.push(step);
  enable("undo", trail.length > 1);
}

/** Call it before the same position is rewritten in another spelling, so that Undo gains no step. */
export const forgetPosition = () => trail.pop();

export function undo() {
  if (trail.length < 2) return;
  trail.pop();
  go(trail.at(-1));
}
