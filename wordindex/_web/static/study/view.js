// The Study view: a search as a sheet to read, print, download or add to the quiz.

import { go, hrefOf, isOn, visit } from "../shared/address.js";
import { keepOneTabStop, walkWithArrows } from "../shared/arrows.js";
import { writeRefusal } from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { byId, enable, html, markup, on, refill, saveFile, say } from "../shared/dom.js";
import { familiarFilter, familiarWeights } from "../shared/familiar.js";
import { counted, number, titleOf } from "../shared/format.js";
import { fillForm, formValues } from "../shared/forms.js";
import { PagedList } from "../shared/paged.js";
import { get, newUuid } from "../shared/server.js";
import { bringIntoSight } from "../shared/sight.js";
import { viewState } from "../shared/state.js";
import { loadCsv } from "./download.js";
import { describeFilters, drawFields, filtersOf, hasUncommon, lexiconsNamed } from "./form.js";
import { BY_ALPHAGRAM, BY_WORD } from "./sheet.js";

const MOST_PRINTED = 10_000;
const MOST_ADDED_UNASKED = 1000;
const STARTERS = {
  "The words of two letters": { length: "2" },
  "Q without U": { includes: "Q", excludes: "U" },
  "The 500 likeliest sevens": { length: "7", probability: "1-500", sort: "probability", group: "true" },
  "Fives with four vowels": { length: "5", vowels: "4-" },
  "Wordle: after CRANE, with A green and E yellow": { wordle: "crane=..g.y", familiar: "true" },
  "Spelling Bee: GALNOPY, with G in the centre": { length: "4-", includes: "G", only: "GALNOPY", familiar: "true" },
};

markup("study-view")`
  <div id="filters-notice" class="notice"></div>
  <form id="study-form" class="panel" autocomplete="off" spellcheck="false" autocapitalize="off" hidden>
    <div id="common-filters" class="filters"></div>
    <details id="more-filters">
      <summary>More filters, and how to write them</summary>
      <p class="help">
        A number may be a range, as <code>9-</code> or <code>7-8</code>. In a pattern, <code>?</code> is any tile,
        <code>*</code> any run, <code>[AEI]</code> one of these, <code>[^AEI]</code> any other, and
        <code>[CH]</code> that tile if there is one. Put commas between several patterns or hooks.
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
      <label class="check"><input id="study-familiar" name="familiar" type="checkbox"><span>Familiar words only</span></label>
    </div>
    <div id="study-end" class="row">
      <div id="wordle-filter" class="filters"></div>
      <span id="study-buttons" class="row">
        <button id="study-clear" type="button">Clear</button>
        <button id="search" class="primary">Search</button>
      </span>
    </div>
  </form>
  <nav id="starters" aria-label="Lists to start with" hidden>
    <h2>Lists to start with</h2>
    <ul id="starter-list"></ul>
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
      <p id="download-progress" class="help"></p>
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
const [state, update] = viewState(
  {
    address: {},
    lexicon: null,
    described: null, // the server's filters
    typed: {}, // what the form holds, which may not be searched for yet
    isQueryNew: false, // true until the page has scrolled to a new query's fields and sheet
    sheet: null, // the `items` that are shown and their `total`, with their `heading` and `layout`
    downloaded: 0, // lines, of a download that is under way
  },
  draw,
);
walkWithArrows("study-list");

on("study-form", "input", () => update({ typed: typedValues() }));

on("study-form", "submit", () => {
  const values = formValues("study-form");
  go({ ...values, seed: values.sort === "random" && newUuid().slice(0, 6) });
  update({ isQueryNew: true });
});

on("study-clear", "click", () => {
  visit({ view: "study", lexicon: state.address.lexicon });
  update({ typed: {} });
});

on("print", "click", () => {
  if (list.isBusy) return;
  if (list.total <= MOST_PRINTED) return list.showUpTo(list.total, () => print(), sheetChannel);
  sheetChannel.tell({
    error: `A sheet prints up to ${number(MOST_PRINTED)} lines. Narrow the search, or download it.`,
  });
});

// It saves the search that was last asked for, even while the sheet of the one before is still shown.
on("download", "click", () => {
  const { search, lexicons } = searchOf(state);
  const showProgress = (downloaded) => update({ downloaded });
  sheetChannel.act(
    (signal) => loadCsv(search, lexicons, signal, showProgress).finally(() => showProgress(0)),
    (parts) => saveFile(parts, `${search.lexicon}-study.csv`),
  );
});

on("add-to-quiz", "click", () => {
  if (list.isBusy) return;
  if (list.total > MOST_ADDED_UNASKED && !confirm(`Add all ${number(list.total)} to your quiz?`)) return;
  const { group, ...search } = searchOf(state).search;
  addingChannel.saveOnce("quiz/questions", { ...search, kind: byId("quiz-kind").value }, ({ added }) =>
    added ? `Added ${counted(added, "question")} to your quiz.` : "These have no question that your quiz lacks.",
  );
});

export function show(address, lexicon) {
  // What was typed but not yet searched stays, through a visit to another view or a word.
  const isSame = JSON.stringify(queryOf(address)) === JSON.stringify(queryOf(state.address));
  update({ address, lexicon, ...(!isSame && { typed: queryOf(address), isQueryNew: true }) });
}

export function title(address) {
  const { sort = "alpha", reverse, group, familiar, seed, ...filters } = queryOf(address);
  const choices = Object.entries({ familiar, reversed: reverse, "by alphagram": group }).filter(([, text]) =>
    isOn(text),
  );
  return titleOf(
    address.word,
    ...describeFilters(filters),
    sort !== "alpha" && `${sort} order`,
    ...choices.map(([name]) => name),
    address.lexicon && `in ${address.lexicon}`,
  );
}

const queryOf = ({ view, lexicon, word, ...query }) => query;

const typedValues = () => Object.fromEntries(Object.entries(formValues("study-form")).filter(([, value]) => value));

function draw({ address, lexicon, described, typed, isQueryNew }) {
  filtersChannel.ask(
    "filters",
    (signal) => get("page/filters", {}, signal),
    (described) => update({ described }),
  );
  byId("study-form").hidden = !described;
  if (!described) return; // the links to start with wait too, or the form would push them away as they are tapped

  const named = address.lexicon && { lexicon: address.lexicon };
  const starter = ([name, query]) =>
    html("li", {}, html("a", { href: hrefOf({ view: "study", ...query, ...named }) }, name));
  refill("starter-list", ...Object.entries(STARTERS).map(starter));
  drawFields(described, typed);
  fillForm("study-form", typed);
  const filters = filtersOf(described, address);
  const isAsked = Boolean(Object.keys(filters).length || address.sort || isOn(address.familiar));
  byId("starters").hidden = isAsked;
  if (!lexicon) return;

  byId("filter-weight").disabled = Boolean(familiarFilter("study-familiar", typed, lexicon)); // the checkbox sets it
  if (isAsked) askSheet(searchOf(state));
  else list.clear();
  drawSheet(state);
  if (!isQueryNew) return;
  byId("more-filters").open ||= hasUncommon(filters);
  // On a phone the form fills the screen.
  const result = byId("study-result");
  const isLow = result.getBoundingClientRect().top > 0.6 * innerHeight;
  if (isAsked && isLow) bringIntoSight(filters.wordle && byId("wordle-filter"), result);
  update({ isQueryNew: false });
}

/** The `search` as the server takes it, the `lexicons` on which its answer depends, and its `heading`. */
function searchOf({ address, described, lexicon }) {
  const { sort = "alpha", reverse, seed = "0", group } = address;
  const familiar = familiarWeights(address, lexicon);
  const filters = filtersOf(described, familiar ? { ...address, weight: "" } : address);
  const order = { sort, reverse: isOn(reverse), seed: sort === "random" ? seed : undefined };
  const parts = [...describeFilters(filters), ...(familiar ? ["familiar words"] : [])];
  return {
    search: {
      ...filters,
      ...(familiar && { weight: familiar }),
      ...order,
      lexicon: lexicon.name,
      group: isOn(group) && "alphagram",
    },
    lexicons: [lexicon.name, ...lexiconsNamed(described, filters)],
    heading: `${lexicon.name}: ${parts.join("; ") || "every word"}`,
  };
}

function askSheet({ search, lexicons, heading }) {
  const layout = search.group ? BY_ALPHAGRAM : BY_WORD;
  const shown = (items, total) => update({ sheet: total === null ? null : { items, total, heading, layout } });
  list.ask("search", { ...search, details: layout === BY_ALPHAGRAM }, { lexicons, draw: layout.row, shown });
}

function drawSheet({ sheet, downloaded }) {
  const { items = [], total = 0, heading = "", layout = BY_WORD } = sheet ?? {};
  byId("sheet").hidden = byId("sheet-actions").hidden = !total;
  byId("sheet-title").hidden = !sheet;
  byId("to-quiz").hidden = Boolean(writeRefusal());
  for (const id of ["print", "add-to-quiz"]) enable(id, !list.isBusy);
  say("sheet-title", heading);
  const part = items.length < total ? `The first ${number(items.length)} of ` : "";
  say("study-status", total ? `${part}${counted(total, layout.noun)}.` : sheet ? "No word passes every filter." : "");
  say("download-progress", downloaded ? `Downloading: ${counted(downloaded, "line")} so far.` : "");
  refill("sheet-head", ...layout.columns.map((name) => html("th", { scope: "col" }, name)));
  const isDefined = items.some(({ definition }) => definition);
  byId("sheet").classList.toggle("words", layout === BY_WORD);
  byId("sheet").classList.toggle("defined", isDefined);
  keepOneTabStop("study-list");
}
