// The page of one game: what goes where.

import { h } from "../dom.js";
import { t } from "../language.js";
import { revealSuggestion } from "../learn/guide.js";
import { term } from "../learn/terms.js";
import { mapPanel, revealTargets } from "../map/map.js";
import { currentMove, turnPanel } from "../moves/turn.js";
import { markOverflow } from "../overflow.js";
import { logPanel } from "../panels/log.js";
import { playerCards } from "../panels/players.js";
import { commons, ledger } from "../panels/position.js";
import { invitations } from "../panels/links.js";
import { tabs } from "../panels/tabs.js";
import { plainly } from "../refusals.js";
import { forkNotice } from "../review/fork.js";
import { notice } from "../widgets.js";
import { ending, roundName } from "../words.js";
import { brand, topBar } from "./bar.js";
import { proposalCard } from "./proposals.js";

export function tablePage(table) {
  const offline = table.trouble && h("p.offline", { role: "alert" }, table.trouble, " ", t("Trying again…"));
  if (table.lost || !table.live) {
    const message = table.lost
      ? [notice(plainly(table.lost)), h("a", { href: "#" }, t("Back to the start"))]
      : t("Setting the table…");
    return [h("header.bar", null, brand()), offline, h("main.waiting", null, message)];
  }
  const move = currentMove(table);
  const position = [playerCards(table), commons(table), ledger(table)];
  return [
    topBar(table),
    offline,
    h(
      "main.table",
      { "aria-busy": table.busy, "data-version": table.game.version },
      h("div.side", null, invitations(table), proposalCard(table), turnPanel(table, move), logPanel(table)),
      h("div.spread", null, forkNotice(table), omens(table.parts, table.game.state), position, mapPanel(table, move), tabs(table)),
    ),
  ];
}

/** The signs that the end is near, which nobody should have to find in the log. */
function omens(parts, state) {
  const signs = [
    state.nationalisation
      ? term(parts, "nationalisation", t("Nationalisation has begun."))
      : state.southern_railway && term(parts, "southern_railway", t("The Southern Railway has formed.")),
    state.building_closed && term(parts, "building_closed", t("Building is closed.")),
    state.ending && ending(state.ending),
    state.ending && term(parts, "end", t("The game is about to end.")),
  ].filter(Boolean);
  return !state.result && signs.length > 0 && h("p.omens", null, signs.map((sign, index) => [index > 0 && " ", sign]));
}

/** What cannot be said in a view: the tab's title, where the focus goes, and what is scrolled into sight. */
export function afterDrawing(table, focused) {
  if (table.lost || !table.live) return;
  const { round, to_act: toAct } = table.live.state;
  const whose = () =>
    table.seating.isHeld(table.seatToAct) ? t("Your turn") : t("{player}'s turn", { player: table.nameOf(toAct.player) });
  document.title = `${table.isOurTurn ? `● ${whose()}` : roundName(round)} · ${table.title} · 1860`;
  // The control just used has often gone; from the heading, Tab leads to the next move's.
  if (!focused.isConnected) document.getElementById("turn-heading").focus({ preventScroll: true });
  revealTargets(table);
  revealSuggestion(table);
  markOverflow();
}
