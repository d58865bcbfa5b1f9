/** Who makes a penalty or a correction, and why: two fields for the log. */

import { field } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { remember, setting } from "../../lib/settings.js";

export class Signature {
  #author = h("input", { maxlength: 40, autocomplete: "off", value: Signature.author });
  #reason = h("input", { maxlength: 200, autocomplete: "off" });
  element = h(
    "div",
    { class: "signature" },
    field(t("sign.author"), this.#author),
    field(t("sign.reason"), this.#reason),
  );

  /** Whoever last signed in this browser. */
  static get author() {
    return setting("author", "");
  }

  /** @param {boolean} isRequired */
  constructor(isRequired) {
    this.isRequired = isRequired;
  }

  /** @param {boolean} is */
  set isRequired(is) {
    this.#author.required = this.#reason.required = is;
  }

  /** Outside a form: points at a field that is still to be filled in. */
  check() {
    return this.#author.reportValidity() && this.#reason.reportValidity();
  }

  read() {
    remember("author", this.#author.value);
    return { author: this.#author.value, reason: this.#reason.value };
  }
}
