// Saving the position on show, with the moves that led to it.

/** @import { Table } from "../types.js" */

import { ask } from "../account.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { forkButton } from "../review/fork.js";
import { momentOf } from "../table/moments.js";
import { button, section } from "../widgets.js";

/**
 * "1860-Friday-night-move-47", with nothing in it that a file system could mind.
 * @param {string} game
 * @param {number} move
 */
export function fileName(game, move) {
  // Translators: the end of a file's name.
  const words = `1860 ${[...game].slice(0, 40).join("")} ${t("move {move}", { move })}`;
  return words.match(/[\p{L}\p{M}\p{N}_]+/gu)?.join("-");
}

/**
 * @param {string} text
 * @param {string} name
 */
function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Table} table */
export function files(table) {
  const { version, options } = table.game;
  const name = fileName(table.title, table.history.lineTo(version).length - 1);
  /** @type {(label: string, path: string, ending: string, format?: string) => import("../types.js").View} */
  const file = (label, path, ending, format) => {
    // A plain link would save the file under the server's name for it.
    const fetchAndSave = async () =>
      save(await ask("GET", `${table.path}/${path}`, { query: { format, version }, raw: true }), name + ending);
    return button(label, () => table.act(fetchAndSave));
  };
  const which = table.past ? t("This is the earlier position on show, without the later moves.") : t("This is the latest.");
  return section(
    t("Take it with you"),
    h("p.saved", null, t("These save version {version}: {moment}.", { version, moment: momentOf(table, version) }), " ", which),
    h(
      "div.row",
      null,
      file(t("Export"), "export", ".json", "wight"),
      options.includes("site_rules") && file(t("Export for 18xx.games"), "export", "-18xx.json", "18xx"),
      file(t("Save the map"), "board.svg", ".svg"),
      forkButton(table, "files"),
    ),
  );
}
