// The server's refusals of a position or a record, in the page's own words.

import { gameNamed } from "./games.js";

const GAME_NAMES = /(?<=(?:layout of|row of|off the|the game) )[\w-]+(?:(?:,| or) [\w-]+)*/g;
const INSTEAD_OF_A_GAME_FILE = "This game $1. Scrabble takes any tiles, and its premium squares can be set by hand.";

const asInMenu = (name) => (gameNamed(name) ? `“${gameNamed(name).description}”` : name);

export function rethrowReworded(error) {
  const message = error.message
    .replace(/^\S+ (has no values .*); a game file.*/, INSTEAD_OF_A_GAME_FILE)
    .replace(/^The body is over/, "This text is over")
    .replace(GAME_NAMES, (names) => names.replace(/[\w-]+/g, asInMenu));
  throw Object.assign(error, { message });
}
