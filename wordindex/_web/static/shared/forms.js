// Fields whose names are names in the address.

import { draft, go, isOn, settle } from "./address.js";
import { byId } from "./dom.js";

const namedFields = (id) => [...byId(id).elements].filter((field) => field.name);

/** Each keystroke or choice goes straight into the address, with whatever `others` returns. */
export function bindForm(id, others = () => ({})) {
  byId(id).addEventListener("input", ({ target }) => {
    const isTyped = target.matches("input:not([type=checkbox])");
    if (target.name) (isTyped ? draft : go)({ ...others(), [target.name]: textOf(target) });
  });
  byId(id).addEventListener("change", settle);
}

export function fillForm(id, state) {
  for (const field of namedFields(id)) {
    const text = state[field.name] ?? "";
    if (field.type === "checkbox") field.checked = isOn(text);
    else if (field.value !== text) field.value = text; // setting the same text would move the caret
    if (field.selectedIndex === -1) field.selectedIndex = 0;
  }
}

export const formValues = (id) => Object.fromEntries(namedFields(id).map((field) => [field.name, textOf(field)]));

const textOf = (field) => (field.type === "checkbox" ? field.checked && "true" : field.value);

// The server marks a parameter as `name` or `name=value`. Text in quotes is the user's own, and is matched to be kept.
const PARAMETER = /"[^"]*"|`(\w+)(?:=([^`]*))?`/g;

/** A message with each parameter shown as its field: "try `tiles=french`" becomes "try “Tiles: french”". */
export const withLabels = (message) =>
  message.replace(PARAMETER, (whole, name, value) => (name ? `“${fieldText(name, value)}”` : whole));

/** The parameters that a message names, each as its `name`, its `value` if it has one, and the `text` of its field. */
export const parametersIn = (message) =>
  [...message.matchAll(PARAMETER)].flatMap(([, name, value]) =>
    name ? { name, value, text: fieldText(name, value) } : [],
  );

function fieldText(name, value) {
  const named = `[name="${name}"]`;
  const field = document.querySelector(`main > :not([hidden]) ${named}`) ?? document.querySelector(named);
  const label = field?.labels?.[0]?.firstChild.textContent.trim() || field?.labels?.[0]?.textContent.trim();
  const choice = [...(field?.options ?? [])].find((option) => option.value === value);
  const shown = choice?.text ?? (value === "true" ? "" : value);
  return (label || name.replaceAll("_", " ")) + (shown ? `: ${shown}` : "");
}
