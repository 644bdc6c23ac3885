// The Words view: the words of a rack or a pattern, and the anagrams of a phrase.

import { hrefOf, isOn } from "../shared/address.js";
import { byId, fill, html, markup, say } from "../shared/dom.js";
import { familiarFilter, isFamiliar } from "../shared/familiar.js";
import { counted, number } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { PagedList } from "../shared/paged.js";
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
          <select id="phrase-words" name="words">
            <option value="">Up to 3</option><option>1</option><option>2</option><option>3</option>
            <option>4</option><option>5</option><option value="1-">Any</option>
          </select>
        </label>
        <label>Shortest <input id="min-length" name="min_length" type="number" min="1" max="64" placeholder="1"></label>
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
    <ul id="words-list" aria-label="Answers"></ul>
    <button id="words-more" class="more" hidden>Show more</button>
    <div id="words-more-notice" class="notice"></div>
  </div>`;

const list = new PagedList("words", 120);
bindForm("words-form");

export const title = (state) =>
  (state.word ?? (state.mode ? state.phrase : (state.rack ?? state.pattern)))?.slice(0, 40);

export const focus = () => byId(byId("rack-fields").hidden ? "phrase" : "rack").focus();

export function show(state, lexicon) {
  const isPhrase = state.mode === "phrase";
  const { mode, word, ...kept } = state;
  byId("rack-mode").href = hrefOf(kept);
  byId("phrase-mode").href = hrefOf({ ...kept, mode: "phrase" });
  byId("rack-mode").setAttribute("aria-current", !isPhrase);
  byId("phrase-mode").setAttribute("aria-current", isPhrase);
  byId("rack-fields").hidden = byId("bingo-field").hidden = isPhrase;
  byId("phrase-fields").hidden = !isPhrase;
  fillForm("words-form", state);
  if (!lexicon) return;

  for (const id of ["rack", "pattern", "phrase"]) byId(id).lang = lexicon.tiles.language; // they are shown in capitals
  const query = { lexicon: lexicon.name, weight: familiarFilter("familiar", state, lexicon) };
  const [rack, pattern, phrase] = [state.rack, state.pattern, state.phrase].map((text) => text?.trim());
  if (isPhrase && phrase) askPhrases({ ...query, text: phrase }, state, lexicon);
  else if (!isPhrase && rack) askPlays({ ...query, rack, fit: pattern, bingo: isOn(state.bingo) }, lexicon);
  else if (!isPhrase && pattern) askMatches({ ...query, pattern }, lexicon);
  else list.clear();
}

function askPlays(query, lexicon) {
  const isHeavy = query.fit || query.rack.length > 10 || query.rack.match(/[?_.]/g)?.length > 2;
  list.ask("page/plays", query, {
    delay: isHeavy ? HEAVY_DELAY_MS : 0,
    draw: (play) => wordItem(play, lexicon, letters(lexicon.tiles.read(play.played), play.on_board)),
    shown: (plays, total) => {
      fill("best", ...(plays.length ? bestPlay(plays[0], lexicon) : []));
      sumUpWords(plays, total, query);
    },
  });
}

function askMatches(query, lexicon) {
  list.ask("page/matches", query, {
    delay: HEAVY_DELAY_MS,
    draw: (match) => wordItem(match, lexicon, [match.word]),
    shown: (matches, total) => sumUpWords(matches, total, query),
  });
}

function askPhrases(query, { words, min_length, including }, lexicon) {
  const draw = (phrase) => {
    const parts = phrase.map(({ word, weight }) =>
      wordButton(word, { class: `plain ${kindOf(weight, lexicon)}` }, word),
    );
    return html("li", { class: "phrase" }, ...parts.flatMap((part) => [part, " "]));
  };
  const shown = (phrases, total) => {
    fitColumns(phrases.map((phrase) => phrase.map(({ word }) => word).join(" ")));
    const count = total >= MOST_PHRASES_COUNTED ? `At least ${number(total)} phrases` : counted(total ?? 0, "phrase");
    sumUp(total, count, `No phrase${words ? "" : " of up to 3 words"} uses just these letters`, query);
    if (total >= MOST_PHRASES_COUNTED && phrases.length === total)
      byId("words-status").append(" Narrow it to see others.");
  };
  list.ask(
    "page/phrases",
    { ...query, words, min_length, including: including?.split(/[\s,]+/) },
    {
      delay: 2 * HEAVY_DELAY_MS,
      draw,
      shown,
      reword: (message) => message.replace(/--words.*--weight/, "fewer, longer or familiar words, or one to include"),
    },
  );
}

function kindOf(weight, lexicon) {
  if (lexicon.familiarWeight === null) return "word";
  return isFamiliar(lexicon, weight) ? "word familiar" : "word rare";
}

function wordItem({ word, score, weight }, lexicon, spelled) {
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

function sumUpWords(items, total, query) {
  fitColumns(items.map(({ word }) => word));
  sumUp(total, counted(total ?? 0, "word"), "No words", query);
}

/** A column is as wide as the longest answer, so that no word breaks. */
function fitColumns(texts) {
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
  byId("words-list").style.setProperty("--letters", longest);
}

function sumUp(total, count, none, { weight }) {
  if (total === null) return say("words-status", "");
  if (!total) return say("words-status", `${none}${weight ? " among the familiar ones" : ""}.`);
  const legend = {
    ".familiar": "Familiar words are bold.",
    ".blank": "Underlined letters are blanks.",
    ".on-board": "Shaded letters are on the board.",
  };
  const notes = Object.keys(legend).filter((kind) => byId("words-list").querySelector(kind));
  say("words-status", [`${count}.`, ...notes.map((kind) => legend[kind])].join(" "));
}
