// The Quiz view's markup. Each of its parts imports this, so that its elements are there.

import { markup } from "../shared/dom.js";

markup("quiz-view")`
  <form id="quiz-choice" class="row" autocomplete="off" spellcheck="false">
    <label>Kind
      <select id="chosen-kind" name="kind">
        <option value="">Both kinds</option>
        <option value="anagram">Anagrams</option>
        <option value="hooks">Hooks</option>
      </select>
    </label>
    <label>Length <input id="chosen-length" name="length" maxlength="20" placeholder="7, or 7-8"></label>
  </form>
  <div id="quiz-notice" class="notice"></div>
  <section id="sitting" class="panel answer" aria-label="The question" data-moves-focus hidden>
    <div id="asking">
      <p id="quiz-prompt"></p>
      <div id="question"></div>
      <form id="answer-form" class="row" autocomplete="off" spellcheck="false">
        <label id="answer-label">Your answers, one at a time
          <input id="answer" class="letters" maxlength="500" autocapitalize="characters" autocorrect="off"
                 enterkeyhint="enter" aria-describedby="question quiz-prompt">
        </label>
        <button id="add-answer" class="primary">Add</button>
        <button id="give-up" type="button"></button>
      </form>
      <ul id="given" aria-label="Your answers"></ul>
      <p id="given-status" class="help" role="status"></p>
      <div id="marking">
        <div id="outcome">
          <p id="verdict"></p>
          <button id="next-question" class="primary" type="button"
                  aria-describedby="verdict marked-words">Next question</button>
        </div>
        <ul id="marked-words"></ul>
      </div>
    </div>
    <div id="no-question">
      <p id="quiz-rest" tabindex="-1"></p>
      <button id="more-new" type="button">Learn more new ones today</button>
      <p><a id="to-study">Find words to add in Study</a></p>
    </div>
    <div id="reply-notice" class="notice"></div>
  </section>
  <div id="removals" class="row answer" hidden>
    <button id="remove-question" type="button">Remove this question</button>
    <button id="remove-chosen" type="button"></button>
  </div>
  <div id="removal-notice" class="notice"></div>
  <div id="stats-notice" class="notice"></div>
  <section id="quiz-stats" class="answer" aria-label="Statistics" hidden></section>`;
