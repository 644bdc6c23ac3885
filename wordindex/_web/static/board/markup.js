// The Board view's elements. A module that needs them as it loads imports this one.

import { markup } from "../shared/dom.js";

markup("board-view")`
  <div id="board-side">
    <details id="kept-games">
      <summary id="kept-title"></summary>
      <ul id="kept-list"></ul>
      <form id="name-form" class="row" autocomplete="off">
        <label>A name for the game on the board <input id="game-name" maxlength="40" required></label>
        <button>Name it</button>
      </form>
      <p id="kept-help" class="help" role="status"></p>
    </details>
    <div id="board-tools" class="row">
      <label><span class="unseen">Game</span><select id="game" name="game"></select></label>
      <button id="direction" type="button">Across →</button>
      <button id="mark-blank" type="button">Blank</button>
      <button id="undo" type="button" data-repeats>Undo</button>
      <button id="new-game" type="button">New game</button>
    </div>
    <div id="games-notice" class="notice"></div>
    <div id="record-notice" class="notice"></div>
    <div id="board" class="answer" hidden>
      <table id="squares" aria-label="The board"></table>
      <div id="cursor">
        <input id="square" aria-label="Tiles for the board" aria-describedby="cursor-place typing-help"
               autocomplete="off" autocorrect="off" autocapitalize="characters" spellcheck="false">
      </div>
    </div>
    <div id="board-notes">
      <div id="board-notice" class="notice"></div>
      <p id="cursor-place" class="unseen" aria-live="polite"></p>
      <p id="typing-fault" class="help error" role="status"></p>
      <p id="unknown-words" class="help answer" role="status"></p>
      <p id="loose-tiles" class="help answer" role="status"></p>
    </div>
  </div>
  <div id="moves-side">
    <section id="record" class="answer" aria-label="The record" hidden>
      <div class="row stepper" data-repeats>
        <button id="first-turn" type="button" aria-label="First turn">⇤</button>
        <button id="previous-turn" type="button" aria-label="Previous turn">←</button>
        <button id="next-turn" type="button" aria-label="Next turn">→</button>
        <button id="last-turn" type="button" aria-label="End of the game">⇥</button>
        <button id="worst-turn" type="button">Worst turn</button>
        <button id="leave-record" type="button">Play on from here</button>
      </div>
      <div id="turn-review">
        <div aria-live="polite"><h2 id="turn-title"></h2><dl id="turn-facts"></dl></div>
        <div id="record-warnings" role="status"></div>
      </div>
      <button id="bingos-to-quiz" class="more" type="button"></button>
      <div id="bingos-notice" class="notice"></div>
      <details>
        <summary>The whole game</summary>
        <ul id="totals"></ul>
        <div class="scrolls"><table class="data">
          <thead><tr><th>Turn</th><th>Player</th><th>Move</th><th>Score</th><th id="loss-heading"></th></tr></thead>
          <tbody id="turns"></tbody>
        </table></div>
      </details>
    </section>
    <form id="moves-form" class="row" autocomplete="off" spellcheck="false">
      <label>Rack <input id="board-rack" name="rack" class="letters" placeholder="AEINST?" autocapitalize="characters"></label>
      <label class="check"><input id="board-familiar" name="familiar" type="checkbox"><span>Familiar words only</span></label>
      <button class="unseen" tabindex="-1">Find the moves</button>
    </form>
    <p id="board-rack-hint" class="help rack-hint" role="status"></p>
    <p id="surplus-tiles" class="help error" role="status"></p>
    <p id="bag-note" class="help" role="status"></p>
    <p id="moves-prompt" class="help">
      Type a rack to see its moves. <code>?</code> is a blank, and a tile of two letters goes in brackets: <code>[CH]</code>.
    </p>
    <div id="moves-notice" class="notice"></div>
    <div id="moves-answer" class="answer">
      <form id="order-form" class="row">
        <p id="moves-status" class="help" role="status"></p>
        <select id="moves-order" name="sort" aria-label="Order of the moves">
          <option value="">Strongest first</option>
          <option value="score">By score</option>
        </select>
      </form>
      <div id="moves-box">
        <ol id="moves-list" aria-label="Moves; arrow keys move between them" data-repeats></ol>
        <button id="moves-more" class="more" hidden>Show more</button>
        <div id="moves-more-notice" class="notice"></div>
      </div>
    </div>
    <p id="no-leave-values" class="help" hidden>
      Exchanges are not listed: it takes leave values to judge them, and this lexicon has none for this game.
      <code>wordindex leaves learn</code> works them out.
    </p>
    <div id="unseen-notice" class="notice"></div>
    <section id="unseen-tiles" class="answer" aria-labelledby="unseen-title" hidden>
      <h2 id="unseen-title"></h2>
      <ul id="unseen-list"></ul>
    </section>
  </div>
  <div id="board-extras">
    <details id="premiums">
      <summary>Set the premium squares</summary>
      <div id="palette" role="radiogroup" aria-label="The kind of square"></div>
      <p class="help">
        For a random board, as in Wordfeud: clear them, choose a kind, and click its squares. A second click takes one
        away. By keyboard, Enter sets the square of the cursor. Close this to type tiles again.
      </p>
      <div class="row">
        <button id="no-premiums" type="button">Clear them</button>
        <button id="own-premiums" type="button">Use the game's own</button>
      </div>
    </details>
    <details id="board-paster">
      <summary>Paste a position or a game, or open a file</summary>
      <form id="position-form">
        <label>A line of CGP, a typed grid, or a GCG record
          <textarea id="position-text" rows="5" spellcheck="false" required></textarea>
        </label>
        <button class="more">Show it</button>
      </form>
      <label class="more">Or a file of one <input id="position-file" type="file"></label>
      <div id="position-notice" class="notice"></div>
    </details>
    <p id="typing-help" class="help">
      Choose a square and type. Choosing it again, or Enter, turns between across and down, and the arrow keys move.
      <code>?</code> before a letter makes it a blank, and a space empties a square. You can paste a position there too.
    </p>
  </div>`;
