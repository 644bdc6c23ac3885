// The positions that led to this one. It watches the address, so that no kind of change can escape it.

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

/** For a position that is about to be spelled another way. */
export const forgetPosition = () => trail.pop();

export function undo() {
  if (trail.length < 2) return;
  trail.pop();
  go(trail.at(-1));
}
