// Games in progress, kept on the device with the latest first. Each has an `id`, an `address`, the time that it was
// `changed`, and perhaps a `name` and a `kind`, which is the name of its game in the menu.

import { keep, kept } from "../shared/session.js";

const STORE = "board games";

export const keptGames = () => kept(STORE) ?? [];

export const keptGame = (id) => keptGames().find((game) => game.id === id);

const allBut = (id) => keptGames().filter((game) => game.id !== id);

/** Returns whether the device took it. An empty board that has no name is not kept. */
export function keepGame({ id, lexicon, game, layout, position, rack }, facts) {
  const address = { lexicon, game, layout, position, rack };
  const latest = { ...keptGame(id), ...facts, id, address, changed: Date.now() };
  return keep(STORE, latest.name || position || layout ? [latest, ...allBut(id)] : allBut(id));
}

export const forgetGame = (id) => keep(STORE, allBut(id));
