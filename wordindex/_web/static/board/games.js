// The menu of games.

import "./markup.js";
import { current } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, on, refill } from "../shared/dom.js";
import { get } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";
import { change, currentId, openGame } from "./changes.js";
import { squaresOf } from "./position.js";
import { gameNamed, positionOf } from "./shown.js";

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

function shownName(state) {
  const { setting } = positionOf(state) ?? { setting: current() };
  const isRead = state.rules && !state.rules.setting.game && state.rules.setting.lexicon === state.lexicon?.name;
  return setting.game ?? (isRead ? state.rules.game : "");
}

/**
 * Arrow keys in the menu select each game on the way. So the tab remembers the tiles of each size of board, and the
 * premium squares that were set by hand for each game, and they return when that size or game does.
 */
function chooseGame(view, game) {
  const { position = "", record, turn, layout } = current();
  const left = shownName(view.state);
  const rows = position ? squaresOf(position).split("/").length : (gameNamed(view.state, left)?.rows ?? game.rows);
  const layouts = { ...recall("board layouts"), [left]: layout };
  remember("board layouts", layouts);
  const chosen = { game: game.name, layout: layouts[game.name] };
  if (rows === game.rows) return change(view, { ...chosen, position: squaresOf(position) });
  remember(`board of ${rows}`, { position: squaresOf(position), record, turn, id: currentId(view.state) });
  const { id, ...tiles } = recall(`board of ${game.rows}`) ?? {};
  openGame(view, { ...chosen, ...tiles }, id);
}
