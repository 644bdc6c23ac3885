// Playing Set against the clock. The attempt itself is kept on the device, and is read from there for each draw, so
// that two tabs show one game.

import "./frame.js";
import { correct, go, hrefOf } from "../shared/address.js";
import { isServerDown, writeRefusal } from "../shared/catalog.js";
import { Channel, retryFailed } from "../shared/channel.js";
import { byId, html, markup, on, refill, say } from "../shared/dom.js";
import { counted, localMoment, minutes, today } from "../shared/format.js";
import { get, newUuid } from "../shared/server.js";
import { bringIntoSight } from "../shared/sight.js";
import { viewState } from "../shared/state.js";
import { isComplete, isDaily, isJudged, isOver, newAttempt, secondsOf, withOutcome } from "./attempt.js";
import { cardGroup, drawCard } from "./cards.js";
import { asSent, attemptAt, hasUnsent, isUnsent, judgeAndKeep, keepAttempt, sendUnsent } from "./games.js";
import { drawRecord } from "./record.js";
import { refreshSolver } from "./solver.js";

markup("game-of-set")`
  <div id="play-head">
    <h2 id="play-title"></h2>
    <span id="play-count"></span>
    <span id="clock" role="timer" aria-label="Time"></span>
  </div>
  <p id="play-rules">
    Find every set among the cards. Three cards are a set when their shape, colour, number and shading are each all the
    same or all different. A card may be in several sets.
  </p>
  <div id="play-table" class="cards" role="group" aria-label="The table; choose three cards"></div>
  <p id="play-status" role="status"></p>
  <div class="row">
    <button id="start" type="button" class="primary"></button>
    <button id="hint" type="button">Hint</button>
    <button id="stop" type="button">Give up</button>
    <button id="todays" type="button">Today's puzzle</button>
    <button id="another" type="button">Another puzzle</button>
    <a id="see-sets">See all its sets</a>
  </div>
  <p id="unrecorded" class="help"></p>
  <div id="start-notice" class="notice"></div>
  <div id="judge-notice" class="notice"></div>
  <div id="store-notice" class="notice"></div>
  <ol id="found-sets" aria-label="The sets that you found"></ol>`;

const startChannel = new Channel("start-notice");
const judgeChannel = new Channel("judge-notice");
const storeChannel = new Channel("store-notice");
const recordChannel = new Channel("own-record-notice");
const showCards = cardGroup("play-table", pick);

const [state, update] = viewState(
  {
    puzzle: null, // a `{ seed }` or a `{ replay }`, or null while the solver is shown
    picked: [],
    hasJudgingFailed: false,
    record: null,
    isRecordClosed: false, // true if the player's record needs a token that this tab lacks
    recordRound: 0, // raising it makes the view ask for the record again
  },
  draw,
);

const puzzleOf = ({ replay, seed }) => (replay ? { replay } : { seed: seed ?? today() });

/** Whether the address names an unfinished game, other than today's puzzle. */
export function isOtherUnderWay(address) {
  const puzzle = puzzleOf(address);
  const begun = attemptAt(puzzle);
  return puzzle.seed !== today() && Boolean(begun) && !isOver(begun);
}

export function playTitle(address) {
  const { replay, seed } = puzzleOf(address);
  if (replay) return `Deal ${replay}`;
  if (seed === today()) return "Today's puzzle";
  return isDaily(seed) ? `The puzzle of ${seed}` : `Puzzle ${seed}`;
}

/** The address is null while the solver is shown. */
export function showPlay(address) {
  const puzzle = address && puzzleOf(address);
  update({ puzzle, ...(JSON.stringify(puzzle) !== JSON.stringify(state.puzzle) && { picked: [] }) });
  sendGames();
}

export const refreshPlay = () => update({ recordRound: state.recordRound + 1 });

on("start", "click", start);
on("hint", "click", () => (isJudged(attemptAt(state.puzzle)) ? addTry({ hint: true }) : retryFailed()));
on("stop", "click", () => {
  const attempt = attemptAt(state.puzzle);
  play({ ...attempt, stoppedAt: secondsOf(attempt) });
  byId("start").focus();
});
on("todays", "click", () => choose(today()));
on("another", "click", () => choose(newUuid().slice(0, 6)));
addEventListener("storage", () => update({})); // another tab has played on
setInterval(() => state.puzzle && !byId("set-view").hidden && drawClock(attemptAt(state.puzzle)), 250);
sendGames();

function choose(seed) {
  go({ seed, replay: "" });
  byId("start").focus();
}

function start() {
  const { puzzle } = state;
  correct(puzzle); // the address must name the day, or the cards would change at midnight
  startChannel.act(
    (signal) => newAttempt(puzzle, attemptAt(puzzle), signal),
    (begun) => {
      play(begun);
      byId("play-table").firstChild.focus({ preventScroll: true });
      bringIntoSight(byId("play-table"), byId("play-status"));
    },
  );
}

/** Three cards are a try at once, even while earlier tries wait for the server. */
function pick(card) {
  if (isOver(attemptAt(state.puzzle))) return;
  const picked = state.picked.includes(card) ? state.picked.filter((other) => other !== card) : [...state.picked, card];
  if (picked.length === 3) addTry({ cards: picked });
  else update({ picked });
}

function addTry(action) {
  const attempt = attemptAt(state.puzzle);
  const tries = [...attempt.tries, { ...action, seconds: secondsOf(attempt) }];
  play({ ...attempt, tries }, action.hint ? state.picked : []);
}

/** Keeps and shows this state of the game. It is sent for storing once its tries are judged, or the game is over. */
function play(attempt, picked = []) {
  keepAttempt(writeRefusal() ? asSent(attempt) : attempt);
  update({ picked });
  if (isJudged(attempt) || isOver(attempt)) sendGames();
}

/** One sending at a time, or the success of one would hide the failure of another. */
function sendGames() {
  const done = () => {
    refreshPlay();
    refreshSolver();
    setTimeout(sendGames); // for what was played meanwhile
  };
  if (hasUnsent() && !writeRefusal()) storeChannel.save("games", sendUnsent, done, { takesFocus: false });
}

function askServer(attempt) {
  recordChannel.ask(
    state.recordRound,
    (signal) => get("set/player-stats", { now: localMoment() }, signal),
    (record) => {
      if (state.isRecordClosed) sendGames(); // they waited for the same token
      update({ record, isRecordClosed: false });
    },
    { clear: ({ isDenial }) => update({ isRecordClosed: isDenial }) },
  );
  if (!attempt || isJudged(attempt)) return judgeChannel.drop();
  judgeChannel.ask(
    [attempt.uuid, attempt.tries.length],
    (signal) => judgeAndKeep(attempt, signal),
    () => {
      update({ hasJudgingFailed: false });
      sendGames();
    },
    { clear: () => update({ hasJudgingFailed: true }) },
  );
}

function draw({ puzzle, picked, record, isRecordClosed }) {
  if (!puzzle) return;
  const attempt = attemptAt(puzzle);
  askServer(attempt);
  const isOn = Boolean(attempt) && !isOver(attempt);
  const found = attempt ? withOutcome(attempt, "set").map(({ cards }) => cards) : [];
  const hinted = isOn ? hintedCards(attempt) : [];
  const marksOf = (card) => ({ isPressed: isOn && picked.includes(card), kind: hinted.includes(card) && "hinted" });
  showCards(attempt?.deal.cards ?? [], marksOf);
  say("play-title", playTitle(puzzle));
  byId("todays").hidden = puzzle.seed === today();
  byId("play-rules").hidden = Boolean(attempt);
  byId("play-table").hidden = !attempt;
  byId("hint").hidden = byId("stop").hidden = !isOn;
  byId("start").hidden = byId("another").hidden = isOn;
  byId("see-sets").hidden = isOn || !attempt;
  if (attempt) byId("see-sets").href = hrefOf({ view: "set", cards: attempt.deal.cards.join(" "), set: 1 });
  say("start", attempt ? "Play it again" : "Start the clock");
  say("play-count", attempt ? `${found.length} of ${counted(attempt.judged.sets, "set")}` : "");
  say("play-status", attempt ? status(attempt) : "");
  const waits = attempt && !isOn && isUnsent(attempt) ? "This device keeps the game until the server has it." : "";
  say("unrecorded", writeRefusal() ? `Your game is not recorded: ${writeRefusal()}.` : waits);
  refill("found-sets", ...found.map((cards) => html("li", {}, ...cards.map(drawCard))));
  drawClock(attempt);
  byId("record-body").hidden = isRecordClosed;
  if (record) drawRecord(record);
}

/** The cards of the last hint, until a set that has them is found. */
function hintedCards({ judged: { tries } }) {
  const place = tries.findLastIndex(({ outcome }) => outcome === "hint");
  const hint = tries[place]?.cards ?? [];
  const spendsIt = ({ outcome, cards }) => outcome === "set" && hint.every((card) => cards.includes(card));
  return tries.slice(place + 1).some(spendsIt) ? [] : hint;
}

function status(attempt) {
  const waiting = attempt.tries.length - attempt.judged.tries.length;
  if (waiting && !state.hasJudgingFailed && !isServerDown()) return "Checking…";
  if (waiting) return `Not judged yet: ${waiting === 1 ? "1 try waits" : `${waiting} tries wait`} for the server.`;
  const count = (outcome) => withOutcome(attempt, outcome).length;
  const costs = `${count("wrong")} wrong and ${counted(count("hint"), "hint")}`;
  if (isComplete(attempt)) return `You found them all in ${minutes(secondsOf(attempt))}, with ${costs}.`;
  if (isOver(attempt)) return `You stopped after ${minutes(secondsOf(attempt))}, with ${costs}.`;
  const last = attempt.judged.tries.at(-1);
  if (!last) return "Choose three cards.";
  const wordings = {
    set: `A set! ${attempt.judged.sets - count("set")} to go.`,
    wrong: `Not a set: ${last.reason}.`,
    repeat: "You have found that set already.",
    hint: `A set that you have not found has ${last.cards.join(" and ")}.`,
  };
  return wordings[last.outcome];
}

function drawClock(attempt) {
  say("clock", attempt ? minutes(secondsOf(attempt)) : "");
}
