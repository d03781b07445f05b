// Advice and reviews are jobs, which the page starts once and then follows.

/** @import { Api, Table } from "../types.js" */

import { h } from "../dom.js";
import { t } from "../language.js";
import { button, notice } from "../widgets.js";

/** Whether the server will give advice or a review. @param {Table} table */
export function mayAsk({ live }) {
  return live.advice || live.status !== "active";
}

/**
 * The result of a job about a version once it is there, and until then a view of its progress or its failure.
 * @template Result
 * @param {Table} table
 * @param {"advice" | "review"} type
 * @param {Api["HostedGame"]} game
 * @param {string} doing
 * @returns {{result?: Result, curve?: Api["Curve"], waiting?: import("../types.js").Child}}
 */
export function answerTo(table, type, { version, stamp }, doing) {
  const attempts = table.view[`${type}Attempts`] ?? 0;
  const key = `${type} ${stamp} ${attempts}`;
  const { value, error, loading } = table.loads.get(type, key, () => follow(table, { type, version, stamp }, key));
  if (error) {
    const again = () => table.arrange({ [`${type}Attempts`]: attempts + 1 });
    return { waiting: [notice(error), h("p", null, button(t("Ask again"), again))] };
  }
  if (!loading) return { result: value };
  const { done, curve } = table.view.progress?.[key] ?? {};
  return { curve, waiting: h("label.working", null, doing, h("progress", done ? { max: 1, value: done } : null)) };
}

/**
 * The `game` that is reviewed, and what is known of its review. A review is much work, so a game that is still going on
 * is reviewed only on request.
 * @param {Table} table
 * @returns {{game?: Api["HostedGame"], result?: Api["Review"], curve?: Api["Curve"], waiting?: import("../types.js").Child}}
 */
export function reviewOf(table) {
  const game = table.live.status === "active" ? table.view.reviewed : table.live;
  return game ? { game, ...answerTo(table, "review", game, t("Reviewing the game…")) } : {};
}

/**
 * @param {Table} table
 * @param {object} json
 * @param {string} key
 */
async function follow(table, json, key) {
  /** @type {Api["Job"]} */
  let job = await table.call("POST", `${table.path}/jobs`, { json, token: table.token });
  while (job.status === "queued" || job.status === "running") {
    const curve = job.type === "review" ? job.curve : undefined;
    if (job.progress || curve) table.arrange({ progress: { [key]: { done: job.progress, curve } } });
    job = await table.call("GET", `jobs/${job.id}`, { query: { wait: 1 } });
  }
  if (job.error) throw new Error(job.error.message);
  return job.result;
}
