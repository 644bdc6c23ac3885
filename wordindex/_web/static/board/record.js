// Stepping through a game's record, with its review.

import "./markup.js";
import { correct, current, draft } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { button, byId, enable, html, on, refill, say, tableRow } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { parametersIn, withLabels } from "../shared/forms.js";
import { post } from "../shared/server.js";
import { bringIntoSight } from "../shared/sight.js";
import { change, layTiles } from "./changes.js";
import { gameNamed, positionOf, reviewOf, shownOf, turnPlace } from "./shown.js";
import { lossOf, marksOf, playerTotals, turnFacts, whatWasDone } from "./turn-facts.js";

const channel = new Channel("record-notice", "record");
const quizChannel = new Channel("bingos-notice");

export function startRecord(view) {
  const { state } = view;
  on("first-turn", "click", () => step(state, 0));
  on("previous-turn", "click", () => step(state, turnPlace(state.review) - 1));
  on("next-turn", "click", () => step(state, turnPlace(state.review) + 1));
  on("last-turn", "click", () => step(state, state.review.turns.length));
  on("worst-turn", "click", () => step(state, state.review.worst_turns[0] - 1));
  on("leave-record", "click", () => {
    if (!positionOf(state)) return;
    layTiles(view, positionOf(state).cgp);
    byId("direction").focus(); // the button that had the focus has gone
  });
  on("bingos-to-quiz", "click", () =>
    quizChannel.saveOnce(
      "quiz/questions",
      { lexicon: state.lexicon.name, words: state.review.missed_bingos },
      ({ added }) => (added ? `Added ${counted(added, "question")} to your quiz.` : "Your quiz has these already."),
    ),
  );
}

export const bringTurnIntoSight = () => bringIntoSight(byId("turn-review"), byId("board"));

export function drawRecord(view) {
  askReview(view);
  const review = reviewOf(view.state);
  // The review is hidden until the board is drawn. On a phone the board is above it, and would push its buttons away.
  const wasHidden = byId("record").hidden;
  byId("record").hidden = !(review && shownOf(view.state));
  if (!review) return;
  const [{ turns }, { tiles }, at] = [review, view.state.lexicon, turnPlace(review)];
  if (current().turn !== String(at + 1)) correct(addressAt(review, at));
  byId("worst-turn").hidden = !review.worst_turns.length;
  if (wasHidden && !byId("record").hidden) offerWorstTurn(review);

  refill("record-warnings", ...review.warnings.map((each) => warning(view, each)));
  for (const id of ["first-turn", "previous-turn"]) enable(id, at > 0);
  for (const id of ["next-turn", "last-turn"]) enable(id, at < turns.length);
  say("turn-title", turns[at] ? `Turn ${at + 1} of ${turns.length}: ${turns[at].player}` : "The end of the record");
  refill("turn-facts", ...turnFacts(view, review, at));
  byId("bingos-to-quiz").hidden = !review.missed_bingos.length || Boolean(writeRefusal());
  say("bingos-to-quiz", `Add the game's ${counted(review.missed_bingos.length, "missed bingo")} to my quiz`);
  refill("totals", ...playerTotals(turns));
  say("loss-heading", turns.some((turn) => turn.equity_lost !== null) ? "Equity lost" : "Missed");
  // The old rows are marked too. `refill` then finds them unchanged and keeps them, so a button keeps the focus.
  const rows = turns.map((_, place) => turnRow(view.state, review, place, tiles));
  for (const each of [[...byId("turns").rows], rows]) {
    for (const [place, row] of each.entries()) row.setAttribute("aria-current", place === at);
  }
  refill("turns", ...rows);
}

/** It takes the focus only from where a record is pasted, or from nowhere. */
function offerWorstTurn({ worst_turns: worst }) {
  if (!document.activeElement.matches("body, #square, #board-paster *")) return;
  byId(worst.length ? "worst-turn" : "next-turn").focus({ preventScroll: true });
}

/** An unfinished record may end with a `#rack`, for the turn that is still to be played. */
async function withLastRack({ record, lexicon }, review, signal) {
  if (!/#rack/i.test(record)) return review;
  const { rack } = await post("page/position", { text: record, game: review.game, lexicon }, signal);
  return { ...review, lastRack: rack };
}

function askReview({ state, update }) {
  const [{ record, game }, { lexicon }] = [current(), state];
  if (!record) return channel.drop();
  const asked = { record, game, lexicon: lexicon.name };
  channel.ask(
    [asked, lexicon.revision],
    async (signal) => withLastRack(asked, await post("review", asked, signal), signal),
    ({ items: turns, ...review }) => {
      update({
        review: { ...review, turns, record, askedGame: game, askedLexicon: [lexicon.name, lexicon.revision].join() },
      });
      if (shownOf(state)) bringTurnIntoSight();
    },
  );
}

const addressAt = ({ turns, lastRack }, place) => ({
  turn: place + 1,
  rack: turns[place] ? turns[place].rack : lastRack,
});

function step({ review }, place) {
  if (place >= 0 && place <= review.turns.length && place !== turnPlace(review)) draft(addressAt(review, place));
}

/** A warning that the scores fit other games offers each of them. */
function warning(view, text) {
  const offers = parametersIn(text).map(({ value: game }) =>
    button(() => change(view, { game }), {}, `Review it as ${gameNamed(view.state, game)?.description ?? game}`),
  );
  return html("div", { class: "warning" }, html("p", {}, withLabels(text)), ...offers);
}

function turnRow(state, review, place, tileSet) {
  const turn = review.turns[place];
  const choose = () => {
    step(state, place);
    bringTurnIntoSight();
  };
  const opener = button(choose, { class: "plain" }, ...whatWasDone(turn, tileSet));
  const move = html("div", {}, opener, ...marksOf(review, turn));
  return tableRow(turn.turn, turn.player, move, turn.recorded_score, lossOf(turn));
}
