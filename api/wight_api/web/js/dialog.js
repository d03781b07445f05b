// A question that must be answered before the page goes on.

import { h, render } from "./dom.js";
import { t } from "./language.js";
import { button } from "./widgets.js";

/**
 * @typedef {object} Question
 * @property {string} question
 * @property {(string | false | null | undefined)[]} [details] What follows from a yes.
 * @property {string} yes The button that agrees. It names the deed.
 * @property {string} [no]
 * @property {boolean} [danger] Whether the deed cannot be undone.
 */

/**
 * Whether the player agrees. Escape, and leaving the screen, say no.
 * @param {Question} question
 * @returns {Promise<boolean>}
 */
export function confirmed({ question, details = [], yes, no = t("Cancel"), danger }) {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "question card";
  dialog.role = "alertdialog";
  dialog.setAttribute("aria-labelledby", "question");
  dialog.setAttribute("aria-describedby", "question-details");
  const decline = () => dialog.close();
  // The second half of a double click may land on this button.
  const agree = (/** @type {MouseEvent} */ { detail }) => detail < 2 && dialog.close("yes");
  render(
    dialog,
    h("h2", { id: "question" }, question),
    h("div", { id: "question-details" }, details.filter(Boolean).map((detail) => h("p", null, detail))),
    h(
      "div.row",
      null,
      button(no, decline, { value: "no", autofocus: true }),
      button(yes, agree, { value: "yes", class: danger ? "danger" : "primary" }),
    ),
  );
  dialog.showModal();
  addEventListener("hashchange", decline);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", decline);
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}
