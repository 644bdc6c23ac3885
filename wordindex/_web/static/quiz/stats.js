// The quiz's statistics.

import "./frame.js";
import { byId, figures, fill, html, markup, tableRow } from "../shared/dom.js";
import { counted, number } from "../shared/format.js";

markup("quiz-stats")`
  <h2>Your statistics</h2>
  <dl id="quiz-figures" class="figures"></dl>
  <div class="columns">
    <div>
      <h3>The last 14 days</h3>
      <ol id="recent-days" class="days"></ol>
      <p class="help">Replies on each day. The solid part was right.</p>
    </div>
    <div>
      <h3>The next 14 days</h3>
      <ol id="coming-days" class="days"></ol>
      <p class="help">Questions that come due.</p>
    </div>
  </div>
  <div id="most-missed">
    <h3>Most missed</h3>
    <table class="data">
      <thead><tr><th>Question</th><th>Kind</th><th>Missed</th></tr></thead>
      <tbody id="missed-questions"></tbody>
    </table>
  </div>`;

export function drawStats(stats) {
  byId("quiz-stats").hidden = !stats?.questions;
  if (!stats) return;
  const shown = {
    Questions: number(stats.questions),
    "Due now": number(stats.due),
    New: number(stats.new),
    Right: stats.share_right === null ? "–" : `${Math.round(100 * stats.share_right)}%`,
    Streak: counted(stats.streak, "day"),
    ...(stats.set_aside && { "Set aside": number(stats.set_aside) }),
  };
  fill("quiz-figures", ...figures(shown));
  const recent = stats.recent.map(({ date, reviews, correct }) => [
    date,
    reviews,
    correct,
    `${correct} of ${reviews} right`,
  ]);
  drawDays("recent-days", recent);
  drawDays(
    "coming-days",
    stats.coming.map(({ date, due }) => [date, due, due, `${due} due`]),
  );
  byId("most-missed").hidden = !stats.most_missed.length;
  const rows = stats.most_missed.map(({ question, kind, lapses, reviews }) =>
    tableRow(html("span", { class: "word" }, question), kind, `${lapses} of ${reviews}`),
  );
  fill("missed-questions", ...rows);
}

function drawDays(id, days) {
  const most = Math.max(1, ...days.map(([, count]) => count));
  const items = days.map(([date, count, solid, wording]) => {
    const drawn = [
      html("span", {}, count || ""),
      html("span", { class: "bar" }),
      html("span", {}, Number(date.slice(8))),
    ];
    const title = `${date}: ${wording}`;
    const item = html("li", { title }, html("span", { role: "img", "aria-label": title }, ...drawn));
    item.style.setProperty("--height", count / most);
    item.style.setProperty("--solid", `${count && (100 * solid) / count}%`);
    return item;
  });
  fill(id, ...items);
}
