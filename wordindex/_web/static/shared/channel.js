// The one way to ask the server. A channel shows that a request is under way, offers it again if it fails, and drops
// it when the user has moved on.

import { onMove } from "./address.js";
import { byId } from "./dom.js";
import { Notice } from "./notice.js";
import { Failure, newUuid, post } from "./server.js";
import { recall, remember } from "./session.js";

const SLOW_MS = 300; // a quicker answer needs no word
const STUCK_MS = 5000;

const failedQuestions = new Map(); // from a channel to the way to ask again
let isLexiconGone = async () => false;

/** Only those that are in sight. */
export function retryFailed() {
  for (const [channel, again] of [...failedQuestions]) if (channel.isInSight) again();
}

/** The catalog gives this check, so that a missing lexicon is reported once, and in the page's own words. */
export function explainNotFoundBy(check) {
  isLexiconGone = check;
}

export class Channel {
  #element;
  #notice;
  #region;
  #key; // of the question that was last asked
  #running = null;
  #endsWithMove = false;
  #saving = new Map(); // from a write's key to its latest try
  #waits = 0;
  #moves = 0;

  /** The ids of the element for its messages, and of the one that its answers fill. */
  constructor(noticeId, regionId) {
    this.#element = byId(noticeId);
    this.#notice = new Notice(this.#element);
    this.#region = byId(regionId);
    onMove(() => {
      this.#moves += 1;
      if (this.#endsWithMove && (this.isBusy || this.isInSight)) this.#stop(); // else it has yet to be seen
    });
  }

  get isBusy() {
    return this.#running !== null;
  }

  get isSaving() {
    return this.#saving.size > 0;
  }

  get isInSight() {
    return this.#element.parentElement.closest("[hidden], dialog:not([open])") === null;
  }

  /**
   * For what the address asks. Nothing happens while `key` stays the same, so a view may call this whenever it draws.
   * `load` gets an abort signal, and `show` its result. If it fails, `clear` gets the failure, to take away the last
   * answer.
   */
  ask(key, load, show, { delay = 0, clear } = {}) {
    if (JSON.stringify(key) === this.#key) return;
    this.#key = JSON.stringify(key);
    this.#run({ load, show, clear, isQuestion: true }, delay);
  }

  /** For what a button asks. It is dropped, with its message, as soon as the user does something else. */
  act(load, show) {
    this.#run({ load, show, isQuestion: false }, 0);
  }

  /** Leaves no question asked. */
  drop() {
    if (this.#key !== undefined) this.#stop();
    this.#key = undefined;
  }

  /** Shows a `status` or an `error` until the user does something else. */
  tell(message) {
    this.#stop();
    this.#endsWithMove = true;
    this.#notice.show(message);
  }

  /**
   * For a write, which must be safe to repeat. It cannot be called back, so it always reports; `done` learns whether
   * the user is still where it began, and may return a message. `refused` is told if no retry could store it.
   */
  async save(key, write, done, { takesFocus = true, refused } = {}) {
    if (this.#saving.has(key)) return;
    const moves = this.#moves;
    const again = () => {
      this.#saving.delete(key);
      this.save(key, write, done, { refused });
    };
    this.#stop();
    const waited = this.#showWaiting("Saving…", again);
    this.#saving.set(key, waited);
    const { result, error } = await outcomeOf(write);
    waited();
    if (this.#saving.get(key) !== waited) return; // a retry has taken over
    this.#saving.delete(key);
    const isStillHere = moves === this.#moves;
    if (!error) {
      const status = done(result, isStillHere);
      this.tell({ status });
      if (status) this.#notice.bringIntoSight();
      return;
    }
    this.#endsWithMove = true;
    if (error.status === 401) this.#askForTokenToSave(again, takesFocus && isStillHere);
    else this.#showFailure(error, again, { prefix: "Saving failed. " });
    if (error.isRefusal) refused?.(error);
  }

  /** Posts a body under one UUID until it is stored, so that no retry stores it twice, even after a reload. */
  saveOnce(path, body, done, options) {
    const key = `${path} ${JSON.stringify(body)}`;
    const uuid = recall(key) ?? newUuid();
    remember(key, uuid);
    return this.save(
      key,
      () => post(path, { ...body, uuid }),
      (result, isStillHere) => {
        remember(key, undefined);
        return done(result, isStillHere);
      },
      options,
    );
  }

  async #run(request, delay) {
    this.#stop();
    this.#running = new AbortController();
    this.#endsWithMove = !request.isQuestion;
    const { signal } = this.#running;
    const again = () => this.#run(request, 0);
    this.#region?.setAttribute("aria-busy", true);
    signal.addEventListener("abort", this.#showWaiting("Working…", again));
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const { result, error } = await outcomeOf(() => request.load(signal));
    const isExplained = error?.status === 404 && (await isLexiconGone());
    if (signal.aborted) return;
    this.#stop();
    if (!error) return request.show(result);
    request.clear?.(error);
    if (isExplained) {
      this.#key = undefined;
      return;
    }
    if (error.isDenial) this.#showDenial(error, again, request);
    else this.#showFailure(error, again, request);
    this.#endsWithMove = !request.isQuestion;
    if (request.isQuestion) failedQuestions.set(this, again);
  }

  #askForTokenToSave(again, takesFocus) {
    const error = recall("token")
      ? "That token is wrong, so nothing was stored."
      : "This server stores nothing without its token.";
    this.#notice.askForToken({ error }, again, takesFocus);
  }

  /** A part that is closed is no error, and must not draw the user away: the solver still works above the history. */
  #showDenial({ message, status }, again, { isQuestion }) {
    const text = status === 401 && recall("token") ? `That token is wrong. ${message}` : message;
    const shown = isQuestion ? { status: text } : { error: text };
    if (status === 401) this.#notice.askForToken(shown, again, !isQuestion);
    else this.#notice.show(shown);
  }

  #showFailure({ message, status, mayPass }, again, { prefix = "", isQuestion }) {
    const error = prefix + message;
    if (status !== 0) return this.#notice.show({ error, again: mayPass && again });
    const allAgain = () => {
      again();
      retryFailed();
    };
    this.#notice.showOutage({ error, again: allAgain }, !isQuestion);
  }

  #stop() {
    this.#running?.abort();
    this.#running = null;
    this.#endsWithMove = false;
    failedQuestions.delete(this);
    this.#region?.removeAttribute("aria-busy");
    this.#notice.show();
  }

  /** Returns the way to end it. */
  #showWaiting(status, again) {
    const timers = [
      setTimeout(() => this.#notice.show({ status }), SLOW_MS),
      setTimeout(() => this.#notice.show({ status, again }), STUCK_MS),
    ];
    this.#countWaits(1);
    return () => {
      timers.forEach(clearTimeout);
      this.#countWaits(-1);
    };
  }

  /** `data-waiting` shows a request at once, also where there is no region to mark as busy. */
  #countWaits(change) {
    this.#waits += change;
    this.#element.toggleAttribute("data-waiting", this.#waits > 0);
  }
}

async function outcomeOf(work) {
  try {
    return { result: await work() };
  } catch (error) {
    if (!(error instanceof Failure)) reportError(error);
    return { error };
  }
}
