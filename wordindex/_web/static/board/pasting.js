// Pasting a position or a record, into the box or onto a square.

import { current, go } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { byId, markup, on } from "../shared/dom.js";
import { post } from "../shared/server.js";
import { unlessEmpty } from "./position.js";
import { rethrowReworded } from "./refusals.js";

let channel;

export function startPasting(chosenLexicon) {
  markup("board-paster")`
    <summary>Paste a position or a game</summary>
    <form id="position-form">
      <label>A line of CGP, a typed grid, or a GCG record
        <textarea id="position-text" rows="5" spellcheck="false" required></textarea>
      </label>
      <button class="more">Show it</button>
    </form>
    <div id="position-notice" class="notice"></div>`;
  channel = new Channel("position-notice");
  on("position-form", "submit", () => readPasted(chosenLexicon()));
  on("square", "paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (!/[/\n]/.test(text.trim())) return; // a word, to lay as if it were typed
    event.preventDefault();
    byId("position-text").value = text;
    readPasted(chosenLexicon());
  });
}

function readPasted(lexicon) {
  const [text, { game, layout }] = [byId("position-text").value, current()];
  if (!lexicon) return;
  byId("board-paster").open = true;
  channel.act(
    (signal) => post("page/position", { text, game, layout, lexicon: lexicon.name }, signal).catch(rethrowReworded),
    (read) => {
      const position = { position: unlessEmpty(read.position), rack: read.rack || current().rack, record: "" };
      go({ turn: "", ...(read.is_record ? { record: text, position: "", rack: "", layout: "" } : position) });
      const isInBox = document.activeElement !== byId("square");
      byId("board-paster").open = false;
      if (isInBox) byId("board-paster").querySelector("summary").focus({ preventScroll: true });
      byId("board-tools").scrollIntoView({ block: "nearest" });
    },
  );
}
