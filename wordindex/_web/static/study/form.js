// The form of search filters. The server describes them, so a new filter appears here by itself.

import { lexiconNames } from "../shared/catalog.js";
import { byId, fill, html, refill } from "../shared/dom.js";
import { WEIGHT_HELP } from "../shared/familiar.js";
import { sentence } from "../shared/format.js";

const COMMON = ["length", "probability", "pattern", "anagram", "includes", "excludes"];
const UNFOLDED = [...COMMON, "wordle"]; // Wordle's field comes last, since each guess is typed with the results in sight
const LISTS = ["P", "L", "GUESS=MARKS"]; // in these kinds of filter, a comma separates several values
const EXAMPLES = {
  P: "QU*",
  L: "S",
  LETTERS: "AEINST",
  "GUESS=MARKS": "crane=..y.g",
  ROWS: "SER/PAT/LIN",
  TEXT: "bird",
  RE: "^UN",
};
const OWN_EXAMPLES = { length: "7-8", probability: "1-500", includes: "Q", excludes: "U", weight: "65-", score: "20-" };

const OWN_HELP = {
  weight: `${WEIGHT_HELP} In scowl, 65- is everyday.`,
  wordle: "Marks: g green, y yellow, . b x or - grey, or the coloured squares. Put commas between guesses.",
};

const labelOf = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

/** The fields are made once. A lexicon that has gone stays in its menu, or the search would silently widen. */
export function drawFields(described, values) {
  if (!byId("common-filters").firstChild) {
    const fields = (names) => names.map((name) => field(name, described[name]));
    fill("common-filters", ...fields(COMMON));
    fill("other-filters", ...fields(Object.keys(described).filter((name) => !UNFOLDED.includes(name))));
    fill("wordle-filter", ...fields(["wordle"]));
  }
  for (const menu of byId("other-filters").querySelectorAll("select")) {
    const names = new Set(["", ...lexiconNames(), values[menu.name] ?? ""]);
    refill(menu.id, ...[...names].map((name) => new Option(name, name)));
  }
}

function field(name, { metavar, help, names_lexicon: isMenu }) {
  const attributes = { name, id: `filter-${name}`, "aria-describedby": `filter-${name}-help` };
  const placeholder = `e.g. ${OWN_EXAMPLES[name] ?? EXAMPLES[metavar] ?? "2-3"}`;
  const control = isMenu ? html("select", attributes) : html("input", { ...attributes, placeholder });
  const hint = html("p", { id: `filter-${name}-help`, class: "help" }, OWN_HELP[name] ?? sentence(help));
  return html("div", {}, html("label", {}, labelOf(name), control), hint);
}

/** The address's filters, as the server takes them. */
export function filtersOf(described, address) {
  const given = Object.keys(described).filter((name) => address[name]?.trim());
  const values = (name) => {
    const text = address[name].trim();
    return LISTS.includes(described[name].metavar) ? text.split(/\s*,\s*/).filter(Boolean) : text;
  };
  const asPosted = (name) => (described[name].is_repeatable ? [values(name)].flat() : values(name));
  return Object.fromEntries(given.map((name) => [name, asPosted(name)]));
}

export const lexiconsNamed = (described, chosen) =>
  Object.keys(chosen).flatMap((name) => (described[name]?.names_lexicon ? chosen[name] : []));

export const hasUncommon = (chosen) => Object.keys(chosen).some((name) => !UNFOLDED.includes(name));

export const describeFilters = (chosen) =>
  Object.entries(chosen).map(([name, value]) => `${labelOf(name).toLowerCase()} ${[value].flat().join(", ")}`);
