// The menu of games.

import "./markup.js";
import { current } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, on, refill } from "../shared/dom.js";
import { get } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";
import { openGame, stepOf } from "./changes.js";
import { squaresOf } from "./position.js";
import { gameNamed, shownName } from "./shown.js";

const channel = new Channel("games-notice");

export function startGames(view) {
  on("game", "change", () => chooseGame(view, gameNamed(view.state, byId("game").value)));
}

export function drawGames({ state, update }) {
  channel.ask(
    "games",
    (signal) => get("games", {}, signal),
    ({ items }) => update({ games: items }),
  );
  refill("game", ...state.games.map(({ name, description }) => new Option(description, name)));
  byId("game").value = shownName(state);
}

/**
 * The menu never alters a game: it starts another, with the same tiles if they fit. Arrow keys in the menu select each
 * game on the way. So the tab remembers the boards that the menu has left, the latest first, and they return with
 * their size or their game.
 */
function chooseGame({ state }, game) {
  const { id, position, rack } = current();
  const kind = shownName(state);
  const rows = position ? squaresOf(position).split("/").length : (gameNamed(state, kind)?.rows ?? game.rows);
  const menu = recall("board menu");
  const earlier = menu?.id === id ? menu.left.filter((each) => each.kind !== kind) : [];
  const left = [{ ...stepOf(current()), id, kind, rows }, ...earlier];
  const fitting = left.find((each) => each.rows === game.rows) ?? {};
  const own = left.find((each) => each.kind === game.name);
  const tilesOf = (board) => board.record ?? squaresOf(board.position ?? "");
  if (own && tilesOf(own) === tilesOf(fitting)) openGame({ ...own, turn: fitting.turn, rack });
  else {
    const tiles = { position: squaresOf(fitting.position ?? ""), record: fitting.record, turn: fitting.turn };
    openGame({ ...tiles, game: game.name, layout: own?.layout, rack });
  }
  remember("board menu", { id: current().id, left });
}
