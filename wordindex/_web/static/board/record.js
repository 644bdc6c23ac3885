// Stepping through a game's record, with its review.

import { correct, draft, ordinal } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { button, byId, enable, fill, html, markup, on, say, tableRow } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { post } from "../shared/server.js";
import { moveText, previewOnPointing } from "./moves.js";
import { squaresOf } from "./position.js";
import { rethrowReworded } from "./refusals.js";

let channel;
let review = null; // its key and its turns
let at = 0; // the place of the turn that is shown; one past the last is the end of the game
let drawn;
let redraw;

export function startRecord(given) {
  redraw = given.redraw;
  markup("record")`
    <div class="row stepper">
      <button id="first-turn" type="button" aria-label="First turn">⇤</button>
      <button id="previous-turn" type="button" aria-label="Previous turn">←</button>
      <button id="next-turn" type="button" aria-label="Next turn">→</button>
      <button id="last-turn" type="button" aria-label="End of the game">⇥</button>
      <button id="leave-record" type="button">Play on from here</button>
    </div>
    <div id="turn-review" aria-live="polite"><h2 id="turn-title"></h2><dl id="turn-facts"></dl></div>
    <details>
      <summary>The whole game</summary>
      <ul id="totals"></ul>
      <div class="scrolls"><table class="data">
        <thead><tr><th>Turn</th><th>Player</th><th>Move</th><th>Score</th><th>Missed</th></tr></thead>
        <tbody id="turns"></tbody>
      </table></div>
    </details>`;
  channel = new Channel("record-notice", "record");
  on("first-turn", "click", () => step(0));
  on("previous-turn", "click", () => step(at - 1));
  on("next-turn", "click", () => step(at + 1));
  on("last-turn", "click", () => step(review.turns.length));
  on("leave-record", "click", given.leave);
}

/** The `position` before the address's turn and the `move` that was made there; null until there is a review. */
export function showRecord(state, lexicon) {
  const asked = { record: state.record, game: state.game, lexicon: lexicon.name };
  const key = JSON.stringify([asked, lexicon.revision]);
  if (!state.record) channel.drop();
  else {
    channel.ask(
      key,
      (signal) => post("page/review", asked, signal).catch(rethrowReworded),
      ({ turns }) => {
        review = { key, turns };
        redraw();
      },
    );
  }
  byId("record").hidden = review?.key !== key;
  if (review?.key !== key) return null;

  const { turns } = review;
  at = Math.min(Math.max(ordinal(state.turn) - 1, 0), turns.length);
  if (state.turn !== String(at + 1)) correct(stateAt(at));
  if (drawn?.review !== review) drawGame(turns, lexicon.tiles);
  if (drawn?.review !== review || drawn.at !== at) drawTurn(turns, lexicon.tiles);
  drawn = { review, at };
  const stood = turns.slice(0, at).findLast(({ move, withdrawn }) => move && !withdrawn);
  return { position: squaresOf(stood?.move.after ?? ""), move: turns[at]?.move };
}

const stateAt = (place) => ({ turn: place + 1, rack: review.turns[place]?.rack });

function step(place) {
  if (place >= 0 && place <= review.turns.length && place !== at) draft(stateAt(place));
}

function whatWasDone({ kind, move, withdrawn }, tileSet) {
  if (!move) return [kind === "pass" ? "Passed" : "Exchanged"];
  return [...moveText(move, tileSet), withdrawn ? ", withdrawn" : ""];
}

function drawTurn(turns, tileSet) {
  const turn = turns[at];
  for (const id of ["first-turn", "previous-turn"]) enable(id, at > 0);
  for (const id of ["next-turn", "last-turn"]) enable(id, Boolean(turn));
  for (const row of byId("turns").rows) row.setAttribute("aria-current", row.sectionRowIndex === at);
  say("turn-title", turn ? `Turn ${turn.turn} of ${turns.length}: ${turn.player}` : "The end of the record");
  const scores = seatsOf(turns).map(
    (own) => `${own[0].player} ${own.findLast((each) => each.turn <= at + 1)?.total ?? 0}`,
  );
  const facts = { ...(turn && factsOf(turn, tileSet)), Score: [scores.join(", ") || "It has no turns."] };
  const rows = Object.entries(facts).flatMap(([name, parts]) => [html("dt", {}, name), html("dd", {}, ...parts)]);
  fill("turn-facts", ...rows);
}

function factsOf(turn, tileSet) {
  const { move, best, missed, missed_bingos: bingos, invalid_words: invalid } = turn;
  const recorded = move && move.score !== turn.recorded_score ? ` (recorded as ${turn.recorded_score})` : "";
  return {
    Played: [...whatWasDone(turn, tileSet), move ? ` for ${move.score}${recorded}` : ""],
    Best: best ? [bestButton(best, tileSet), missed ? `, ${counted(missed, "point")} more` : ""] : [noBest(turn)],
    ...(bingos?.length && { "Missed bingos": [bingos.join(", ")] }),
    ...(invalid.length && { "Not words": [html("span", { class: "error" }, invalid.join(", "))] }),
  };
}

const noBest = ({ missed }) => (missed === null ? "The record lacks the whole rack." : "There was no move.");

function bestButton(best, tileSet) {
  const element = button(
    () => element.focus(),
    { class: "plain best" },
    ...moveText(best, tileSet),
    ` for ${best.score}`,
  );
  previewOnPointing(element, best);
  return element;
}

/** Each player's turns. Two players may share a name. */
const seatsOf = (turns) =>
  [...new Set(turns.map(({ seat }) => seat))].map((seat) => turns.filter((turn) => turn.seat === seat));

function drawGame(turns, tileSet) {
  const totals = seatsOf(turns).map((own) => {
    const compared = own.filter(({ missed }) => missed !== null);
    const missed = compared.reduce((sum, turn) => sum + turn.missed, 0);
    const bingos = compared.filter((turn) => turn.missed_bingos.length).length;
    const misses = `${counted(missed, "point")} and ${counted(bingos, "bingo")} missed`;
    const text = ` ${own.at(-1).total}: ${misses} in ${counted(compared.length, "turn")} with a whole rack.`;
    return html("li", {}, html("strong", {}, own[0].player), text);
  });
  fill("totals", ...totals);
  const rows = turns.map((turn, place) => {
    const opener = button(() => step(place), { class: "plain" }, ...whatWasDone(turn, tileSet));
    return tableRow(turn.turn, turn.player, opener, turn.recorded_score, turn.missed ?? "–");
  });
  fill("turns", ...rows);
}
