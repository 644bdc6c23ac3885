// The Quiz view. The server knows which question is next, so the address holds only the lexicon and the day's limit.

import { current, go } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { button, byId, fill, html, markup, on, say } from "../shared/dom.js";
import { counted, localMoment } from "../shared/format.js";
import { get } from "../shared/server.js";
import { recall, remember } from "../shared/session.js";
import { tileRow } from "../shared/tiles.js";
import { drawMarking, startMarking } from "./marking.js";
import { drawStats, startStats } from "./stats.js";

const NEW_PER_DAY = 20;

markup("quiz-view")`
  <div id="quiz-notice" class="notice"></div>
  <section id="sitting" class="panel answer" aria-label="The question" hidden>
    <div id="asking">
      <p id="quiz-prompt"></p>
      <div id="question"></div>
      <form id="answer-form" class="row" autocomplete="off" spellcheck="false">
        <label>Your answers, one at a time
          <input id="answer" class="letters" maxlength="500" autocapitalize="characters" autocorrect="off"
                 enterkeyhint="enter" aria-describedby="question quiz-prompt">
        </label>
        <button class="primary">Add</button>
        <button id="give-up" type="button"></button>
      </form>
      <ul id="given" aria-label="Your answers"></ul>
      <p id="given-status" class="help" role="status"></p>
      <div id="marking"></div>
    </div>
    <div id="no-question">
      <p id="quiz-rest" tabindex="-1"></p>
      <button id="more-new" type="button">Learn more new ones today</button>
      <p><a id="to-study">Find words to add in Study</a></p>
    </div>
    <div id="reply-notice" class="notice"></div>
  </section>
  <div id="stats-notice" class="notice"></div>
  <section id="quiz-stats" class="answer" aria-label="Statistics" hidden></section>`;
startMarking();
startStats();

const nextChannel = new Channel("quiz-notice", "sitting");
const replyChannel = new Channel("reply-notice");
const statsChannel = new Channel("stats-notice");
const rounds = { question: 0, stats: 0 }; // each goes up when the server's answer may have changed
let lexicon;
let asked = null; // the `question`, which is null when none is left, and its `lexicon`
let repeated = []; // the words last typed, if all were given already
let review = null;
let stats = null;

const replyKey = () =>
  `reply ${asked.lexicon} ${asked.question.kind} ${asked.question.question} ${asked.question.reviews}`;

/** The `words` so far; and `now`, once they were sent. They may be stored then, so they can only be sent again. */
const reply = () => recall(replyKey()) ?? { words: [] };

const limitOf = (state) => state.new?.match(/^\d{1,9}$/)?.[0];

const redraw = () => current().view === "quiz" && show(current(), lexicon);

on("answer-form", "submit", () => {
  if (replyChannel.isSaving || !lexicon) return;
  addWords(typedWords());
  if (reply().words.length >= asked.question.answers || reply().now) mark();
  byId("answer").focus();
});
on("give-up", "click", () => {
  if (replyChannel.isSaving || !lexicon) return;
  addWords(typedWords());
  mark();
});
on("next-question", "click", () => {
  rounds.question += 1;
  redraw();
});
on("more-new", "click", () => go({ new: Number(limitOf(current()) ?? NEW_PER_DAY) + NEW_PER_DAY }));

/** Questions may have been added meanwhile. One that is being answered, or is marked, stays. */
export function arrive() {
  const isBegun = asked?.question && (review || replyChannel.isSaving || reply().words.length || byId("answer").value);
  if (!isBegun) rounds.question += 1;
  rounds.stats += 1;
}

export function show(state, chosen) {
  lexicon = chosen;
  if (!lexicon) return;
  const query = { lexicon: lexicon.name, new: limitOf(state) };
  nextChannel.ask(
    [query, lexicon.revision, rounds.question],
    (signal) => get("quiz/next", { ...query, now: localMoment() }, signal),
    (question) => showQuestion({ question, lexicon: query.lexicon }),
  );
  statsChannel.ask(
    [lexicon.name, lexicon.revision, rounds.stats],
    (signal) => get("quiz/stats", { lexicon: query.lexicon, now: localMoment() }, signal),
    (answer) => {
      stats = { ...answer, lexicon: query.lexicon };
      drawStats(stats);
      draw();
    },
  );
  draw();
}

function showQuestion(next) {
  if (JSON.stringify(next) !== JSON.stringify(asked)) [byId("answer").value, repeated] = ["", []];
  [asked, review] = [next, null];
  const isFree = !document.activeElement.matches("select, dialog *");
  draw();
  if (isFree) byId(asked.question ? "answer" : "quiz-rest").focus({ preventScroll: true });
}

function typedWords() {
  const text = byId("answer").value.replace(/[[\]]/g, "");
  byId("answer").value = "";
  return text
    .split(/[\s,;/]+/)
    .filter(Boolean)
    .map((word) => lexicon.tiles.spell(word).join(""));
}

function addWords(typed) {
  repeated = typed.every((word) => reply().words.includes(word)) ? typed : [];
  const words = [...new Set([...reply().words, ...typed])];
  if (!reply().now) remember(replyKey(), { words });
  draw();
}

function mark() {
  const [{ question, kind }, key, from] = [asked.question, replyKey(), asked.lexicon];
  const sent = { now: localMoment(), ...reply() };
  remember(key, sent);
  repeated = [];
  const body = { lexicon: from, question, kind, reply: sent.words.join(" "), now: sent.now };
  const refused = ({ status }) => {
    if (status === 404) replyChannel.tell({ status: `${question} is no longer in your quiz.` });
    remember(key, { words: sent.words });
    rounds.question += 1;
    redraw();
  };
  const done = (marked, isStillHere) => {
    remember(key, undefined);
    rounds.stats += 1;
    if (asked.question && key === replyKey()) {
      review = marked;
      drawMarking(review);
    }
    redraw();
    if (isStillHere) byId("next-question").focus();
  };
  replyChannel.saveOnce("quiz/reviews", body, done, { refused });
  draw();
}

function draw() {
  if (!lexicon) return;
  byId("sitting").hidden = asked?.lexicon !== lexicon.name;
  if (stats?.lexicon !== lexicon.name) byId("quiz-stats").hidden = true;
  if (byId("sitting").hidden) return;
  byId("asking").hidden = !asked.question;
  byId("no-question").hidden = Boolean(asked.question);
  if (asked.question) drawQuestion(asked.question, lexicon.tiles);
  else drawRest();
}

function drawQuestion({ question, kind, answers }, tileSet) {
  const isAnagram = kind === "anagram";
  const tiles = isAnagram ? tileSet.read(question) : tileSet.spell(question).map((face) => ({ face }));
  const how = isAnagram ? "that these tiles make" : "made by one more tile, in front or behind. Type the whole word";
  say("quiz-prompt", `Find the ${answers === 1 ? "word" : counted(answers, "word")} ${how}.`);
  fill("question", tileRow(tiles, tileSet, tiles.map(({ face }) => face).join(" ")));
  byId("answer").lang = tileSet.language;
  byId("answer").readOnly = Boolean(reply().now);
  byId("marking").hidden = !review;
  byId("answer-form").hidden = Boolean(review || writeRefusal());
  const words = review ? [] : reply().words;
  const isUnconfirmed = reply().now && !replyChannel.isSaving;
  say("give-up", isUnconfirmed ? "Send it again" : words.length ? "That's all I know" : "I don't know");
  fill("given", ...words.map(givenItem));
  const count = words.length ? `${words.length} of ${answers}.` : "";
  const given = repeated.length ? `You have ${repeated.join(" and ")} already.` : count;
  const progress = isUnconfirmed ? "Your reply was sent, but its marking never came." : given;
  say("given-status", writeRefusal() ? `No reply can be marked: ${writeRefusal()}.` : progress);
}

function givenItem(word) {
  const takeBack = () => {
    if (reply().now) return;
    remember(replyKey(), { words: reply().words.filter((other) => other !== word) });
    repeated = [];
    draw();
    byId("answer").focus();
  };
  return html("li", {}, button(takeBack, { class: "word", "aria-label": `Take back ${word}` }, `${word} ×`));
}

function drawRest() {
  const isEmpty = stats?.lexicon === lexicon.name && !stats.questions;
  say(
    "quiz-rest",
    isEmpty ? `Your quiz of ${lexicon.name} has no questions yet.` : "That is all for now. Nothing is due.",
  );
  byId("more-new").hidden = !stats?.new;
  byId("to-study").href = byId("study-tab").getAttribute("href");
}
