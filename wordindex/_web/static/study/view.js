// The Study view: a search as a sheet to read, print, download or add to the quiz.

import { current, go, isOn } from "../shared/address.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { byId, fill, html, markup, on, say, tableRow } from "../shared/dom.js";
import { counted, number } from "../shared/format.js";
import { fillForm, formValues } from "../shared/forms.js";
import { PagedList } from "../shared/paged.js";
import { get, newUuid } from "../shared/server.js";
import { wordButton } from "../shared/word-dialog.js";
import { buildFilters, describeFilters, fillLexiconMenus, filtersOf, hasUncommon, lexiconsNamed } from "./form.js";

const MOST_PRINTED = 10_000;
const MOST_ADDED_UNASKED = 1000;

markup("study-view")`
  <div id="filters-notice" class="notice"></div>
  <form id="study-form" class="panel" autocomplete="off" spellcheck="false" autocapitalize="off" hidden>
    <div id="common-filters" class="filters"></div>
    <details id="more-filters">
      <summary>More filters, and how to write them</summary>
      <p class="help">
        A number may be a range, as <code>9-</code> or <code>7-8</code>. In a pattern, <code>?</code> is any tile,
        <code>*</code> any run, <code>[AEI]</code> one of these, <code>[^AEI]</code> any other, and
        <code>[CH]</code> that tile if there is one. Put commas between several patterns, hooks or Wordle guesses.
      </p>
      <div id="other-filters" class="filters"></div>
    </details>
    <div id="study-order" class="row">
      <label>Order
        <select id="study-sort" name="sort">
          <option value="alpha">Alphabet</option><option value="length">Length</option>
          <option value="probability">Probability</option><option value="score">Score</option>
          <option value="weight">Most familiar</option><option value="list">As in the list</option>
          <option value="random">Shuffled</option>
        </select>
      </label>
      <label class="check"><input name="reverse" type="checkbox"> Reversed</label>
      <label class="check"><input id="study-group" name="group" type="checkbox"> By alphagram</label>
      <button id="search" class="primary">Search</button>
    </div>
  </form>
  <nav id="starters" aria-label="Lists to start with">
    <h2>Lists to start with</h2>
    <ul>
      <li><a href="?view=study&length=2">The words of two letters</a></li>
      <li><a href="?view=study&includes=Q&excludes=U">Q without U</a></li>
      <li><a href="?view=study&length=7&probability=1-500&sort=probability&group=true">The 500 likeliest sevens</a></li>
      <li><a href="?view=study&length=5&vowels=4-">Fives with four vowels</a></li>
    </ul>
  </nav>
  <div id="study-result">
    <div id="study-notice" class="notice"></div>
    <div id="study-answer" class="answer">
      <h2 id="sheet-title" hidden></h2>
      <p id="study-status" class="help" role="status"></p>
      <div id="sheet-actions" class="row" hidden>
        <button id="print" type="button">Print</button>
        <button id="download" type="button">Download CSV</button>
        <span id="to-quiz" class="row">
          <button id="add-to-quiz" type="button">Add these to my quiz</button>
          <select id="quiz-kind" aria-label="The kind of question">
            <option value="anagram">as anagrams</option><option value="hooks">as hooks</option>
          </select>
        </span>
      </div>
      <div id="sheet-notice" class="notice"></div>
      <div id="adding-notice" class="notice"></div>
      <div class="scrolls"><table id="sheet" class="data" aria-labelledby="sheet-title" hidden>
        <thead><tr id="sheet-head"></tr></thead>
        <tbody id="study-list"></tbody>
      </table></div>
      <button id="study-more" class="more" hidden>Show more</button>
      <div id="study-more-notice" class="notice"></div>
    </div>
  </div>`;

const filtersChannel = new Channel("filters-notice");
const sheetChannel = new Channel("sheet-notice");
const addingChannel = new Channel("adding-notice");
const list = new PagedList("study", 200);
let lexicon;
let search = null; // of the sheet that is shown
let filledFrom;

on("study-form", "submit", () => {
  const values = formValues("study-form");
  go({ ...values, seed: values.sort === "random" && newUuid().slice(0, 6) });
  revealAnswer();
});
on("starters", "click", ({ target }) => target.href && setTimeout(revealAnswer)); // once the link is followed

on("print", "click", () => {
  if (list.total <= MOST_PRINTED) return list.showUpTo(list.total, () => print(), sheetChannel);
  sheetChannel.tell({
    error: `A sheet prints up to ${number(MOST_PRINTED)} lines. Narrow the search, or download it.`,
  });
});

on("download", "click", () => {
  const asked = search;
  sheetChannel.act(
    (signal) => get("page/sheet", asked, signal),
    ({ csv }) => {
      const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
      html("a", { href, download: `${asked.lexicon}-study.csv` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
  );
});

on("add-to-quiz", "click", () => {
  const { group, ...asked } = search;
  if (list.isBusy) return;
  if (list.total > MOST_ADDED_UNASKED && !confirm(`Add all ${number(list.total)} to your quiz?`)) return;
  addingChannel.saveOnce("quiz/questions", { ...asked, kind: byId("quiz-kind").value }, ({ added }) =>
    added ? `Added ${counted(added, "question")} to your quiz.` : "These have no question that your quiz lacks.",
  );
});

export function show(state, chosen) {
  lexicon = chosen;
  filtersChannel.ask("filters", (signal) => get("page/filters", {}, signal), showFilters);
  if (byId("study-form").hidden) return;

  const filters = filtersOf(state);
  const { view, lexicon: name, word, ...query } = state;
  fillLexiconMenus(state);
  // What was typed but not yet searched stays, through a visit to another view or a word.
  if (filledFrom !== JSON.stringify(query)) {
    fillForm("study-form", state);
    byId("more-filters").open ||= hasUncommon(filters);
  }
  filledFrom = JSON.stringify(query);
  const isAsked = Boolean(Object.keys(filters).length || state.sort);
  byId("starters").hidden = isAsked;
  byId("to-quiz").hidden = Boolean(writeRefusal());
  if (!lexicon) return;
  for (const link of byId("starters").querySelectorAll("a")) {
    const parameters = new URLSearchParams(link.search);
    parameters.set("lexicon", lexicon.name);
    link.setAttribute("href", `?${parameters}`);
  }
  if (isAsked) askSheet(filters, state);
  else list.clear();
}

/** On a phone the form fills the screen. */
function revealAnswer() {
  if (byId("study-result").getBoundingClientRect().top > 0.7 * innerHeight) byId("study-result").scrollIntoView();
}

function showFilters(described) {
  buildFilters(described);
  byId("study-form").hidden = false;
  if (current().view === "study") show(current(), lexicon);
}

function askSheet(filters, { sort = "alpha", reverse, seed, group }) {
  const order = { sort, reverse: isOn(reverse), seed: sort === "random" ? (seed ?? "0") : undefined };
  const asked = { ...filters, ...order, lexicon: lexicon.name, group: isOn(group) && "alphagram" };
  list.ask("search", asked, {
    lexicons: [lexicon.name, ...lexiconsNamed(filters)],
    reword: (message) => message.replace(/; [`/].*/, "."), // the rest is advice for programs
    draw: asked.group ? familyRow : wordRow,
    shown: (items, total) => {
      search = asked;
      byId("sheet").hidden = byId("sheet-actions").hidden = !total;
      byId("sheet-title").hidden = total === null;
      say("sheet-title", `${asked.lexicon}: ${describeFilters(filters).join("; ") || "every word"}`);
      const count = counted(total ?? 0, asked.group ? "alphagram" : "word");
      const part = items.length < total ? `The first ${number(items.length)} of ` : "";
      say("study-status", total ? `${part}${count}.` : total === 0 ? "No word passes every filter." : "");
      const names = asked.group
        ? ["Alphagram", "Words"]
        : ["Front", "Word", "Back", "Alphagram", "Score", "Rank", "Definition"];
      fill("sheet-head", ...names.map((name) => html("th", { scope: "col" }, name)));
      byId("sheet").classList.toggle("words", !asked.group);
      byId("sheet").classList.toggle(
        "defined",
        items.some(({ definition }) => definition),
      );
    },
  });
}

const opener = (word) => wordButton(word, { class: "plain word" }, word);

function wordRow({ word, front_hooks, back_hooks, alphagram, score, probability_rank, definition }) {
  const hooks = (tiles) => tiles.map((tile) => (tile.length > 1 ? `[${tile}]` : tile)).join("");
  return tableRow(hooks(front_hooks), opener(word), hooks(back_hooks), alphagram, score, probability_rank, definition);
}

const familyRow = ({ alphagram, words }) =>
  tableRow(html("span", { class: "word" }, alphagram), html("span", { class: "family" }, ...words.map(opener)));
