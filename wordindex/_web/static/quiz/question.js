// A question, and the reply that is being given to it.

import "./frame.js";
import { writeRefusal } from "../shared/catalog.js";
import { byId, fill, html, refill, say } from "../shared/dom.js";
import { counted } from "../shared/format.js";
import { recall } from "../shared/session.js";
import { tileRow } from "../shared/tiles.js";

/** The name under which the tab remembers the reply. */
export const replyKey = ({ lexicon, question }) =>
  `reply ${lexicon} ${question.kind} ${question.question} ${question.reviews}`;

/** The reply's `words` so far. Once sent, it also has `now`, and cannot be edited: the server may have stored it. */
export const replyTo = (asked) => recall(replyKey(asked)) ?? { words: [] };

export function drawQuestion({ asked, lexicon, review, repeated, isSending }) {
  const [{ question, kind, answers }, reply, tileSet] = [asked.question, replyTo(asked), lexicon.tiles];
  const isAnagram = kind === "anagram";
  const tiles = isAnagram ? tileSet.read(question) : tileSet.spell(question).map((face) => ({ face }));
  const how = isAnagram ? "that these tiles make" : "made by one more tile, in front or behind. Type the whole word";
  say("quiz-prompt", `Find the ${answers === 1 ? "word" : counted(answers, "word")} ${how}.`);
  fill("question", tileRow(tiles, tileSet, tiles.map(({ face }) => face).join(" ")));
  byId("answer").lang = tileSet.language;
  byId("answer").readOnly = Boolean(reply.now);
  byId("answer-form").hidden = Boolean(review || writeRefusal());
  const words = review ? [] : reply.words;
  const isUnconfirmed = Boolean(reply.now) && !isSending;
  byId("answer-label").hidden = byId("add-answer").hidden = isUnconfirmed;
  byId("give-up").classList.toggle("primary", isUnconfirmed);
  say("give-up", isUnconfirmed ? "Send it again" : words.length ? "That's all I know" : "I don't know");
  refill("given", ...words.map(isUnconfirmed ? sentItem : givenItem));
  const count = words.length ? `${words.length} of ${answers}.` : "";
  const given = repeated.length ? `You have ${repeated.join(" and ")} already.` : count;
  const progress = isUnconfirmed ? "Your reply was sent, but its marking never came." : given;
  say("given-status", writeRefusal() ? `No reply can be marked: ${writeRefusal()}.` : progress);
}

const sentItem = (word) => html("li", { class: "word sent" }, word);

function givenItem(word) {
  const attributes = { type: "button", value: word, class: "word", "aria-label": `Take back ${word}` };
  return html("li", {}, html("button", attributes, `${word} ×`));
}
