// The form of search filters. The server lists them, so a new filter appears here by itself.

import { lexiconNames } from "../shared/catalog.js";
import { byId, fill, html } from "../shared/dom.js";
import { sentence } from "../shared/format.js";

const COMMON = ["length", "probability", "pattern", "anagram", "includes", "excludes"];
const LISTS = ["P", "L", "GUESS=MARKS"]; // the kinds of value in which a comma can only mean another one
const EXAMPLES = { P: "QU*", L: "S", LETTERS: "AEINST", "GUESS=MARKS": "crane=..y.g", TEXT: "bird", RE: "^UN" };
const OWN_EXAMPLES = { length: "7-8", probability: "1-500", includes: "Q", excludes: "U", weight: "65-", score: "20-" };

let filters = {};

const labelOf = (name) => name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

export function buildFilters(described) {
  filters = described;
  const others = Object.keys(filters).filter((name) => !COMMON.includes(name));
  fill("common-filters", ...COMMON.map(field));
  fill("other-filters", ...others.map(field));
}

function field(name) {
  const { metavar, help, names_lexicon: isMenu } = filters[name];
  const attributes = { name, id: `filter-${name}`, "aria-describedby": `filter-${name}-help` };
  const placeholder = `e.g. ${OWN_EXAMPLES[name] ?? EXAMPLES[metavar] ?? "2-3"}`;
  const control = isMenu ? html("select", attributes) : html("input", { ...attributes, placeholder });
  const hint = html("p", { id: `filter-${name}-help`, class: "help" }, sentence(help));
  return html("div", {}, html("label", {}, labelOf(name), control), hint);
}

/** A lexicon that has gone stays in its menu while the address names it, so that the search is not widened unseen. */
export function fillLexiconMenus(state) {
  for (const menu of byId("other-filters").querySelectorAll("select")) {
    const names = [...new Set(["", ...lexiconNames(), state[menu.name] ?? ""])];
    if (names.join() === [...menu.options].map((option) => option.value).join() && menu.length) continue;
    const chosen = menu.value;
    menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
  }
}

/** The address's filters, as the server takes them. */
export function filtersOf(state) {
  const given = Object.keys(filters).filter((name) => state[name]?.trim());
  const values = (name) => {
    const text = state[name].trim();
    return LISTS.includes(filters[name].metavar) ? text.split(/\s*,\s*/).filter(Boolean) : text;
  };
  const asPosted = (name) => (filters[name].is_repeatable ? [values(name)].flat() : values(name));
  return Object.fromEntries(given.map((name) => [name, asPosted(name)]));
}

export const lexiconsNamed = (chosen) =>
  Object.keys(chosen).flatMap((name) => (filters[name].names_lexicon ? chosen[name] : []));

export const hasUncommon = (chosen) => Object.keys(chosen).some((name) => !COMMON.includes(name));

export const describeFilters = (chosen) =>
  Object.entries(chosen).map(([name, value]) => `${labelOf(name).toLowerCase()} ${[value].flat().join(", ")}`);
