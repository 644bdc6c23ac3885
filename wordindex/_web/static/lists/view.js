// The Lists view: import a list, and use, edit, download or delete a lexicon.

import "./layout.js";
import { correct, go, isOn } from "../shared/address.js";
import {
  currentLexiconName,
  isCurrentFixed,
  lexiconNames,
  preferLexicon,
  preferredLexiconName,
  refreshCatalog,
  revisionOf,
  rightTo,
} from "../shared/catalog.js";
import { Channel } from "../shared/channel.js";
import { button, byId, enable, html, on, refill, saveFile, say } from "../shared/dom.js";
import { counted, sentence } from "../shared/format.js";
import { fillForm, formValues } from "../shared/forms.js";
import { Notice } from "../shared/notice.js";
import { download, get, getWithToken, post, remove, upload } from "../shared/server.js";
import { remember } from "../shared/session.js";
import { bringIntoSight } from "../shared/sight.js";
import { viewState } from "../shared/state.js";
import { formOf, missingHalf, stemOf, withChosen } from "./files.js";
import { buildFields, showGuesses } from "./plan.js";
import { previewOf } from "./preview.js";

const TYPING_MS = 1000; // each dry run sends the whole file, and half a heading would be refused
const SUFFIXES = { plain: "txt", semicolon: "txt", csv: "csv", jsonl: "jsonl" };
const NO_IMPORT = { files: {}, fields: {}, preview: null, refusal: null };
const BUNDLED = "scowl";

const listsChannel = new Channel("lists-notice");
const adminChannel = new Channel("admin-notice");
const previewChannel = new Channel("preview-notice", "preview");
const lexiconChannel = new Channel("lexicon-notice");
const importNotice = new Notice(byId("import-notice")); // a channel would drop the import on a visit to another view
byId("import-notice").append(button(useImported, { id: "use-imported", class: "primary", hidden: "" }, "Use it"));
byId("preview-notice").append(html("div", { id: "import-mends", class: "row" }));

const [state, update] = viewState(
  {
    choices: null, // the tile sets, formats and size that an upload may have
    lexicons: null,
    selected: undefined, // a lexicon's name
    isEditing: false,
    ...NO_IMPORT, // `preview` is a dry run's `summary`, and `refusal` its `mends`; each has the `key` of what was asked
    offered: null, // the name of a lexicon that was just imported, and did not become current
    filesChosen: 0, // it tells a file that was chosen again from its earlier self
    running: null, // the import's AbortController
    done: undefined, // its share, once the file is sent
    isDragging: false,
  },
  draw,
);

const pathOf = (name) => `lexicons/${encodeURIComponent(name)}`;
const mayChange = () => Boolean(rightTo("admin")?.granted);
const newName = () => (state.fields.name ?? "").trim();
const isReplacing = () => lexiconNames().includes(newName());
const isNamed = () => !["", ".", ".."].includes(newName()); // an address cannot hold the last two
const mayImport = () => isNamed() && !state.running && state.preview?.key === previewKey();
const catchUp = () => refreshCatalog().catch(() => {}); // if it fails, the next poll does it

/** The name counts only if it is taken, since a replacement keeps that lexicon's tiles. */
const previewKey = () => JSON.stringify([state.filesChosen, { ...state.fields, name: isReplacing() && newName() }]);

export function show({ list }) {
  if (!list && currentLexiconName()) return correct({ list: currentLexiconName() }); // or it could change unseen
  if (list !== state.selected) byId("edit-form").reset();
  update({ selected: list });
}

function draw() {
  const { choices, lexicons, selected, files, preview, refusal, offered, running, done } = state;
  const admin = rightTo("admin");
  byId("admin-help").hidden = !admin || admin.granted;
  byId("admin-form").hidden = Boolean(rightTo("admin_read")?.off || rightTo("admin_read")?.granted);
  say("admin-off", admin?.off ? sentence(admin.off) : "");

  byId("importer").hidden = !(choices && mayChange());
  byId("drop-zone").classList.toggle("dragging", state.isDragging);
  const names = [files.list?.name, files.affixes?.name].filter(Boolean).join(" and ");
  const invitation = "or drop it here: text, CSV, JSON, a spreadsheet, an archive, or a .dic with its .aff";
  say("chosen-files", names ? [names, missingHalf(files)].filter(Boolean).join(". ") : invitation);
  byId("import-form").hidden = !files.list;
  byId("import-fields").disabled = Boolean(running);
  fillForm("import-form", state.fields);
  if (choices) showGuesses(preview?.summary);
  say("import", isReplacing() ? "Replace" : "Import");
  enable("import", mayImport());
  enable("choose-file", !running);
  byId("import-progress").hidden = !running;
  if (done === undefined) byId("import-progress").removeAttribute("value");
  else byId("import-progress").value = done;
  byId("preview").hidden = !preview;
  refill("preview", ...(preview ? previewOf(preview.summary) : []));
  refill("import-mends", ...(refusal?.key === previewKey() ? refusal.mends.map(mendButton) : []));
  byId("use-imported").hidden = !lexiconNames().includes(offered) || offered === currentLexiconName();

  const lexicon = lexicons?.find(({ name }) => name === selected);
  const hadFocus = byId("lexicon-choices").contains(document.activeElement);
  byId("no-lexicons").hidden = lexicons?.length !== 0;
  refill("lexicon-choices", ...(lexicons ?? []).map(lexiconChoice));
  if (hadFocus) byId("lexicon-choices").querySelector(":checked")?.focus({ preventScroll: true });
  const inUse = preferredLexiconName();
  const isAnother = lexiconNames().includes(inUse) && inUse !== currentLexiconName();
  say("lexicon-in-use", isAnother ? `In this tab, the other views answer from “${inUse}”, not the current one.` : "");
  byId("use-bundled").hidden = !lexicons || !mayChange() || lexiconNames().includes(BUNDLED);
  byId("lexicon-actions").hidden = !lexicon;
  byId("lexicon-changes").hidden = !mayChange();
  byId("lexicon-export").hidden = !rightTo("admin_read")?.granted;
  byId("edit-form").hidden = !(state.isEditing && mayChange());
  byId("edit-lexicon").setAttribute("aria-expanded", state.isEditing);
  say("edit-label", `Words to add to “${selected}” or remove, between spaces, commas or lines`);

  if (admin) listsChannel.ask([lexiconNames(), lexiconNames().map(revisionOf), currentLexiconName()], load, showLoaded);
  if (!files.list || !mayChange()) previewChannel.drop();
  else if (!running) askPreview();
}

function lexiconChoice({ name, words, tiles, current }) {
  const radio = html("input", { type: "radio", name: "list", value: name, checked: name === state.selected && "" });
  const facts = html(
    "span",
    { class: "help" },
    `${counted(words, "word")}, ${tiles} tiles${current ? ", current" : ""}`,
  );
  return html("label", { class: "check" }, radio, html("span", {}, html("b", {}, name), " ", facts));
}

const load = (signal) =>
  Promise.all([state.choices ?? get("page/import-choices", {}, signal), get("lexicons", { limit: 1000 }, signal)]);

function showLoaded([choices, { items }]) {
  if (!state.choices) buildFields(choices);
  update({ choices, lexicons: items });
}

// The token is tried before it is kept, so that a slip does not lose the one that the tab has for writes.
on("admin-form", "submit", () => {
  const token = byId("admin-token").value.trim();
  adminChannel.act(
    (signal) => getWithToken("page/catalog", token, signal),
    async ({ rights }) => {
      if (!rights.admin_read.granted) return adminChannel.tell({ error: "That is not the admin token." });
      remember("token", token);
      byId("admin-form").reset();
      await catchUp();
      byId("choose-file").focus();
    },
  );
});

// Importing

on("choose-file", "click", () => state.running || byId("list-file").click());
on("list-file", "change", ({ target }) => {
  choose([...target.files]);
  target.value = ""; // or choosing the same file again would not count as a change
});
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (byId("lists-view").hidden || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault(); // or the browser would leave the page to show the file
    if (state.isDragging !== (type === "dragover")) update({ isDragging: type === "dragover" });
    if (type === "drop") choose([...event.dataTransfer.files]);
  });
}
on("import-form", "input", () => {
  importNotice.show();
  update({ fields: formValues("import-form") });
});
on("import", "click", () => {
  if (!isNamed()) importNotice.show({ error: "Give the lexicon a name." });
  if (!mayImport()) return;
  const warning = `Replace “${newName()}”? Its words are lost, with any that were added by hand.`;
  if (!isReplacing() || confirm(warning)) runImport();
});
on("cancel-import", "click", () => {
  if (state.running) return state.running.abort();
  importNotice.show();
  endImport();
});
addEventListener("beforeunload", (event) => state.running && event.preventDefault());

function choose(chosen) {
  if (!mayChange()) return bringIntoSight(byId("admin-help"));
  if (!chosen.length || !state.choices || state.running) return;
  const files = withChosen(state.files, chosen);
  importNotice.show(files ? {} : { error: "Choose one list at a time, or a .dic with its .aff." });
  if (!files) return;
  const isSameList = files.list?.name === state.files.list?.name;
  const fields = isSameList ? state.fields : { name: files.list && stemOf(files.list).slice(0, 100) };
  update({ files, fields, preview: null, offered: null, filesChosen: state.filesChosen + 1 });
}

async function send(options, signal, onProgress) {
  const { name, ...corrections } = state.fields;
  const path = pathOf(isNamed() ? newName() : "list");
  const parameters = { ...corrections, replace: isReplacing(), force: isReplacing(), ...options };
  const form = await formOf(state.files, state.choices.most_bytes);
  return upload(path, parameters, form, signal, onProgress);
}

function askPreview() {
  const key = previewKey();
  const showPreview = (summary) => {
    const isFirst = !state.preview;
    update({ preview: { key, summary } });
    if (isFirst) bringIntoSight(byId("preview").firstElementChild);
  };
  const clear = (failure) => {
    const mends = mendsOf(failure);
    if (!mends.length) byId("plan").open = true;
    update({ preview: null, refusal: { key, mends } });
  };
  const delay = document.activeElement.matches("#import-form input:not([type=checkbox])") ? TYPING_MS : 0;
  previewChannel.ask(key, (signal) => send({ dry_run: true }, signal), showPreview, { delay, clear });
}

/** The fields that a refusal names, each once. */
function mendsOf({ parameters = [] }) {
  const named = parameters.filter(({ name }) => byId("import-form").elements[name]);
  return [...new Map(named.map((mend) => [mend.text, mend])).values()];
}

/** It sets the field to the value that the refusal names. If that names none, it leads to the field. */
function mendButton({ name, value, text }) {
  const setField = () => {
    byId("import").focus({ preventScroll: true }); // the button that has the focus is about to go
    update({ fields: { ...state.fields, [name]: value } });
  };
  const goToField = () => {
    const field = byId("import-form").elements[name];
    byId("plan").open ||= byId("plan").contains(field);
    field.focus();
  };
  return value === undefined ? button(goToField, {}, `Set “${text}”…`) : button(setField, {}, `Try “${text}”`);
}

async function runImport() {
  const running = new AbortController();
  update({ running, done: undefined });
  importNotice.show({ status: "Importing…" });
  try {
    const { name, words } = await send({}, running.signal, ({ done }) => update({ done }));
    endImport();
    if (byId("lists-view").hidden) remember("view lists", { view: "lists", list: name });
    else correct({ list: name });
    await catchUp();
    const isCurrent = name === currentLexiconName();
    if (isCurrent) preferLexicon(name);
    update({ offered: isCurrent ? null : name });
    const standing = isCurrent ? "It is the current lexicon." : "";
    importNotice.show({ status: `Imported “${name}”: ${counted(words, "word")}. ${standing}`.trim() });
    importNotice.bringIntoSight();
  } catch (error) {
    const cancelled = { status: "Cancelled. Unless it had just finished, nothing was stored." };
    importNotice.show(running.signal.aborted ? cancelled : { error: `The import failed. ${error.message}` });
  }
  update({ running: null });
  catchUp();
}

function endImport() {
  const hadFocus = byId("import-form").contains(document.activeElement);
  update(NO_IMPORT);
  if (hadFocus) byId("choose-file").focus();
}

// The selected lexicon

on("lexicon-choices", "change", ({ target }) => go({ list: target.value }));
on("use-lexicon", "click", () => use(state.selected));
on("use-bundled", "click", () => useAndSelect(BUNDLED));
on("edit-lexicon", "click", () => {
  update({ isEditing: !state.isEditing });
  if (state.isEditing) byId("edit-form").elements.words.focus();
});
on("add-words", "click", () => edit("additions", ({ added }) => `Added ${counted(added, "word")} to`));
on("remove-words", "click", () => edit("removals", ({ removed }) => `Removed ${counted(removed, "word")} from`));
on("delete-lexicon", "click", () => {
  const name = state.selected;
  const successor = successorOf(name);
  if (successor === name) return lexiconChannel.tell({ error: "This is the only lexicon. Import another first." });
  if (successor && isCurrentFixed()) {
    return lexiconChannel.tell({ error: "The server was started with this lexicon, so no other can take its place." });
  }
  const warning = `Delete “${name}” and all its words? This cannot be undone. Its quiz is kept.`;
  if (!confirm(successor ? `${warning} “${successor}” becomes the current lexicon.` : warning)) return;
  change("delete", name, async () => {
    if (successor) await post(`${pathOf(successor)}/use`, {}); // first, so that there is never none
    await remove(pathOf(name));
    if (successor || preferredLexiconName() === name) preferLexicon(undefined);
    byId("edit-form").reset();
    byId("choose-file").focus({ preventScroll: true }); // the button that has the focus is about to go
    return `Deleted “${name}”.${successor ? ` The current lexicon is now “${successor}”.` : ""}`;
  });
});
on("export-lexicon", "click", () => {
  const [name, format] = [state.selected, byId("export-format").value];
  lexiconChannel.act(
    (signal) => download(`${pathOf(name)}/export`, { format }, signal),
    (blob) => saveFile([blob], `${name}.${SUFFIXES[format]}`),
  );
});

/** The lexicon to make current when this one is deleted, so that visitors still have one. It is null if none need be. */
function successorOf(name) {
  if (name !== currentLexiconName()) return null;
  const others = lexiconNames().filter((other) => other !== name);
  return [preferredLexiconName(), BUNDLED].find((other) => others.includes(other)) ?? others[0] ?? BUNDLED;
}

function use(name) {
  change("use", name, async () => {
    await post(`${pathOf(name)}/use`, {});
    preferLexicon(name);
    return `The other views now use “${name}”.`;
  });
}

function useImported() {
  useAndSelect(state.offered);
}

function useAndSelect(name) {
  go({ list: name });
  byId("choose-file").focus({ preventScroll: true }); // the button that has the focus is about to go
  use(name);
}

/** `work` gives the message. */
function change(what, name, work) {
  const write = async () => {
    const message = await work();
    await catchUp();
    return message;
  };
  lexiconChannel.save(`${what} ${name}`, write, (message) => message);
}

function edit(route, describe) {
  const typed = formValues("edit-form");
  const phrases = isOn(typed.phrases);
  const entries = typed.words.split(phrases ? /[\n,;]/ : /[\s,;]/).map((entry) => entry.trim());
  const words = entries.filter(Boolean);
  if (!words.length) return lexiconChannel.tell({ error: "Type a word first." });
  const name = state.selected;
  change(route, name, async () => `${describe(await post(`${pathOf(name)}/${route}`, { words, phrases }))} “${name}”.`);
}
