// The frame of the Set view, and the solver's markup. Each part imports this, so that its elements are there.

import { markup } from "../shared/dom.js";

markup("set-view")`
  <nav class="modes" aria-label="Ways to use Set">
    <a id="solve-mode">Solve a deal</a>
    <a id="play-mode">Play the daily puzzle</a>
  </nav>
  <div id="solving">
    <p id="left-game" hidden><a id="back-to-game"></a></p>
    <div id="solver"></div>
    <div id="deals" class="columns"></div>
  </div>
  <div id="playing">
    <div id="game-of-set" data-moves-focus></div>
    <section id="own-record" aria-labelledby="record-title"></section>
  </div>
  <svg class="unseen" aria-hidden="true">
    <defs>
      <pattern id="hatch-R" width="4" height="4" patternUnits="userSpaceOnUse"><path class="R" d="M0 2h4"/></pattern>
      <pattern id="hatch-P" width="4" height="4" patternUnits="userSpaceOnUse"><path class="P" d="M0 2h4"/></pattern>
      <pattern id="hatch-G" width="4" height="4" patternUnits="userSpaceOnUse"><path class="G" d="M0 2h4"/></pattern>
    </defs>
  </svg>`;

markup("solver")`
  <div class="row">
    <button id="deal" type="button">Deal 12</button>
    <button id="puzzle" type="button">Deal 12 with 6 sets</button>
    <button id="clear" type="button">Clear</button>
    <button id="pick" type="button" aria-expanded="false" aria-controls="deck">Pick cards</button>
    <button id="paste" type="button" aria-expanded="false" aria-controls="paste-form">Paste cards</button>
  </div>
  <form id="paste-form" hidden>
    <label>Codes such as SP3F, or a card a line such as “two red striped diamonds”
      <textarea id="pasted" rows="4" spellcheck="false" required></textarea>
    </label>
    <button class="more">Lay them out</button>
  </form>
  <div id="lay-notice" class="notice"></div>
  <div id="solve-notice" class="notice"></div>
  <p id="unknown-card" class="help error" role="alert"></p>
  <div id="workspace">
    <div id="table" class="cards" role="group" aria-label="The table; choose a card to replace it"></div>
    <div id="deck" class="cards" role="group" aria-label="The deck; arrow keys move between cards" hidden></div>
    <div id="table-tools" class="row">
      <button id="solve" type="button" class="primary">Solve</button>
      <button id="previous-set" type="button" aria-label="Previous set" data-repeats>←</button>
      <button id="next-set" type="button" aria-label="Next set" data-repeats>→</button>
      <button id="take-off" type="button">Take it off</button>
      <span id="set-status" role="status"></span>
    </div>
    <div id="keeping"></div>
  </div>`;
