// Taking a position or a record from the box, from a file, or from a paste onto a square.

import "./markup.js";
import { current } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, on } from "../shared/dom.js";
import { number } from "../shared/format.js";
import { Failure, post } from "../shared/server.js";
import { bringIntoSight } from "../shared/sight.js";
import { keepWith, openGame } from "./changes.js";
import { unlessEmpty } from "./position.js";

const MOST_FILE_BYTES = 48_000; // in base64, this just fits the server's limit for a request

const channel = new Channel("position-notice");

export function startPasting(view) {
  on("position-form", "submit", () => read(view, () => ({ text: byId("position-text").value })));
  on("square", "paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!/[/\n]/.test(text.trim())) return; // a word, to lay as if it were typed
    event.preventDefault();
    byId("position-text").value = text;
    read(view, () => ({ text }));
  });
  on("position-file", "change", ({ target }) => {
    const [file] = target.files;
    target.value = ""; // so that the same file can be chosen again
    if (file) read(view, async () => ({ file: await asBase64(file) }));
  });
}

/** The server gets the bytes, because it knows the code pages that the lexicon's language is saved in. */
async function asBase64(file) {
  if (file.size > MOST_FILE_BYTES) {
    throw new Failure(`“${file.name}” is over the limit of ${number(MOST_FILE_BYTES)} bytes for a game.`, 413);
  }
  return btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
}

function explainLength(error) {
  throw error.status === 413 ? new Failure("This text is over the limit of 64 KiB for a game.", 413) : error;
}

/** `source` gives the `text` or the `file`. */
function read(view, source) {
  const { lexicon = view.state.lexicon?.name, game, layout } = current(); // it need not wait for the lexicon's tiles
  const setting = { game, layout, lexicon, is_pasted: true };
  byId("board-paster").open = true;
  channel.act(
    async (signal) => post("page/position", { ...(await source()), ...setting }, signal).catch(explainLength),
    (found) => {
      const isInBox = document.activeElement !== byId("square");
      byId("board-paster").open = false;
      if (isInBox) byId("board-paster").querySelector("summary").focus({ preventScroll: true });
      bringIntoSight(byId("board-tools"));
      if (found.record) return openGame({ record: found.record, game: found.game });
      const rules = found.names_game ? {} : { game, layout };
      openGame({ ...rules, position: unlessEmpty(found.position), rack: found.rack || current().rack });
      keepWith(view, { kind: found.game });
    },
  );
}
