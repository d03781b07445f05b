// Saving the position on show, with the moves that led to it.

/** @import { Table } from "../types.js" */

import { address } from "../api.js";
import { h } from "../dom.js";
import { forkButton } from "../review/fork.js";
import { momentOf } from "../table/moments.js";
import { section } from "../widgets.js";

/** @param {Table} table */
export function files(table) {
  const { version, options } = table.game;
  /** @type {(label: string, path: string, ending: string, format?: string) => import("../types.js").View} */
  const file = (label, path, ending, format) => {
    const href = address(`${table.path}/${path}`, { format, version });
    return h("a.button", { href, download: `1860-${table.id}-v${version}${ending}` }, label);
  };
  const which = table.past ? "This is the earlier position on show, without the later moves." : "This is the latest.";
  return section(
    "Take it with you",
    h("p.saved", null, `These save version ${version}: ${momentOf(table, version)}. ${which}`),
    h(
      "div.row",
      null,
      file("Export", "export", ".json", "wight"),
      options.includes("site_rules") && file("Export for 18xx.games", "export", "-18xx.json", "18xx"),
      file("Save the map", "board.svg", ".svg"),
      forkButton(table, "files"),
    ),
  );
}
