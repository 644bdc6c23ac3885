// The Set view: the solver with its history, and the puzzle to play.

import "./frame.js";
import { hrefOf } from "../shared/address.js";
import { byId } from "../shared/dom.js";
import { isUnderWay, playTitle, refreshPlay, showPlay } from "./play.js";
import { refreshSolver, showSolver, solverTitle } from "./solver.js";

/** Whatever was stored meanwhile, here or elsewhere, may have changed both. */
export function arrive() {
  refreshSolver();
  refreshPlay();
}

export const title = (address) => (address.mode === "play" ? playTitle(address) : solverTitle(address));

export function show(address) {
  const isPlaying = address.mode === "play";
  const { mode, ...kept } = address;
  const { seed, replay, ...daily } = kept;
  byId("solve-mode").href = hrefOf(kept);
  byId("play-mode").href = hrefOf({ ...(isUnderWay(address) ? kept : daily), mode: "play" });
  byId("solve-mode").setAttribute("aria-current", !isPlaying);
  byId("play-mode").setAttribute("aria-current", isPlaying);
  byId("solving").hidden = isPlaying;
  byId("playing").hidden = !isPlaying;
  showSolver(isPlaying ? null : address);
  showPlay(isPlaying ? address : null);
}
