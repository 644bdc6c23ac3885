// The Set view: the solver with its history, and the puzzle to play.

import "./frame.js";
import { hrefOf } from "../shared/address.js";
import { byId, say } from "../shared/dom.js";
import { isOtherUnderWay, playTitle, refreshPlay, showPlay } from "./play.js";
import { refreshSolver, showSolver, solverTitle } from "./solver.js";

/** Whatever was stored meanwhile, here or elsewhere, may have changed both. */
export function arrive() {
  refreshSolver();
  refreshPlay();
}

function lookAgain() {
  if (!byId("set-view").hidden && !document.hidden) arrive();
}
for (const type of ["focus", "storage"]) addEventListener(type, lookAgain);
document.addEventListener("visibilitychange", lookAgain);

export const title = (address) => (address.mode === "play" ? playTitle(address) : solverTitle(address));

export function show(address) {
  const isPlaying = address.mode === "play";
  const { mode, ...kept } = address;
  const { seed, replay, ...daily } = kept;
  byId("solve-mode").href = hrefOf(kept);
  byId("play-mode").href = hrefOf({ ...daily, mode: "play" });
  byId("left-game").hidden = !isOtherUnderWay(address);
  byId("back-to-game").href = hrefOf({ ...kept, mode: "play" });
  say("back-to-game", `Back to your game: ${playTitle(address)}`);
  byId("solve-mode").setAttribute("aria-current", !isPlaying);
  byId("play-mode").setAttribute("aria-current", isPlaying);
  byId("solving").hidden = isPlaying;
  byId("playing").hidden = !isPlaying;
  showSolver(isPlaying ? null : address);
  showPlay(isPlaying ? address : null);
}
