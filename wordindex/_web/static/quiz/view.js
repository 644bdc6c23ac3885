// The Quiz view. The server knows which question is next, so the address holds only the lexicon, the chosen kind and
// length, and the day's limit.

import "./frame.js";
import { current, go } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { byId, on, say } from "../shared/dom.js";
import { counted, localMoment } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { get } from "../shared/server.js";
import { remember } from "../shared/session.js";
import { bringIntoSight } from "../shared/sight.js";
import { viewState } from "../shared/state.js";
import { choiceOf, describe, limitOf, loadNext, raisedLimit } from "./choice.js";
import { drawMarking } from "./marking.js";
import { drawQuestion, replyKey, replyTo } from "./question.js";
import { drawStats } from "./stats.js";

const TYPING_DELAY_MS = 300;
const LOOK_AGAIN_MS = 60_000;

const nextChannel = new Channel("quiz-notice", "sitting");
const replyChannel = new Channel("reply-notice");
const removalChannel = new Channel("removal-notice");
const statsChannel = new Channel("stats-notice");

const [state, update] = viewState(
  {
    address: {},
    lexicon: null,
    asked: null, // what `loadNext` gave, with the `lexicon` (a name) and the `choice` that it was for
    repeated: [], // the words last typed, if all were given already
    isSending: false, // true until the reply is marked, or its sending first fails
    review: null, // the marked reply to that question
    stats: null,
    isClosed: false, // true if the quiz needs a token that this tab lacks
    questionRound: 0, // raising a round makes the view ask the server again
    statsRound: 0,
  },
  draw,
);

export const show = (address, lexicon) => update({ address, lexicon });

export function title(address) {
  const choice = choiceOf(address);
  return (choice.kind || choice.length) && describe(choice);
}

/** Questions may have been added meanwhile. One that is being answered, or is marked, stays. */
export function arrive() {
  const { asked, review } = state;
  const isBegun =
    asked?.question && (review || replyChannel.isSaving || replyTo(asked).words.length || byId("answer").value);
  // Nothing is drawn until `show` gives the lexicon.
  update({ lexicon: null, ...(!isBegun && anotherQuestion()), ...freshStats() });
}

const anotherQuestion = () => ({ questionRound: state.questionRound + 1 });

const freshStats = () => ({ statsRound: state.statsRound + 1 });

const goOn = () => update({ ...anotherQuestion(), ...freshStats() });

/** Questions come due while the page lies open. One that is on the screen stays there. */
function lookAgain() {
  if (current().view !== "quiz" || document.hidden) return;
  update({ ...(!state.asked?.question && anotherQuestion()), ...freshStats() });
}
setInterval(lookAgain, LOOK_AGAIN_MS);
addEventListener("focus", lookAgain);
document.addEventListener("visibilitychange", lookAgain);

bindForm("quiz-choice");
on("answer-form", "submit", () => {
  if (!takesAnswers()) return;
  addTypedWords();
  const { words, now } = replyTo(state.asked);
  if (words.length >= state.asked.question.answers || now) mark();
  byId("answer").focus();
});
on("give-up", "click", () => {
  if (!takesAnswers()) return;
  addTypedWords();
  mark();
});
on("given", "click", ({ target }) => {
  const { words, now } = replyTo(state.asked);
  if (now || !target.matches("button")) return;
  remember(replyKey(state.asked), { words: words.filter((word) => word !== target.value) });
  update({ repeated: [] });
  byId("answer").focus();
});
on("next-question", "click", () => update(anotherQuestion()));
on("more-new", "click", () => {
  const query = { lexicon: state.asked.lexicon, ...state.asked.choice };
  replyChannel.act(
    (signal) => raisedLimit(query, limitOf(state.address), signal),
    (limit) => go({ new: limit }),
  );
});
on("remove-question", "click", () => {
  const { question, kind } = state.asked.question;
  remove(`the ${kind} question ${question}, and your replies to it`, { questions: [question], kind });
});
on("remove-chosen", "click", () => {
  const { lexicon, choice, total } = state.asked;
  remove(`${describe(choice, total)} from your quiz of ${lexicon}, and your replies`, { ...choice, all: true });
});

const takesAnswers = () => state.lexicon && !replyChannel.isSaving;

function addTypedWords() {
  const texts = byId("answer")
    .value.replace(/[[\]]/g, "")
    .split(/[\s,;/]+/);
  const typed = texts.filter(Boolean).map((word) => state.lexicon.tiles.spell(word).join(""));
  const { words, now } = replyTo(state.asked);
  byId("answer").value = "";
  if (!now) remember(replyKey(state.asked), { words: [...new Set([...words, ...typed])] });
  update({ repeated: typed.every((word) => words.includes(word)) ? typed : [] });
}

async function mark() {
  const { asked } = state;
  const [{ question, kind, reviews }, key] = [asked.question, replyKey(asked)];
  const sent = { now: localMoment(), ...replyTo(asked) };
  remember(key, sent);
  const body = { lexicon: asked.lexicon, question, kind, reviews, reply: sent.words.join(" "), now: sent.now };
  const refused = ({ status }) => {
    if (status === 404) replyChannel.tell({ status: `${question} is no longer in your quiz.` });
    remember(key, { words: sent.words });
    goOn();
  };
  const done = (review, isStillHere) => {
    remember(key, undefined);
    update({ ...(state.asked?.question && key === replyKey(state.asked) && { review }), ...freshStats() });
    if (!isStillHere) return;
    byId("next-question").focus({ preventScroll: true });
    bringIntoSight(byId("outcome"), byId("question"), byId("marking"));
  };
  update({ repeated: [], isSending: true });
  await replyChannel.saveOnce("quiz/reviews", body, done, { refused });
  const hadFocus = byId("answer-form").contains(document.activeElement);
  update({ isSending: false });
  if (hadFocus) replyControl().focus({ preventScroll: true });
}

/** A reply that was sent has no field, and can only be sent again. */
const replyControl = () => byId(byId("answer-label").hidden ? "give-up" : "answer");

function remove(wording, which) {
  if (!confirm(`Remove ${wording}? This cannot be undone.`)) return;
  const { asked } = state;
  const done = ({ removed }) => {
    if (asked.question) remember(replyKey(asked), undefined);
    goOn();
    return `Removed ${which.questions?.[0] ?? counted(removed, "question")}.`;
  };
  removalChannel.saveOnce("quiz/removals", { lexicon: asked.lexicon, ...which }, done, { refused: goOn });
}

function askServer({ address, lexicon, questionRound, statsRound, isClosed }) {
  const [choice, limit, name] = [choiceOf(address), limitOf(address), lexicon.name];
  nextChannel.ask(
    [name, lexicon.revision, choice, limit, questionRound],
    (signal) => loadNext({ lexicon: name, ...choice }, limit, signal),
    (next) => showNext({ ...next, lexicon: name, choice }),
    {
      delay: document.activeElement === byId("chosen-length") ? TYPING_DELAY_MS : 0,
      clear: ({ isDenial }) => update({ asked: null, isClosed: isDenial }),
    },
  );
  if (isClosed) return statsChannel.drop(); // the question's notice says so
  statsChannel.ask(
    [name, lexicon.revision, statsRound],
    (signal) => get("quiz/stats", { lexicon: name, now: localMoment() }, signal),
    (stats) => update({ stats: { ...stats, lexicon: name } }),
  );
}

function showNext(asked) {
  const before = state.asked;
  const isSame =
    JSON.stringify([asked.lexicon, asked.question]) === JSON.stringify([before?.lexicon, before?.question]);
  const isFree = !document.activeElement.matches("select, dialog *, #chosen-length");
  if (!isSame) byId("answer").value = "";
  update({ asked, isClosed: false, review: null, ...(!isSame && { repeated: [] }) });
  if (!isFree || (isSame && !asked.question)) return;
  (asked.question ? replyControl() : byId("quiz-rest")).focus({ preventScroll: true });
  if (before?.question && !isSame) bringIntoSight(byId("question"), byId("answer-form"), byId("sitting"));
}

function draw({ address, lexicon, asked, review, stats, isClosed }) {
  byId("quiz-choice").hidden = isClosed;
  fillForm("quiz-choice", address);
  if (!lexicon) return;
  askServer(state);
  drawStats(!isClosed && stats?.lexicon === lexicon.name ? stats : null);
  const isLoaded = asked?.lexicon === lexicon.name;
  byId("sitting").hidden = !isLoaded;
  byId("removals").hidden = !isLoaded || !asked.total || Boolean(writeRefusal());
  if (!isLoaded) return;
  byId("asking").hidden = byId("remove-question").hidden = !asked.question;
  byId("no-question").hidden = Boolean(asked.question);
  byId("remove-chosen").hidden = asked.total === 1 && Boolean(asked.question);
  say("remove-chosen", `Remove ${asked.total > 1 ? "all" : "the"} ${describe(asked.choice, asked.total)}`);
  drawMarking(review);
  if (asked.question) drawQuestion(state);
  else drawRest(asked);
}

function drawRest({ lexicon, choice, total, hasMoreNew }) {
  const among = choice.kind || choice.length ? ` among the ${describe(choice)}` : "";
  const none = `Your quiz of ${lexicon} has no ${describe(choice)} yet.`;
  say("quiz-rest", total ? `That is all for now. Nothing is due${among}.` : none);
  byId("more-new").hidden = !hasMoreNew;
  byId("to-study").href = byId("study-tab").getAttribute("href");
}
