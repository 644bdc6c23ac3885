// The history of deals, and its histogram.

import { get } from "./api.js";
import { button, byId, counted, html, svg } from "./dom.js";

const PAGE = 6;

let offset = 0;
let openDeal;

export function startHistory(open, attempt) {
  openDeal = open;
  byId("newer").addEventListener("click", () => attempt(() => turnPage(-PAGE)));
  byId("older").addEventListener("click", () => attempt(() => turnPage(PAGE)));
  return showHistory(0);
}

async function turnPage(by) {
  await showHistory(Math.max(offset + by, 0));
  byId("history").querySelector("button")?.focus();
}

export async function showHistory(from) {
  const [{ items, total }, stats] = await Promise.all([get("deals", { limit: PAGE, offset: from }), get("set/stats")]);
  offset = from;
  byId("history").replaceChildren(...items.map(dealItem));
  byId("history-status").textContent = total ? `${counted(total, "deal")}, newest first.` : "No deals yet.";
  byId("newer").hidden = offset === 0;
  byId("older").hidden = offset + PAGE >= total;
  byId("histogram").tBodies[0].replaceChildren(...histogramRows(stats));
}

function dealItem(deal) {
  const when = new Date(deal.solved_at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const title = html("span", {}, deal.label ?? `Deal ${deal.id}`, html("time", { datetime: deal.solved_at }, when));
  const size = html("span", { class: "score" }, `${counted(deal.sets.length, "set")} in ${deal.cards.length}`);
  return html("li", {}, button(() => openDeal(deal), {}, title, size));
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
    const cells = [sets, counts[sets], svg("svg", { "aria-hidden": true }, bar, mark), worded];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  });
}
