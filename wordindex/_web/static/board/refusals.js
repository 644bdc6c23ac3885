// The server's refusals and warnings about a position or a record, in the page's own words.

import { post } from "../shared/server.js";
import { gameNamed } from "./shown.js";

const GAME_NAMES = /(?<=(?:layout of|row of|off the|the game|, and not|those of) )[\w-]+(?:(?:,| or) [\w-]+)*/g;
const INSTEAD_OF_A_GAME_FILE = "This game $1. Scrabble takes any tiles, and its premium squares can be set by hand.";

/** The names of the games that a message mentions. */
export const gamesIn = (state, message) =>
  (message.match(GAME_NAMES) ?? []).flatMap((names) => names.match(/[\w-]+/g)).filter((name) => gameNamed(state, name));

export function reworded(state, message) {
  const asInMenu = (name) => (gameNamed(state, name) ? `“${gameNamed(state, name).description}”` : name);
  return message
    .replace(/^\S+ (has no values .*); a game file.*/, INSTEAD_OF_A_GAME_FILE)
    .replace(/^The body is over/, "This text is over")
    .replace(GAME_NAMES, (names) => names.replace(/[\w-]+/g, asInMenu));
}

/** Posts to one of the page's routes, and rewords a refusal. */
export const postReworded = (state, path, body, signal) =>
  post(path, body, signal).catch((error) => {
    throw Object.assign(error, { message: reworded(state, error.message) });
  });
