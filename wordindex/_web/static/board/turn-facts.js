// What a review says of a turn, and of each player.

import { button, html } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { moveText, previewOnPointing } from "./moves.js";

export function whatWasDone({ kind, move, withdrawn }, tileSet) {
  if (!move) return [kind === "pass" ? "Passed" : "Exchanged"];
  return [...moveText(move, tileSet), withdrawn ? ", withdrawn" : ""];
}

export const lossOf = (turn) => (turn.late ? "late" : (turn.equity_lost?.toFixed(1) ?? turn.missed ?? "–"));

export function marksOf(review, turn) {
  const rank = review.worst_turns.indexOf(turn.turn) + 1;
  const marks = [
    rank && (rank === 1 ? "worst turn" : `worst no. ${rank}`),
    turn.missed_bingos?.length && "missed bingo",
  ];
  return marks.filter(Boolean).flatMap((mark) => [" ", html("mark", {}, mark)]);
}

/** The items of a `dl`, for the turn at that place. */
export function turnFacts(view, review, at) {
  const turn = review.turns[at];
  const scores = seatsOf(review.turns).map(
    (own) => `${own[0].player} ${own.findLast((each) => each.turn <= at + 1)?.total ?? 0}`,
  );
  const facts = {
    ...(turn && factsOf(view, review, turn)),
    Score: [scores.join(", ") || "It has no turns."],
    ...(turn?.missed_bingos?.length && { "Missed bingos": [turn.missed_bingos.join(", ")] }), // last, as they may be many
  };
  return Object.entries(facts).flatMap(([name, parts]) => [html("dt", {}, name), html("dd", {}, ...parts)]);
}

function factsOf(view, review, turn) {
  const { move, best, missed, strongest, equity_lost: lost, invalid_words: invalid } = turn;
  const recorded = move && move.score !== turn.recorded_score ? ` (recorded as ${turn.recorded_score})` : "";
  const score = move ? ` for ${move.score}${recorded}` : "";
  return {
    Played: [...whatWasDone(turn, view.state.lexicon.tiles), score, ...marksOf(review, turn)],
    ...(strongest && { Strongest: [moveButton(view, strongest), lost ? `, ${lossOf(turn)} more in equity` : ""] }),
    ...(turn.late && { Strongest: ["Not judged, with 7 tiles or fewer in the bag."] }),
    "Top score": best ? [moveButton(view, best), missed ? `, ${counted(missed, "point")} more` : ""] : [noBest(turn)],
    ...(invalid.length && { "Not words": [html("span", { class: "error" }, invalid.join(", "))] }),
  };
}

const noBest = ({ missed }) => (missed === null ? "The record lacks the whole rack." : "There was no move.");

function moveButton(view, move) {
  const text = [...moveText(move, view.state.lexicon.tiles), move.square && ` for ${move.score}`];
  const element = button(() => element.focus(), { class: "plain best", value: move.after }, ...text);
  previewOnPointing(view, element, move);
  return element;
}

/** Each player's turns. Two players may share a name. */
const seatsOf = (turns) =>
  [...new Set(turns.map(({ seat }) => seat))].map((seat) => turns.filter((turn) => turn.seat === seat));

export function playerTotals(turns) {
  return seatsOf(turns).map((own) => {
    const compared = own.filter(({ missed }) => missed !== null);
    const missed = compared.reduce((sum, turn) => sum + turn.missed, 0);
    const bingos = compared.filter((turn) => turn.missed_bingos.length).length;
    const misses = `${counted(missed, "point")} and ${counted(bingos, "bingo")} missed`;
    const text = ` ${own.at(-1).total}: ${misses} in ${counted(compared.length, "turn")} with a whole rack.`;
    return html("li", {}, html("strong", {}, own[0].player), text);
  });
}
