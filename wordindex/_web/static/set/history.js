// The solver's history of deals, and its histogram.

import "./frame.js";
import { correct, current, go, ordinal } from "../shared/address.js";
import { Channel } from "../shared/channel.js";
import { button, byId, enable, html, markup, on, refill, say, svg, tableRow } from "../shared/dom.js";
import { counted, dateAndTime, localMoment } from "../shared/format.js";
import { bindForm, fillForm } from "../shared/forms.js";
import { get } from "../shared/server.js";

const PAGE = 8;
const TYPING_DELAY_MS = 200;

// The pager lies above the list, and keeps all four buttons, so that none moves under the pointer.
markup("deals")`
  <section aria-labelledby="history-title">
    <h2 id="history-title">History</h2>
    <form id="history-form" autocomplete="off" spellcheck="false">
      <label>Label has <input id="find-label" name="find"></label>
      <label>Has the card <input name="card" placeholder="SP3F" autocapitalize="characters"></label>
      <label>Sets <input name="sets" placeholder="0, or 4-6"></label>
      <label>Since <input name="since" type="date"></label>
      <button class="unseen" tabindex="-1">Filter</button>
    </form>
    <nav id="pager" data-repeats aria-label="Pages of the history">
      <button id="newest" type="button">Newest</button>
      <button id="newer" type="button">Newer</button>
      <button id="older" type="button">Older</button>
      <button id="oldest" type="button">Oldest</button>
    </nav>
    <p id="history-status" class="help" role="status"></p>
    <div id="history-notice" class="notice"></div>
    <ul id="history"></ul>
  </section>
  <section id="histogram-part" aria-labelledby="histogram-title">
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

const listChannel = new Channel("history-notice", "history");
const statsChannel = new Channel("histogram-notice", "histogram");

const pageOf = (address) => ordinal(address.page) || 1;

const lastPageOf = (list) => Math.max(Math.ceil((list?.total ?? 0) / PAGE), 1);

/** `state` is the solver's. */
export function startHistory(state) {
  bindForm("history-form", () => ({ page: "" }));
  const turnTo = (page) => page >= 1 && page <= lastPageOf(state.list) && go({ page: page > 1 && page });
  on("newest", "click", () => turnTo(1));
  on("newer", "click", () => turnTo(pageOf(state.address) - 1));
  on("older", "click", () => turnTo(pageOf(state.address) + 1));
  on("oldest", "click", () => turnTo(lastPageOf(state.list)));
}

export function askHistory({ address, historyRound, isHistoryClosed }, update) {
  const midnight = new Date(`${address.since}T00:00`);
  const since = Number.isNaN(midnight.getTime()) ? address.since : localMoment(midnight);
  const filters = { label: address.find?.trim(), card: address.card?.trim(), sets: address.sets?.trim(), since };
  const isFiltered = Object.values(filters).some(Boolean);
  const page = pageOf(address);
  const delay = document.activeElement.form === byId("history-form") ? TYPING_DELAY_MS : 0;
  const showList = (found) => {
    const last = lastPageOf(found);
    if (page > last && current().view === "set") correct({ page: last > 1 && last });
    else update({ list: { ...found, page, isFiltered }, isHistoryClosed: false });
  };
  listChannel.ask(
    [filters, page, historyRound],
    (signal) => get("deals", { ...filters, limit: PAGE, offset: (page - 1) * PAGE }, signal),
    showList,
    { delay, clear: ({ isDenial }) => update({ list: null, isHistoryClosed: isDenial }) },
  );
  if (isHistoryClosed) return statsChannel.drop(); // the list says so
  statsChannel.ask(
    [filters, historyRound],
    // The list says what is wrong with a filter.
    (signal) =>
      get("set/stats", filters, signal).catch((error) => (error.status === 400 ? null : Promise.reject(error))),
    (stats) => update({ stats }),
    { delay, clear: () => update({ stats: null }) },
  );
}

export function drawHistory({ address, list, stats, isHistoryClosed }) {
  for (const id of ["history-form", "pager", "histogram-part"]) byId(id).hidden = isHistoryClosed;
  fillForm("history-form", address);
  // The open deal is marked first. `refill` then finds the list unchanged and keeps it, so a button keeps the focus.
  for (const each of byId("history").querySelectorAll("button"))
    each.setAttribute("aria-current", each.value === address.deal);
  refill("history", ...(list?.items ?? []).map((deal) => dealItem(deal, String(deal.id) === address.deal)));
  refill("histogram-rows", ...(stats ? histogramRows(stats) : []));
  say("history-status", list ? summary(list) : "");
  for (const id of ["newest", "newer"]) enable(id, pageOf(address) > 1);
  for (const id of ["older", "oldest"]) enable(id, pageOf(address) < lastPageOf(list));
}

function summary(list) {
  if (!list.total) return list.isFiltered ? "No deal passes the filters." : "No deals yet.";
  const pages = lastPageOf(list) > 1 ? ` Page ${list.page} of ${lastPageOf(list)}.` : "";
  return `${counted(list.total, "deal")}, newest first.${pages}`;
}

function dealItem(deal, isOpen) {
  const open = () => {
    go({ deal: deal.id, set: "" }); // the picked cards stay in the address, to go back to
    byId("solver").scrollIntoView({ block: "start" });
  };
  const when = html("time", { datetime: deal.solved_at }, dateAndTime(deal.solved_at));
  const title = html("span", {}, deal.label ?? `Deal ${deal.id}`, when);
  const size = html("span", { class: "score" }, `${counted(deal.sets.length, "set")} in ${deal.cards.length}`);
  return html("li", {}, button(open, { value: deal.id, "aria-current": String(isOpen) }, title, size));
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
