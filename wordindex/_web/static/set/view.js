// The Set view: the solver with its history, and the puzzle to play.

import { hrefOf } from "../shared/address.js";
import { byId, markup } from "../shared/dom.js";
import { refreshHistory, showHistory, startHistory } from "./history.js";
import { isUnderWay, sendGames, showPlay, startPlay } from "./play.js";
import { refreshRecord, showRecord, startRecord } from "./record.js";
import { showSolver, startSolver } from "./solver.js";

markup("set-view")`
  <nav class="modes" aria-label="Ways to use Set">
    <a id="solve-mode">Solve a deal</a>
    <a id="play-mode">Play the daily puzzle</a>
  </nav>
  <div id="solving"><div id="solver"></div><div id="deals" class="columns"></div></div>
  <div id="playing"><div id="game-of-set"></div><section id="own-record" aria-labelledby="record-title"></section></div>
  <svg class="unseen" aria-hidden="true">
    <defs>
      <pattern id="hatch-R" width="4" height="4" patternUnits="userSpaceOnUse"><path class="R" d="M0 2h4"/></pattern>
      <pattern id="hatch-P" width="4" height="4" patternUnits="userSpaceOnUse"><path class="P" d="M0 2h4"/></pattern>
      <pattern id="hatch-G" width="4" height="4" patternUnits="userSpaceOnUse"><path class="G" d="M0 2h4"/></pattern>
    </defs>
  </svg>`;

/** Whatever was stored, here or elsewhere, may have changed both. */
export function arrive() {
  refreshHistory();
  refreshRecord();
}

startSolver(arrive);
startHistory();
startPlay(arrive);
startRecord();

export function show(state) {
  const isPlaying = state.mode === "play";
  const { mode, ...kept } = state;
  const { seed, replay, ...daily } = kept;
  byId("solve-mode").href = hrefOf(kept);
  byId("play-mode").href = hrefOf({ ...(isUnderWay(state) ? kept : daily), mode: "play" });
  byId("solve-mode").setAttribute("aria-current", !isPlaying);
  byId("play-mode").setAttribute("aria-current", isPlaying);
  byId("solving").hidden = isPlaying;
  byId("playing").hidden = !isPlaying;
  for (const part of isPlaying ? [showPlay, showRecord] : [showSolver, showHistory]) part(state);
  sendGames();
}
