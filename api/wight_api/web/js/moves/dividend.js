// Paying out or withholding: what each player would get, and what the price would do.

/** @import { Api, Choice, Table } from "../types.js" */
import { h } from "../dom.js";
import { money, t, th } from "../language.js";
import { playerColumns } from "../names.js";
import { AMONG_CONTROLS, term } from "../learn/terms.js";
import { grid } from "../widgets.js";
import { earnings } from "../words.js";
import { control } from "./offers.js";

/**
 * @param {Table} table
 * @param {Choice<Api["DividendOffer"]>[]} offers
 */
export function dividend(table, offers) {
  const { state } = table.live;
  const corporation = state.to_act?.corporation ?? "";
  const choice = (/** @type {Choice<Api["DividendOffer"]>} */ each) => {
    const moved = each.effects.filter((event) => event.type === "price_moved").at(0);
    return control(table, each, [each.label, h("small", null, outlook(moved))], {
      class: each.offer.kind === "payout" && "primary",
    });
  };
  const topic = state.earnings?.subsidy ? "subsidy" : "revenue";
  const earned = h("strong", null, state.earnings && term(table.parts, topic, earnings(state.earnings), AMONG_CONTROLS));
  return {
    controls: [
      h("p", null, th("The run earned {earnings}.", { earnings: earned })),
      payments(table, corporation),
    ],
    confirm: offers.map(choice),
  };
}

/** @param {{ from: number, to: number }} [moved] */
function outlook(moved) {
  if (!moved || moved.to === moved.from) return t("The price stays");
  const values = { price: money(moved.to) };
  return moved.to > moved.from ? t("The price rises to {price}", values) : t("The price falls to {price}", values);
}

/**
 * Who is paid what is a rule, so the server is asked to try the payout.
 * @param {Table} table
 * @param {string} corporation
 */
function payments(table, corporation) {
  const { version, stamp, players, state } = table.live;
  const json = { version, commands: [{ type: "dividend", kind: "payout" }] };
  const { value, loading } = table.loads.get("payout", stamp, () =>
    table.call("POST", `${table.path}/previews`, { json }),
  );
  /** @type {Api["Event"][]} */
  const events = (!loading && value?.events) || [];
  const payout = events.find((event) => event.type === "dividend_paid");
  /** @param {string} player */
  const paid = (player) => payout?.payments.find(({ payee }) => payee === `player:${player}`)?.amount ?? 0;
  return grid(
    t("Dividends"),
    [t("If paid out"), ...playerColumns(table)],
    [
      { cells: [t("Shares"), ...players.map((player) => state.players[player].shares[corporation] ?? 0)] },
      { cells: [t("Dividend"), ...players.map((player) => h("strong", null, payout ? money(paid(player)) : "…"))] },
    ],
  );
}
