// The player's own record at Set.

import "./frame.js";
import { byId, figures, fill, markup, tableRow } from "../shared/dom.js";
import { counted, minutes, number } from "../shared/format.js";

markup("own-record")`
  <h2 id="record-title">Your record</h2>
  <div id="own-record-notice" class="notice"></div>
  <div id="record-body">
    <dl id="record-figures" class="figures"></dl>
    <p class="help">Every game counts, even of a deal that you have played before.</p>
    <div id="record-kinds" hidden>
      <h3>Which sets you see</h3>
      <table class="data">
        <thead><tr><th>Features that differ</th><th>Found with no hint</th><th>Median time</th></tr></thead>
        <tbody id="kind-rows"></tbody>
      </table>
    </div>
  </div>`;

export function drawRecord({ attempts, completed, median_seconds: median, streak, kinds }) {
  const time = (seconds) => (seconds === null ? "–" : minutes(seconds));
  const shown = { Games: number(attempts), Completed: number(completed), "Median time": time(median) };
  fill("record-figures", ...figures({ ...shown, Streak: counted(streak, "day") }));
  byId("record-kinds").hidden = !attempts;
  const rows = Object.entries(kinds).map(([differing, { dealt, found, median_seconds: seconds }]) =>
    tableRow(differing, `${found} of ${dealt}`, time(seconds)),
  );
  fill("kind-rows", ...rows);
}
