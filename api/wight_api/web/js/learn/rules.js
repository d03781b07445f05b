// The rules for players: a page of their own, and a tab with the rules of one game.

/** @import { Api, Table } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { Screen } from "../screen.js";
import { brand } from "../table/bar.js";
import { button, notice } from "../widgets.js";

export class Rules extends Screen {
  /** @type {Api["Catalogue"] | null} */
  parts = null;

  open() {
    this.change();
    this.attempt(async () => this.change({ parts: await this.call("GET", "components") }));
  }
}

/** @param {Rules} screen */
export function rulesPage({ parts, trouble, notice: refusal }) {
  return [
    h("header.bar", null, brand(), h("h1", null, t("How to play"))),
    h(
      "main.rules.card",
      null,
      notice(trouble ?? refusal),
      h("p", null, t("These are the standard rules. In a game, the tab “Rules” has them with that game's options.")),
      parts && chapters(parts),
      h("p", null, h("a", { href: "#" }, t("Back to the start"))),
    ),
  ];
}

/** @param {Table} table */
export function rulesPanel(table) {
  return h("div.rules", null, chapters(table.parts));
}

/** @param {Api["Catalogue"]} parts */
function chapters({ rulebook }) {
  // The address has other uses, so these are no links.
  const contents = rulebook.map(({ title }, index) =>
    button(title, () => document.getElementById(`chapter-${index}`)?.focus()),
  );
  /** @param {Api["Topic"]} topic */
  const entry = ({ title, summary, details }) => [
    h("h3", null, title),
    h("p", null, summary),
    details.length > 0 && h("ul", null, details.map((text) => h("li", null, text))),
  ];
  return [
    h("nav.row.chips", { "aria-label": t("Chapters") }, contents),
    rulebook.map(({ title, topics }, index) => [
      h("h2", { id: `chapter-${index}`, tabindex: -1, onfocus: toTheTop }, title),
      topics.map(entry),
    ]),
  ];
}

/** @param {{ target: HTMLElement }} event */
function toTheTop({ target }) {
  target.scrollIntoView();
}
