// The history of deals, and its histogram.

import { correct, current, go, ordinal } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { button, byId, enable, fill, html, markup, on, say, svg, tableRow } from "../shared/dom.js";
import { counted, dateAndTime, localMoment } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { get } from "../shared/server.js";

const PAGE = 8;
const TYPING_DELAY_MS = 200;

let listChannel;
let statsChannel;
let round = 0;
let lastPage = 1;

const pageOf = (state) => ordinal(state.page) || 1;

export function startHistory() {
  // The pager lies above the list, and keeps all four buttons, so that none moves under the pointer.
  markup("deals")`
    <section aria-labelledby="history-title">
      <h2 id="history-title">History</h2>
      <form id="history-form" autocomplete="off" spellcheck="false">
        <label>Label has <input id="find-label" name="find"></label>
        <label>Has the card <input id="find-card" name="card" placeholder="SP3F" autocapitalize="characters"></label>
        <label>Sets <input id="find-sets" name="sets" placeholder="0, or 4-6"></label>
        <label>Since <input id="find-since" name="since" type="date"></label>
        <button class="unseen" tabindex="-1">Filter</button>
      </form>
      <nav id="pager" aria-label="Pages of the history">
        <button id="newest" type="button">Newest</button>
        <button id="newer" type="button">Newer</button>
        <button id="older" type="button">Older</button>
        <button id="oldest" type="button">Oldest</button>
      </nav>
      <p id="history-status" class="help" role="status"></p>
      <div id="history-notice" class="notice"></div>
      <ul id="history"></ul>
    </section>
    <section aria-labelledby="histogram-title">
      <h2 id="histogram-title">Sets in a deal of 12</h2>
      <p class="help">
        Bars show the deals that pass the filters, and marks the exact odds. The same cards count once, however often
        they were kept.
      </p>
      <div id="histogram-notice" class="notice"></div>
      <table id="histogram">
        <thead><tr><th>Sets</th><th>Deals</th><th><span class="unseen">Share</span></th><th>Odds</th></tr></thead>
        <tbody id="histogram-rows"></tbody>
      </table>
    </section>`;
  listChannel = new Channel("history-notice", "history");
  statsChannel = new Channel("histogram-notice", "histogram");
  bindForm("history-form", () => ({ page: "" }));
  const turnTo = (page) => page >= 1 && page <= lastPage && go({ page: page > 1 && page });
  on("newest", "click", () => turnTo(1));
  on("newer", "click", () => turnTo(pageOf(current()) - 1));
  on("older", "click", () => turnTo(pageOf(current()) + 1));
  on("oldest", "click", () => turnTo(lastPage));
}

export function refreshHistory() {
  round += 1;
  if (current().view === "set" && !current().mode) showHistory(current());
}

export function showHistory(state) {
  fillForm("history-form", state);
  const midnight = new Date(`${state.since}T00:00`);
  const since = Number.isNaN(midnight.getTime()) ? state.since : localMoment(midnight);
  const filters = { label: state.find?.trim(), card: state.card?.trim(), sets: state.sets?.trim(), since };
  const isFiltered = Object.values(filters).some(Boolean);
  const page = pageOf(state);
  const delay = document.activeElement.form === byId("history-form") ? TYPING_DELAY_MS : 0;
  const clear = () => {
    fill("history");
    say("history-status", "");
  };
  listChannel.ask(
    [filters, page, round],
    (signal) => get("deals", { ...filters, limit: PAGE, offset: (page - 1) * PAGE }, signal),
    (found) => drawList(found, page, isFiltered),
    { delay, clear },
  );
  statsChannel.ask(
    [filters, round],
    // The list says what is wrong with a filter.
    (signal) =>
      get("set/stats", filters, signal).catch((error) => (error.status === 400 ? null : Promise.reject(error))),
    (stats) => fill("histogram-rows", ...(stats ? histogramRows(stats) : [])),
    { delay, clear: () => fill("histogram-rows") },
  );
  markPlace(state);
}

function markPlace(state) {
  for (const id of ["newest", "newer"]) enable(id, pageOf(state) > 1);
  for (const id of ["older", "oldest"]) enable(id, pageOf(state) < lastPage);
  for (const each of byId("history").querySelectorAll("button"))
    each.setAttribute("aria-current", each.value === state.deal);
}

function drawList({ items, total }, page, isFiltered) {
  lastPage = Math.max(Math.ceil(total / PAGE), 1);
  if (page > lastPage && current().view === "set") return correct({ page: lastPage > 1 && lastPage });
  fill("history", ...items.map(dealItem));
  const pages = lastPage > 1 ? ` Page ${page} of ${lastPage}.` : "";
  const none = isFiltered ? "No deal passes the filters." : "No deals yet.";
  say("history-status", total ? `${counted(total, "deal")}, newest first.${pages}` : none);
  markPlace(current());
}

function dealItem(deal) {
  const open = () => {
    go({ deal: deal.id, set: "" }); // the picked cards stay in the address, to go back to
    byId("solver").scrollIntoView({ block: "start" });
  };
  const when = html("time", { datetime: deal.solved_at }, dateAndTime(deal.solved_at));
  const title = html("span", {}, deal.label ?? `Deal ${deal.id}`, when);
  const size = html("span", { class: "score" }, `${counted(deal.sets.length, "set")} in ${deal.cards.length}`);
  return html("li", {}, button(open, { value: deal.id }, title, size));
}

function histogramRows({ histogram_of_twelve: histogram, odds }) {
  const counts = odds.map((_, sets) => histogram[sets] ?? 0);
  const total = counts.reduce((sum, count) => sum + count) || 1;
  const longest = Math.max(...odds, ...counts.map((count) => count / total));
  const length = (share) => `${(100 * share) / longest}%`;
  return odds.map((chance, sets) => {
    const bar = svg("rect", { width: length(counts[sets] / total), height: "70%", y: "15%" });
    const mark = svg("line", { x1: length(chance), x2: length(chance), y2: "100%" });
    const worded = chance < 0.001 ? "<0.1%" : `${(100 * chance).toFixed(1)}%`;
    return tableRow(sets, counts[sets], svg("svg", { "aria-hidden": true }, bar, mark), worded);
  });
}
