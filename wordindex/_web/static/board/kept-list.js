// "Your games": naming the game on the board, and opening or deleting the others that are kept.

import { current } from "../shared/address.js";
import { button, byId, html, on, refill, say } from "../shared/dom.js";
import { counted, dateAndTime } from "../shared/format.js";
import { keepWith, openGame } from "./changes.js";
import { forgetGame, keptGame, keptGames } from "./kept.js";
import { tileCount } from "./position.js";
import { gameNamed } from "./shown.js";

const USUAL_GAME = "scrabble";
const HELP = "Every game is kept on this device as you play, until you delete it.";
const REFUSED = "This browser refuses to store your games. Bookmark the address to keep this one.";

export function startKeptList(view) {
  on("name-form", "submit", () => {
    const name = byId("game-name").value.trim();
    if (!name) return;
    keepWith(view, { name });
    byId("game-name").value = "";
    if (!view.state.isStorageRefused) close();
  });
}

/** On an empty board, the list opens by itself. */
export function offerKeptGames() {
  const { id, position, layout, record } = current();
  if (!position && !layout && !record && !keptGame(id) && keptGames().length) byId("kept-games").open = true;
}

export function drawKeptList(view) {
  const games = keptGames();
  const own = games.find(({ id }) => id === current().id);
  const others = games.filter((game) => game !== own);
  const count = games.length ? ` (${games.length})` : "";
  const onBoard = own?.name ? `: playing “${own.name}”` : "";
  say("kept-title", view.state.isStorageRefused ? "Your games cannot be kept" : `Your games${count}${onBoard}`);
  say("kept-help", view.state.isStorageRefused ? REFUSED : HELP);
  byId("name-form").hidden = Boolean(current().record);
  refill("kept-list", ...others.map((game) => gameItem(view, game)));
}

function gameItem(view, { id, name = "Unnamed game", kind, address, changed }) {
  const open = () => {
    openGame({ ...address, id });
    close();
  };
  const remove = () => {
    if (!confirm(`Delete “${name}” from this device?`)) return;
    forgetGame(id);
    view.update({});
    byId("kept-title").focus();
  };
  const parts = [
    gameNamed(view.state, address.game || kind || USUAL_GAME)?.description,
    address.layout && "own premium squares",
    counted(tileCount(address.position), "tile"),
    address.rack?.toUpperCase(),
    dateAndTime(changed),
  ];
  const facts = html("small", {}, parts.filter(Boolean).join(", "));
  return html(
    "li",
    {},
    button(open, { class: "opener", value: JSON.stringify([id, address]) }, html("strong", {}, name), " ", facts),
    button(remove, { "aria-label": `Delete ${name}`, value: id }, "Delete"),
  );
}

function close() {
  byId("kept-games").open = false;
  byId("kept-title").focus();
}
