// A dry run's summary, as the page shows it.

import { figures, html, tableRow } from "../shared/dom.js";
import { WEIGHT_HELP } from "../shared/familiar.js";
import { number, sentence } from "../shared/format.js";
import { withLabels } from "../shared/forms.js";

const COLUMNS = { line: "Line", word: "Word", entry: "Entry", weight: "Weight", definition: "Definition" };

export function previewOf(summary) {
  const { words, duplicates, skipped, notes, rejections } = summary;
  const counts = { Words: number(words), Repeated: number(duplicates), Skipped: number(skipped) };
  return [
    html("dl", { class: "figures" }, ...figures(counts)),
    html("p", {}, reading(summary)),
    summary.first_words.some(({ weight }) => weight !== null) && html("p", { class: "help" }, WEIGHT_HELP),
    section("Notes", notes.map(withLabels)),
    html("h3", {}, "The first words"),
    html("section", { class: "scrolls", tabindex: 0, "aria-label": "The first words" }, table(summary.first_words)),
    section("Left out", rejections.map(rejection)),
  ];
}

function reading({ format, encoding, tiles, word_column, weight_column, definition_column }) {
  const columns = Object.entries({ Words: word_column, Weights: weight_column, Definitions: definition_column });
  const sources = columns.filter(([, column]) => column).map(([what, column]) => `${what} from column ${column}.`);
  return [`It would be read as ${format}, in ${encoding}, with ${tiles} tiles.`, ...sources].join(" ");
}

function table(words) {
  const keys = Object.keys(COLUMNS).filter((key) => words.some((word) => word[key] !== null));
  return html(
    "table",
    { class: keys.includes("definition") ? "data defined" : "data" },
    html("thead", {}, html("tr", {}, ...keys.map((key) => html("th", { scope: "col" }, COLUMNS[key])))),
    html("tbody", {}, ...words.map((word) => tableRow(...keys.map((key) => word[key])))),
  );
}

function rejection({ reason, count, examples }) {
  const some = examples.map(({ line, entry }) => `“${entry}” (line ${number(line)})`).join(", ");
  return sentence(`${withLabels(reason)}: ${number(count)}${some && `, such as ${some}`}`);
}

const section = (title, lines) =>
  lines.length > 0 &&
  html("div", {}, html("h3", {}, title), html("ul", {}, ...lines.map((line) => html("li", {}, line))));
