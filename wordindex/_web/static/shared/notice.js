// The place where a request says that it is under way, that it worked, or why it failed.

import { button, html } from "./dom.js";
import { forgetOutage, noteOutage } from "./outage.js";
import { remember } from "./session.js";
import { bringIntoSight } from "./sight.js";

export class Notice {
  #element;
  #status = html("p", { role: "status" });
  #error = html("p", { role: "alert", class: "error" });
  #retry = button(() => this.#again(), { hidden: "" }, "Retry");
  #token = html("input", { type: "password", autocomplete: "off", required: "" });
  #tokenForm = html("form", { class: "row", hidden: "" }, html("label", {}, "Token", this.#token));
  #again;

  constructor(element) {
    this.#element = element;
    this.#tokenForm.append(html("button", {}, "Use the token"));
    this.#tokenForm.addEventListener("submit", () => {
      remember("token", this.#token.value.trim());
      this.#token.value = "";
      this.#again();
    });
    element.append(this.#status, this.#error, this.#retry, this.#tokenForm);
  }

  /** `again` offers a retry. An error is brought into sight. */
  show({ status = "", error = "", again } = {}) {
    const hadFocus = this.#element.contains(document.activeElement);
    forgetOutage(this.#element);
    this.#status.textContent = status;
    this.#error.textContent = error;
    this.#retry.hidden = !again;
    this.#tokenForm.hidden = true;
    this.#again = again;
    if (hadFocus) {
      this.#element.tabIndex = -1; // or the keyboard would start again from the top of the page
      this.#element.focus({ preventScroll: true });
    }
    if (error) this.bringIntoSight();
  }

  /** Like `show`, for an error that other notices may have too. */
  showOutage({ error, again }, isUsersOwn) {
    this.show({ again });
    this.#error.textContent = error;
    bringIntoSight(noteOutage(this.#element, isUsersOwn));
  }

  /** Shows a `status` or an `error` above a field for the token. The field gets the focus if this notice had it. */
  askForToken(message, again, takesFocus) {
    this.show(message);
    this.#again = again;
    this.#tokenForm.hidden = false;
    if (takesFocus || this.#element.contains(document.activeElement)) this.#token.focus();
    if (message.error) this.bringIntoSight();
  }

  bringIntoSight() {
    bringIntoSight(this.#element);
  }
}
