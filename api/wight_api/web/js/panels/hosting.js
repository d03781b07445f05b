// The rules that a game is played under, and what its host may change.

/** @import { Api, Table } from "../types.js" */
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { deadlineFields, rulesInWords } from "../lobby/rules.js";
import { hostsName, powersInWords } from "../powers.js";
import { ratedRule } from "../ratings/ratings.js";
import { deadlineInWords } from "../times.js";
import { button, form, section } from "../widgets.js";

/** @param {Table} table */
export function rulesInForce(table) {
  const { parts, live } = table;
  const rules = rulesInWords(parts, live).map(([title, text]) => h("li", null, h("strong", null, title), ": ", text));
  if (live.deadline) rules.push(h("li", null, h("strong", null, t("Deadline")), ": ", deadlineInWords(live.deadline)));
  return section(
    t("Rules"),
    rules.length ? h("ul", null, ratedRule(live), rules) : h("p.quiet", null, t("The standard game, with no deadline.")),
    h("p", null, powersInWords(live, hostsName(table))),
  );
}

/** @param {Table} table */
export function hostsSettings(table) {
  const { name, deadline, status } = table.live;
  /** @param {Partial<Api["GameChange"]>} json */
  const change = (json) => table.alter("PATCH", "", { json, token: table.hostToken });
  const rename = form(
    { class: "row" },
    (/** @type {{ name: string }} */ fields) => change({ name: fields.name }),
    h("input", { name: "name", value: name, placeholder: t("A name for the game"), "aria-label": t("Name of the game") }),
    h("button", null, t("Rename")),
  );
  /** @param {Api["Deadline"] | null} chosen */
  const setDeadline = async (chosen) => {
    const isRisky = chosen !== null && chosen.then !== "remind";
    const question = isRisky && t("Allow {deadline} for whoever is late?", { deadline: deadlineInWords(chosen) });
    const json = { deadline: /** @type {Api["NewDeadline"] | null} */ (chosen) };
    if (!question || (await confirmed({ question, yes: t("Set the deadline") }))) change(json);
    else table.arrange({ declined: Date.now() });
  };
  const fields = h("div", { key: `${table.view.declined}` }, deadlineFields(deadline, setDeadline));
  return section(t("For the host"), rename, status === "active" && fields);
}

/** @param {Table} table */
export function endEarly(table) {
  const question = t("End the game for all players, with the scores as they stand?");
  const end = async () =>
    (await table.agrees({ question, details: [t("This cannot be undone.")], yes: t("End the game"), danger: true })) &&
    table.alter("PATCH", "", { json: { status: "finished" }, token: table.hostToken });
  return button(t("End with these scores"), end, { class: "danger" });
}
