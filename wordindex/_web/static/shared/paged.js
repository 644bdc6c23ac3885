// A list of a lexicon's answers, with Show more. It never joins the pages of two revisions.

import { refreshCatalog, revisionOf } from "./catalog.js";
import { Channel } from "./channel.js";
import { byId, fill, on } from "./dom.js";
import { get } from "./server.js";

const LARGEST_PAGE = 1000;

export class PagedList {
  #list;
  #more;
  #size;
  #first;
  #further;
  #asked;
  total = 0;
  count = 0;

  /** It uses the elements NAME-notice, NAME-answer, NAME-list, NAME-more and NAME-more-notice. */
  constructor(name, size) {
    this.#list = `${name}-list`;
    this.#more = byId(`${name}-more`);
    this.#size = size;
    this.#first = new Channel(`${name}-notice`, `${name}-answer`);
    this.#further = new Channel(`${name}-more-notice`);
    on(`${name}-more`, "click", () => {
      const first = this.count;
      this.showUpTo(first + size, () => byId(this.#list).children[first]?.querySelector("button")?.focus());
    });
  }

  /**
   * `draw` makes an item's element. `shown` gets all the items so far and their total, or nothing once they are gone.
   * `lexicons` are those that the answer depends on.
   */
  ask(path, query, { draw, shown, delay, lexicons = [query.lexicon] }) {
    const revisions = () => lexicons.map(revisionOf).join();
    const load = (offset, limit, signal) => get(path, { ...query, offset, limit }, signal);
    const asked = { load, draw, shown, revisions, revision: revisions(), items: [] };
    this.#first.ask(
      [path, query, asked.revision],
      (signal) => load(0, this.#size, signal),
      (page) => {
        this.#empty();
        this.#asked = asked;
        this.#append(page);
      },
      { delay, clear: () => this.#empty() },
    );
  }

  /** Whether an answer is awaited. Until it comes, the list shows the items of an earlier question. */
  get isBusy() {
    return this.#first.isBusy;
  }

  clear() {
    this.#first.drop();
    this.#empty();
  }

  showUpTo(end, then, channel = this.#further) {
    const [asked, start] = [this.#asked, this.count];
    if (this.isBusy || !asked) return;
    const load = async (signal) => {
      const rest = { items: [], total: this.total };
      for (let offset = start; offset < Math.min(end, rest.total); offset += LARGEST_PAGE) {
        const page = await asked.load(offset, Math.min(end - offset, LARGEST_PAGE), signal);
        rest.items.push(...page.items);
        rest.total = page.total;
      }
      await refreshCatalog(); // if the words have changed, the view asks again from the start
      return rest;
    };
    channel.act(load, (rest) => {
      if (asked !== this.#asked || start !== this.count || asked.revisions() !== asked.revision) return;
      this.#append(rest);
      then();
    });
  }

  #append({ items, total }) {
    const asked = this.#asked;
    asked.items = asked.items.concat(items);
    [this.count, this.total] = [asked.items.length, total];
    for (const item of items) byId(this.#list).append(asked.draw(item));
    this.#more.hidden = this.count >= total;
    asked.shown(asked.items, total);
  }

  #empty() {
    this.#asked?.shown([], null);
    this.#further.tell();
    [this.#asked, this.count, this.total] = [null, 0, 0];
    fill(this.#list);
    this.#more.hidden = true;
  }
}
