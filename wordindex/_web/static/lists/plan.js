// The fields that correct how a list is read. Each is named after its parameter of the upload.
// A field that is left empty shows what the server worked out, and leaves the server free to work it out again:
// a new format may have other columns, or none.

import { byId, fill, html } from "../shared/dom.js";

const FIELDS = {
  tiles: "Tiles",
  format: "Format",
  header: "Header row",
  skip_rows: "Rows to skip",
  column: "Column of words",
  weight_column: "Column of weights",
  definition_column: "Column of definitions",
  decimal_mark: "Decimal mark",
  encoding: "Encoding",
  member: "Sheet, or file in archive",
  min_length: "Fewest tiles",
  line_regex: "Expression for a line",
  expand: "Every inflected form",
  skip_capitalized: "Skip capitalized entries",
  skip_abbreviations: "Skip abbreviations",
};

const SWITCHES = { phrases: "Keep phrases" };
const YES_OR_NO = ["header", "expand", "skip_capitalized", "skip_abbreviations"];

const COUNTS = ["skip_rows", "min_length"];
const VALUE_NAMES = { true: "yes", false: "no", ".": "point", ",": "comma" };

const nameOf = (value) => (Object.hasOwn(VALUE_NAMES, value) ? VALUE_NAMES[value] : String(value));

export function buildFields({ tiles, formats }) {
  const menus = { tiles, format: formats, decimal_mark: [".", ","] };
  for (const name of YES_OR_NO) menus[name] = ["true", "false"];
  const control = (name) =>
    menus[name]
      ? html("select", { name }, new Option("", ""), ...menus[name].map((value) => new Option(nameOf(value), value)))
      : html("input", COUNTS.includes(name) ? { name, type: "number", min: 0 } : { name });
  const [first, ...others] = Object.entries(FIELDS).map(([name, label]) => html("label", {}, label, control(name)));
  const checkbox = ([name, label]) =>
    html("label", { class: "check" }, html("input", { name, type: "checkbox" }), label);
  fill("import-tiles", first);
  fill("plan-fields", ...others);
  fill("plan-switches", ...Object.entries(SWITCHES).map(checkbox));
}

/** `summary` is that of the last dry run, if it worked. */
export function showGuesses(summary) {
  const guesses = { ...summary?.plan, tiles: summary?.tiles, encoding: summary?.encoding };
  for (const name of Object.keys(FIELDS)) {
    const field = byId("import-form").elements[name];
    const guess = field.value ? "" : nameOf(guesses[name] ?? "");
    if (field.options) field.options[0].text = guess ? `${guess} (auto)` : "automatic";
    else field.placeholder = guess;
  }
}
