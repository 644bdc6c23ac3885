// Playing Set against the clock.

import { correct, current, go, hrefOf } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel, retryFailed } from "../shared/channel.js";
import { byId, fill, html, markup, on, say } from "../shared/dom.js";
import { counted, minutes, today } from "../shared/format.js";
import { newUuid } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";
import { isComplete, isDaily, isJudged, isOver, judge, newAttempt, secondsOf, withOutcome } from "./attempt.js";
import { cardGroup, drawCard } from "./cards.js";
import { hasUnsent, putInOutbox, sendOutbox } from "./outbox.js";

let startChannel;
let judgeChannel;
let storeChannel;
let showCards;
let onStored;
let key; // of the puzzle in the address
let attempt = null;
let picked = [];

const puzzleOf = ({ replay, seed }) => (replay ? { replay } : { seed: seed ?? today() });

const keyOf = (state) => `attempt ${JSON.stringify(puzzleOf(state))}`;

export function isUnderWay(state) {
  const begun = recall(keyOf(state));
  return Boolean(begun) && !isOver(begun);
}

export function startPlay(stored) {
  onStored = stored;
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
  startChannel = new Channel("start-notice");
  judgeChannel = new Channel("judge-notice");
  storeChannel = new Channel("store-notice");
  showCards = cardGroup("play-table", pick);
  on("start", "click", start);
  on("hint", "click", () => (isJudged(attempt) ? addTry({ hint: true }) : retryFailed()));
  on("stop", "click", () => {
    if (!isJudged(attempt)) return retryFailed();
    attempt.stoppedAt = secondsOf(attempt);
    keep();
    byId("start").focus();
  });
  on("todays", "click", () => choose(today()));
  on("another", "click", () => choose(newUuid().slice(0, 6)));
  setInterval(drawClock, 250);
  sendGames();
}

export function showPlay(state) {
  const puzzle = puzzleOf(state);
  const wanted = keyOf(state);
  if (wanted !== key) [key, attempt, picked] = [wanted, recall(wanted), []];
  const seeded = isDaily(puzzle.seed) ? `The puzzle of ${puzzle.seed}` : `Puzzle ${puzzle.seed}`;
  say("play-title", puzzle.replay ? `Deal ${puzzle.replay}` : puzzle.seed === today() ? "Today's puzzle" : seeded);
  byId("todays").hidden = puzzle.seed === today();
  say("unrecorded", writeRefusal() ? `Your game is not recorded: ${writeRefusal()}.` : "");
  if (attempt) byId("see-sets").href = hrefOf({ view: "set", cards: attempt.deal.cards.join(" "), set: 1 });
  askJudgement();
  draw();
}

function choose(seed) {
  go({ seed, replay: "" });
  byId("start").focus();
}

function start() {
  const puzzle = puzzleOf(current());
  correct(puzzle); // or midnight would take the cards away
  startChannel.act(
    (signal) => newAttempt(puzzle, signal),
    (begun) => {
      [attempt, picked] = [begun, []];
      keep();
      showPlay(current());
      byId("play-table").firstChild.focus();
    },
  );
}

function pick(card) {
  if (isOver(attempt)) return;
  picked = picked.includes(card) ? picked.filter((other) => other !== card) : [...picked, card].slice(0, 3);
  tryPicked();
}

/** A try waits for the judgement of the last, which may end the game. */
function tryPicked() {
  if (isOver(attempt)) picked = [];
  if (picked.length === 3 && isJudged(attempt)) addTry({ cards: picked.splice(0) });
  draw();
}

function addTry(action) {
  attempt.tries = [...attempt.tries, { ...action, seconds: secondsOf(attempt) }];
  remember(key, attempt);
  askJudgement();
}

function askJudgement() {
  if (!attempt || isJudged(attempt)) return judgeChannel.drop();
  const asked = attempt;
  judgeChannel.ask(
    [asked.uuid, asked.tries.length],
    (signal) => judge(asked, signal),
    (judged) => {
      asked.judged = judged;
      keep();
      tryPicked();
    },
  );
}

function keep() {
  remember(key, attempt);
  draw();
  if (!writeRefusal()) putInOutbox(attempt);
  sendGames();
}

/** One sending at a time, or the success of one would hide the failure of another. */
export function sendGames() {
  const done = () => {
    onStored();
    setTimeout(sendGames); // for what was played meanwhile
  };
  if (hasUnsent() && !writeRefusal()) storeChannel.save("outbox", sendOutbox, done, { takesFocus: false });
}

function draw() {
  const isOn = Boolean(attempt) && !isOver(attempt);
  const found = attempt ? withOutcome(attempt, "set") : [];
  const hint = attempt && withOutcome(attempt, "hint").at(-1)?.cards;
  const isSpent = hint && found.some(({ cards }) => hint.every((card) => cards.includes(card)) && isAfterHint(cards));
  const kindOf = (card) => isOn && !isSpent && hint?.includes(card) && "hinted";
  showCards(attempt?.deal.cards ?? [], (card) => ({ isPressed: picked.includes(card), kind: kindOf(card) }));
  byId("play-rules").hidden = Boolean(attempt);
  byId("play-table").hidden = !attempt;
  byId("hint").hidden = byId("stop").hidden = !isOn;
  byId("start").hidden = byId("another").hidden = isOn;
  byId("see-sets").hidden = isOn || !attempt;
  say("start", attempt ? "Play it again" : "Start the clock");
  say("play-count", attempt ? `${found.length} of ${counted(attempt.judged.sets, "set")}` : "");
  say("play-status", attempt ? status() : "");
  fill("found-sets", ...found.map(({ cards }) => html("li", {}, ...cards.map(drawCard))));
  drawClock();
}

/** An earlier set may share the hinted card. */
function isAfterHint(cards) {
  const { tries } = attempt.judged;
  return tries.findIndex((each) => each.cards === cards) > tries.findLastIndex(({ outcome }) => outcome === "hint");
}

function status() {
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

const drawClock = () => say("clock", attempt ? minutes(secondsOf(attempt)) : "");
