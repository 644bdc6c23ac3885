// "Your games": naming the game on the board, and opening or deleting the others that are kept.

import { current } from "../shared/address.js";
import { button, byId, html, on, refill, say } from "../shared/dom.js";
import { counted, dateAndTime } from "../shared/format.js";
import { change, currentId, openGame } from "./changes.js";
import { forgetGame, keepGame, keptGames, MOST_UNNAMED } from "./kept.js";
import { tileCount } from "./position.js";

const HELP = `Every game is kept on this device as you play; of those with no name, the last ${MOST_UNNAMED}. Clear starts another.`;
const REFUSED = "This browser refuses to store your games. Bookmark the address to keep this one.";

export function startKeptList(view) {
  on("name-form", "submit", () => {
    const name = byId("game-name").value.trim();
    if (!name) return;
    change(view, {}); // a game from a shared address has no id until it is changed
    const isKept = keepGame(currentId(view.state), current(), name);
    byId("game-name").value = "";
    view.update({ isStorageRefused: !isKept });
    if (isKept) close();
  });
  addEventListener("storage", () => view.update({})); // another tab has changed them
}

/** On an empty board, the list opens by itself. */
export function offerKeptGames() {
  const { position, layout, record } = current();
  if (!position && !layout && !record && keptGames().length) byId("kept-games").open = true;
}

export function drawKeptList(view) {
  const games = keptGames();
  const own = games.find(({ id }) => id === currentId(view.state));
  const others = games.filter((game) => game !== own);
  const count = games.length ? ` (${games.length})` : "";
  const onBoard = own?.name ? `: playing “${own.name}”` : "";
  say("kept-title", view.state.isStorageRefused ? "Your games cannot be kept" : `Your games${count}${onBoard}`);
  say("kept-help", view.state.isStorageRefused ? REFUSED : HELP);
  byId("name-form").hidden = Boolean(current().record);
  refill("kept-list", ...others.map((game) => gameItem(view, game)));
}

function gameItem(view, { id, name = "Unnamed game", address, changed }) {
  const open = () => {
    openGame(view, { game: "", layout: "", rack: "", ...address }, id);
    close();
  };
  const remove = () => {
    if (!confirm(`Delete “${name}” from this device?`)) return;
    forgetGame(id);
    view.update({});
    byId("kept-title").focus();
  };
  const parts = [counted(tileCount(address.position), "tile"), address.rack?.toUpperCase(), dateAndTime(changed)];
  const facts = html("small", {}, parts.filter(Boolean).join(", "));
  return html(
    "li",
    {},
    button(open, { class: "opener", value: JSON.stringify([id, address]) }, html("strong", {}, name), " ", facts),
    button(remove, { "aria-label": `Delete ${name}` }, "Delete"),
  );
}

function close() {
  byId("kept-games").open = false;
  byId("kept-title").focus();
}
