// The menu of games.

import { current, go } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, fill, on } from "../shared/dom.js";
import { get } from "../shared/server.js";
import { squaresOf } from "./position.js";

// Arrow keys in the menu select each game on the way. What was on the board is kept here, so that passing through
// another game loses neither the tiles nor the premium squares that were set by hand.
const leftBySize = {};
const layouts = {};
let channel;
let games = [];
let shown; // a game's name

export const gameNamed = (name) => games.find((game) => game.name === name);

export function startGames() {
  channel = new Channel("games-notice");
  on("game", "change", () => {
    const game = gameNamed(byId("game").value);
    const { position = "", record, turn, layout } = current();
    layouts[shown] = layout;
    const rows = position ? squaresOf(position).split("/").length : gameNamed(shown)?.rows;
    leftBySize[rows ?? game.rows] = { position: squaresOf(position), record, turn };
    go({ game: game.name, layout: layouts[game.name], position: "", record: "", turn: "", ...leftBySize[game.rows] });
  });
}

export function askGames(redraw) {
  channel.ask(
    "games",
    (signal) => get("games", {}, signal),
    ({ items }) => {
      games = items;
      fill("game", ...games.map(({ name, description }) => new Option(description, name)));
      redraw();
    },
  );
}

export function showGame(name) {
  shown = name;
  byId("game").value = name;
}
