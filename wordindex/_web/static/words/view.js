// The Words view: the words of a rack or a pattern, and the anagrams of a phrase.

import { hrefOf, isOn } from "../shared/address.js";
import { keepOneTabStop, walkWithArrows } from "../shared/arrows.js";
import { byId, html, markup, refill, say } from "../shared/dom.js";
import { familiarFilter, isFamiliar } from "../shared/familiar.js";
import { counted, number, titleOf } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { PagedList } from "../shared/paged.js";
import { hintAtRack } from "../shared/rack-hint.js";
import { viewState } from "../shared/state.js";
import { letters, tileRow } from "../shared/tiles.js";
import { wordButton } from "../shared/word-dialog.js";

const HEAVY_DELAY_MS = 200; // a search or a long rack is too heavy for every keystroke
const MOST_PHRASES_COUNTED = 1000;

markup("words-view")`
  <nav class="modes" aria-label="Kinds of question">
    <a id="rack-mode">Rack or pattern</a>
    <a id="phrase-mode">Anagrams of a phrase</a>
  </nav>
  <form id="words-form" class="panel" autocomplete="off" spellcheck="false" autocapitalize="characters">
    <div id="rack-fields" class="fields">
      <div>
        <label>Rack <input id="rack" name="rack" class="letters" placeholder="ETAENH?" aria-describedby="rack-help"></label>
        <p id="rack-hint" class="help rack-hint" role="status"></p>
        <p id="rack-help" class="help"><code>?</code> is a blank. A tile of two letters goes in brackets: <code>[CH]</code>.</p>
      </div>
      <div>
        <label>Pattern
          <input id="pattern" name="pattern" class="letters" placeholder="QU*" aria-describedby="pattern-help">
        </label>
        <p id="pattern-help" class="help">
          <code>?</code> is one square, <code>*</code> any run, <code>[AEI]</code> one of these, and <code>[CH]</code>
          that tile if there is one. With a rack, these letters are on the board.
        </p>
      </div>
    </div>
    <div id="phrase-fields" class="fields">
      <div>
        <label>Phrase
          <input id="phrase" name="phrase" class="letters" placeholder="DORMITORY" aria-describedby="phrase-help">
        </label>
        <p id="phrase-help" class="help">Every letter is used. Spaces and punctuation do not count.</p>
      </div>
      <div class="row">
        <label>Words
          <select name="words">
            <option value="">Up to 3</option><option>1</option><option>2</option><option>3</option>
            <option>4</option><option>5</option><option value="1-">Any</option>
          </select>
        </label>
        <label>Shortest <input name="min_length" type="number" min="1" max="64" placeholder="1"></label>
        <label>Must include <input id="including" name="including" placeholder="ROOM"></label>
      </div>
    </div>
    <div class="row checks">
      <label class="check"><input id="familiar" name="familiar" type="checkbox"><span>Familiar words only</span></label>
      <label id="bingo-field" class="check"><input id="bingo" name="bingo" type="checkbox"> Bingo bonus</label>
    </div>
    <button class="unseen" tabindex="-1" formnovalidate>Ask</button>
  </form>
  <div id="words-notice" class="notice"></div>
  <div id="words-answer" class="answer">
    <section id="best" aria-label="Best word" aria-live="polite"></section>
    <p id="words-status" class="help" role="status"></p>
    <ul id="words-list" aria-label="Answers" aria-description="The arrow keys move among them."></ul>
    <button id="words-more" class="more" hidden>Show more</button>
    <div id="words-more-notice" class="notice"></div>
  </div>`;

const LEGEND = {
  ".familiar": "Familiar words are bold.",
  ".blank": "Underlined letters are blanks.",
  ".on-board": "Shaded letters are on the board.",
};

const list = new PagedList("words", 120);
// `answer` has the `items` that are listed and their `total`, with the `route`, `query` and `lexicon` that gave them.
const [, update] = viewState({ address: {}, lexicon: null, answer: null }, draw);
bindForm("words-form");
walkWithArrows("words-list");

export const show = (address, lexicon) => update({ address, lexicon });

export const focus = () => byId(byId("rack-fields").hidden ? "phrase" : "rack").focus();

export function title({ word, mode, rack, pattern, bingo, phrase, words, min_length, including, familiar, lexicon }) {
  const query =
    mode === "phrase"
      ? [phrase, words && `${words} words`, min_length && `shortest ${min_length}`, including && `with ${including}`]
      : [rack, pattern && `pattern ${pattern}`, isOn(bingo) && "bingo"];
  return titleOf(word, ...query, isOn(familiar) && "familiar", lexicon && `in ${lexicon}`);
}

function draw({ address, lexicon, answer }) {
  drawForm(address);
  drawAnswer(answer);
  if (!lexicon) return;
  for (const id of ["rack", "pattern", "phrase"]) byId(id).lang = lexicon.tiles.language; // they are shown in capitals
  hintAtRack("rack", lexicon.tiles);
  const weight = familiarFilter("familiar", address, lexicon);
  const question = questionOf(address);
  if (!question) return list.clear();
  const { route, delay, item } = question;
  const query = { ...question.query, lexicon: lexicon.name, weight };
  const shown = (items, total) => update({ answer: total === null ? null : { items, total, route, query, lexicon } });
  list.ask(route, query, { delay, draw: (each) => item(each, lexicon), shown });
}

function drawForm(address) {
  const { mode, word, ...kept } = address;
  const isPhrase = mode === "phrase";
  byId("rack-mode").href = hrefOf(kept);
  byId("phrase-mode").href = hrefOf({ ...kept, mode: "phrase" });
  byId("rack-mode").setAttribute("aria-current", !isPhrase);
  byId("phrase-mode").setAttribute("aria-current", isPhrase);
  byId("rack-fields").hidden = byId("bingo-field").hidden = isPhrase;
  byId("phrase-fields").hidden = !isPhrase;
  fillForm("words-form", address);
}

/** What to ask the server, and how to draw an item of its answer. It is null while nothing is typed. */
function questionOf(address) {
  const [rack, pattern, text] = [address.rack, address.pattern, address.phrase].map((typed) => typed?.trim());
  if (address.mode === "phrase") {
    const { words, min_length, including } = address;
    const query = { text, words, min_length, including: including?.split(/[\s,]+/), details: true };
    return text ? { route: "anagrams", query, delay: 2 * HEAVY_DELAY_MS, item: phraseItem } : null;
  }
  if (rack) {
    const isHeavy = pattern || rack.length > 10 || rack.match(/[?_.]/g)?.length > 2;
    const query = { rack, fit: pattern, bingo: isOn(address.bingo), details: true };
    return { route: "words", query, delay: isHeavy ? HEAVY_DELAY_MS : 0, item: wordItem };
  }
  const query = { pattern, columns: "word,score,weight" }; // hooks and ranks may take long
  return pattern ? { route: "search", query, delay: HEAVY_DELAY_MS, item: wordItem } : null;
}

function drawAnswer(answer) {
  const best = answer?.route === "words" && answer.items[0];
  refill("best", ...(best ? bestPlay(best, answer.lexicon) : []));
  say("words-status", answer ? summary(answer) : "");
  keepOneTabStop("words-list");
  // A column is as wide as the longest answer, so that no word breaks.
  const lengths = (answer?.items ?? []).map((item) => (item.word ?? item.words.join(" ")).length);
  const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
  byId("words-list").style.setProperty("--letters", longest);
}

function summary({ items, total, route, query }) {
  const isPhrases = route === "anagrams";
  if (!total) {
    const none = isPhrases ? `No phrase${query.words ? "" : " of up to 3 words"} uses just these letters` : "No words";
    return `${none}${query.weight ? " among the familiar ones" : ""}.`;
  }
  const isCut = isPhrases && total >= MOST_PHRASES_COUNTED;
  const count = isCut ? `At least ${number(total)} phrases.` : `${counted(total, isPhrases ? "phrase" : "word")}.`;
  const notes = Object.keys(LEGEND).flatMap((kind) => (byId("words-list").querySelector(kind) ? LEGEND[kind] : []));
  return [count, ...notes, ...(isCut && items.length === total ? ["Narrow it to see others."] : [])].join(" ");
}

function phraseItem({ words, weights }, lexicon) {
  const parts = words.map((word, at) => wordButton(word, { class: `plain ${kindOf(weights[at], lexicon)}` }, word));
  return html("li", { class: "phrase" }, ...parts.flatMap((part) => [part, " "]));
}

function kindOf(weight, lexicon) {
  if (lexicon.familiarWeight === null) return "word";
  return isFamiliar(lexicon, weight) ? "word familiar" : "word rare";
}

function wordItem({ word, score, weight, played, on_board }, lexicon) {
  const spelled = played ? letters(lexicon.tiles.read(played), on_board) : [word];
  const parts = [html("span", { class: kindOf(weight, lexicon) }, ...spelled), html("span", { class: "score" }, score)];
  const description = `${counted(score, "point")}${isFamiliar(lexicon, weight) ? ", familiar" : ""}`;
  return html("li", {}, wordButton(word, { "aria-description": description }, ...parts));
}

function bestPlay(play, { tiles }) {
  const remark = [play.bingo && "Bingo", play.leave && `Leave: ${play.leave}`].filter(Boolean).join(" · ");
  return [
    wordButton(play.word, {}, tileRow(tiles.read(play.played), tiles, play.word, play.on_board)),
    html("div", {}, html("strong", {}, counted(play.score, "point")), remark),
  ];
}
