// Games in progress, kept on the device with the latest first. Each has an `id`, an `address`, and perhaps a `name`.

import { keep, kept } from "../shared/session.js";

const STORE = "board games";
export const MOST_UNNAMED = 10;

export const keptGames = () => kept(STORE) ?? [];

/** Whether two addresses show the same board, whatever the rack or the turn. */
export const isSamePlace = (one, other) =>
  ["position", "layout", "game", "record"].every((name) => (one[name] || "") === (other[name] || ""));

/** The kept game that this address shows, if any. An empty board matches none. */
export const keptAt = (address) =>
  hasContent(address) ? keptGames().find((game) => isSamePlace(game.address, address)) : undefined;

const hasContent = ({ position, layout }) => Boolean(position || layout);

/** Returns whether the device took it. A record is not kept, nor is an empty board that has no name. */
export function keepGame(id, { lexicon, game, layout, position, rack, record }, name) {
  if (record) return true;
  const address = { lexicon, game, layout, position, rack };
  const latest = { id, address, name: name ?? keptGames().find((each) => each.id === id)?.name, changed: Date.now() };
  const games = [
    ...(latest.name || hasContent(address) ? [latest] : []),
    ...keptGames().filter((each) => each.id !== id),
  ];
  const tooOld = games.filter((each) => !each.name).slice(MOST_UNNAMED);
  return keep(
    STORE,
    games.filter((each) => !tooOld.includes(each)),
  );
}

export const forgetGame = (id) =>
  keep(
    STORE,
    keptGames().filter((game) => game.id !== id),
  );
