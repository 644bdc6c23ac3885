// The elements of the Lists view.

import { markup } from "../shared/dom.js";

markup("lists-view")`
  <div id="lists-notice" class="notice"></div>
  <section id="admin-help" class="panel" aria-labelledby="admin-title" hidden>
    <h2 id="admin-title">Changing lists needs the admin token</h2>
    <p id="admin-off"></p>
    <form id="admin-form" class="row">
      <label>Admin token <input id="admin-token" type="password" autocomplete="off" required></label>
      <button class="primary">Use the token</button>
    </form>
    <div id="admin-notice" class="notice"></div>
    <p class="help">
      On your own computer, run <code>wordindex serve</code> in a terminal, with no other option, and open the address
      that it prints, which carries a token. On a shared server, ask whoever runs it: the token is what they set in
      <code>WORDINDEX_ADMIN_TOKEN</code>.
    </p>
  </section>
  <div class="columns">
    <section aria-labelledby="import-title">
      <h2 id="import-title">Bring a list</h2>
      <div id="importer" hidden>
        <div id="drop-zone">
          <button id="choose-file" type="button">Choose a file</button>
          <input id="list-file" type="file" multiple hidden>
          <p id="chosen-files" role="status"></p>
        </div>
        <form id="import-form" autocomplete="off" spellcheck="false" autocapitalize="off" hidden>
          <fieldset id="import-fields">
            <div class="fields">
              <label>Name <input name="name" maxlength="100" required></label>
              <div id="import-tiles"></div>
            </div>
            <details id="plan">
              <summary>Correct how it is read</summary>
              <div id="plan-switches" class="row"></div>
              <div id="plan-fields" class="fields"></div>
              <p class="help">Give a column by its heading, or its number from 1. For weights or definitions, 0 takes none.</p>
            </details>
          </fieldset>
          <div class="row">
            <button id="import" type="button" class="primary"></button>
            <button id="cancel-import" type="button">Cancel</button>
            <progress id="import-progress" aria-label="Progress"></progress>
          </div>
        </form>
        <div id="import-notice" class="notice"></div>
        <div id="preview-notice" class="notice"></div>
        <section id="preview" aria-label="How it would be read" hidden></section>
      </div>
      <details id="free-lists">
        <summary>Where to find free lists</summary>
        <p>
          Most languages have a free spelling dictionary. Download the one for LibreOffice (<code>.oxt</code>) or
          Firefox (<code>.xpi</code>), and choose that file as it is. Its language gives the tiles, and its
          names and abbreviations are left out. Its licence is inside it.
        </p>
        <p>
          On Debian or Ubuntu, packages such as <code>hunspell-fr</code> put a <code>.dic</code> and its
          <code>.aff</code> in <code>/usr/share/hunspell</code>. The manual's <code>docs/free-lists.md</code> names one
          for each language. None of these is the official list of any game.
        </p>
      </details>
    </section>
    <section aria-labelledby="lexicons-title">
      <h2 id="lexicons-title">Your lexicons</h2>
      <p id="no-lexicons" hidden>There is none yet.</p>
      <div id="lexicon-choices" role="radiogroup" aria-labelledby="lexicons-title"></div>
      <p id="lexicon-in-use" class="help"></p>
      <div id="lexicon-actions" hidden>
        <div id="lexicon-changes" class="row">
          <button id="use-lexicon" type="button">Use</button>
          <button id="edit-lexicon" type="button" aria-controls="edit-form">Edit</button>
          <button id="delete-lexicon" type="button">Delete</button>
        </div>
        <div id="lexicon-export" class="row">
          <button id="export-lexicon" type="button">Download</button>
          <select id="export-format" aria-label="The format to download">
            <option value="plain">as a word a line</option><option value="csv">as CSV, with all details</option>
            <option value="jsonl">as JSON Lines</option><option value="semicolon">as WORD;weight</option>
          </select>
        </div>
        <form id="edit-form" autocomplete="off" spellcheck="false" autocapitalize="off">
          <label><span id="edit-label"></span> <textarea name="words" rows="3" required></textarea></label>
          <div class="row">
            <button id="add-words" type="button">Add</button>
            <button id="remove-words" type="button">Remove</button>
            <label class="check"><input name="phrases" type="checkbox"> Keep phrases</label>
          </div>
        </form>
      </div>
      <div id="lexicon-notice" class="notice"></div>
      <button id="use-bundled" type="button" class="more" hidden>Bring back “scowl”, and use it</button>
    </section>
  </div>`;
