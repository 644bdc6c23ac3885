// Building the page. Text only ever enters it as text.

export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function button(onClick, attributes, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/** Fills an element from a template that has no substitutions, so no user's text can become markup. */
export const markup =
  (id) =>
  ([text, ...others]) => {
    if (others.length) throw new TypeError("markup takes no substitutions");
    byId(id).innerHTML = text;
  };

export const on = (id, type, listener) => byId(id).addEventListener(type, listener);

/** Replaces what an element holds. Like `html`, it skips a child that is false or null. */
export const fill = (id, ...children) => byId(id).replaceChildren(...children.filter(isGiven));

/**
 * Like `fill`, but it leaves equal children in place, so that a redraw does not take the focus or a click from one.
 * They keep their old listeners, so two buttons that look alike but act differently need different `value`s.
 */
export function refill(id, ...children) {
  const [old, fresh] = [byId(id).childNodes, html("div", {}, ...children).childNodes];
  const isSame = old.length === fresh.length && [...old].every((node, place) => node.isEqualNode(fresh[place]));
  if (!isSame) fill(id, ...fresh);
}

/** Sets an element's text, but only if it differs: a screen reader would read the same text out again. */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Unlike `disabled`, this lets a button keep the focus. It still gets clicks, which its listener must ignore. */
export const enable = (id, isEnabled) => byId(id).setAttribute("aria-disabled", !isEnabled);

/** Numbers with their names, as the items of a `dl`. */
export const figures = (values) =>
  Object.entries(values).map(([name, value]) => html("div", {}, html("dt", {}, name), html("dd", {}, value)));

/** A cell that holds only a number is marked, so that it never breaks across lines. */
export const tableRow = (...cells) =>
  html("tr", {}, ...cells.map((cell) => html("td", { class: /^[-+−#]?[\d,.:]+%?$/.test(cell) && "number" }, cell)));

/** Each part is text or a Blob. A CSV file gets a byte-order mark, or Excel would not read it as UTF-8. */
export function saveFile(parts, name) {
  const isCsv = name.endsWith(".csv");
  const blob = new Blob(isCsv ? ["\ufeff", ...parts] : parts, { type: isCsv ? "text/csv" : parts[0].type });
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const isGiven = (value) => value !== false && value != null;

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (isGiven(value)) element.setAttribute(name, value);
  element.append(...children.filter(isGiven));
  return element;
}
