// Whose turn it is, and what they can do.

import { h } from "../dom.js";
import { money, t, th } from "../language.js";
import { guideCard } from "../learn/guide.js";
import { newsCard } from "../learn/news.js";
import { AMONG_CONTROLS, questionMark, term } from "../learn/terms.js";
import { aboutPassing, circumstances, missingMoves } from "../learn/why.js";
import { byTrain } from "../map/routes.js";
import { advice, adviceButton } from "../review/advice.js";
import { withSuggestion } from "../review/pointing.js";
import { turningPointOnShow } from "../review/turning-points.js";
import { badge, button, notice, trainList } from "../widgets.js";
import { bid, choose } from "./auction.js";
import { aside } from "./aside.js";
import { consent } from "./consent.js";
import { dividend } from "./dividend.js";
import { control, matching, offersOf } from "./offers.js";
import { trains } from "./operations.js";
import { run } from "./run.js";
import { trade } from "./shares.js";
import { token } from "./token.js";
import { track } from "./track.js";
import { seatNotes } from "./whose.js";

// For each step, the function that gives its `controls` and its marks on the map.
const STEPS = { bid, choose, trade, home_tile: track, track, token, run, dividend, trains, consent };
const TOPICS = {
  bid: "auction",
  choose: "auction",
  trade: "stock_round",
  home_tile: "track",
  discard: "train_limit",
  track: "track",
  token: "token",
  run: "run",
  dividend: "dividend",
  trains: "depot",
  consent: "depot",
};
const TRACES = ["routes_run", "tile_laid", "turn_started", "round_started"];

/** The move to be made here: {controls, confirm} for the turn panel, and the rest for the map. */
export function currentMove(table) {
  const offers = offersOf(table);
  const others = offers.filter(({ offer }) => offer.type !== "pass");
  const build = STEPS[table.game.state.to_act?.step] ?? plain;
  const move = table.isOurTurn ? build(table, others) : {};
  const pass = matching(offers, { type: "pass" }).map((each) =>
    control(table, each, each.text, { class: others.length ? "pass" : "pass primary" }),
  );
  return withSuggestion(table, { ...traces(table), ...move, confirm: [move.confirm, pass].flat().filter(Boolean) });
}

export function turnPanel(table, move) {
  const { title, subtitle, topic, body, confirm = move.confirm } = aside(table) ?? turn(table, move);
  // A hidden panel comes back when there is something new to decide: a turn of ours, or a choice made on the map.
  const { foldedOn } = table.view;
  const folded = table.isOurTurn ? foldedOn === table.draft : Boolean(foldedOn);
  const fold = button(folded ? t("Show") : t("Hide"), () => table.arrange({ foldedOn: folded ? null : table.draft }), {
    class: "plain fold",
    "aria-expanded": !folded,
  });
  return h(
    "section.turn",
    {
      class: [table.isOurTurn && (table.isHere(table.seatToAct) ? "ours" : "ours covering"), folded && "folded"]
        .filter(Boolean)
        .join(" "),
      "data-step": table.game.state.to_act?.step,
      "aria-labelledby": "turn-heading",
    },
    h(
      "header",
      null,
      h("h2", { id: "turn-heading", tabindex: -1, "aria-live": "polite" }, title, h("small", null, subtitle)),
      topic && questionMark(table.parts, topic),
      adviceButton(table),
      fold,
    ),
    !table.isNoticeInTab && notice(table.notice, () => table.change({ notice: null })),
    newsCard(table) ?? guideCard(table),
    h("div.body", { key: table.game.stamp }, advice(table), turningPointOnShow(table), body),
    aboutPassing(table),
    // No button outlives its position: with the focus still on it, a second Enter would make the next move too.
    confirm.length > 0 && h("div.confirm.row", { key: `confirm ${table.game.stamp}` }, confirm),
  );
}

function turn(table, move) {
  const { player, corporation, step } = table.game.state.to_act;
  const name = h("bdi", null, table.nameOf(player));
  const seat = table.live.seats[table.seatToAct];
  const bot = seat.bot ?? seat.stand_in;
  const ours = table.seating.isHeld(table.seatToAct)
    ? th("Your turn, {player}", { player: name })
    : th("Moving for {player} as host", { player: name });
  const theirs = bot ? th("{player} is thinking…", { player: name }) : th("Waiting for {player}", { player: name });
  const actsFor = corporation && step !== "consent";
  return {
    title: table.isOurTurn ? ours : theirs,
    subtitle: task(step, corporation, table.isOurTurn),
    topic: TOPICS[step],
    body: [
      seatNotes(table),
      actsFor && operator(table, corporation),
      circumstances(table),
      table.isOurTurn && [move.controls, missingMoves(table)],
    ],
  };
}

function task(step, corporation, isOurs) {
  return {
    bid: isOurs ? t("Bid for the right to choose") : t("They are to bid for the right to choose"),
    choose: isOurs ? t("Choose what to take") : t("They are to choose what to take"),
    trade: isOurs ? t("Trade shares") : t("They are to trade shares"),
    consent: isOurs ? t("Answer an offer for a train") : t("They are to answer an offer for a train"),
    home_tile: t("{corporation} is to lay the home tile", { corporation }),
    discard: t("{corporation} is to discard a train", { corporation }),
    track: t("{corporation} is to lay track", { corporation }),
    token: t("{corporation} is to place a token", { corporation }),
    run: t("{corporation} is to run trains", { corporation }),
    dividend: t("{corporation} is to pay out or withhold", { corporation }),
    trains: t("{corporation} is to buy trains", { corporation }),
  }[step];
}

/** What the latest moves left on the map: a run, until something else happens there, or a new tile. */
function traces({ history, game }) {
  const latest = history.lineTo(game.version).slice(-4);
  const event = latest.flatMap((entry) => entry.events).findLast(({ type }) => TRACES.includes(type));
  const routes = event?.routes ? byTrain(game.state.corporations[event.corporation].trains, event.routes) : [];
  return { routes, fresh: event?.hex };
}

function plain(table, offers) {
  return {
    controls: h(
      "div.row",
      null,
      offers.map((each) => control(table, each)),
    ),
  };
}

function operator({ parts, game }, id) {
  const { run: running, corporations } = game.state;
  const { cash, price, trains: owned, tokens } = corporations[id];
  const { name, token_costs: tokenCosts } = parts.corporations[id];
  const fleet = owned.length ? trainList(owned) : t("none");
  const facts = [
    ["treasury", t("Treasury"), money(cash)],
    ["price", t("Price"), money(price)],
    ["train", t("Trains"), running?.leased ? th("{train} leased", { train: trainList(running.trains) }) : fleet],
    ["token", t("Tokens left"), tokenCosts.length - tokens.length],
  ];
  const order = game.state.operating_order.map((each) => h("li", { "aria-current": each === id }, badge(parts, each)));
  return h(
    "div.operator",
    null,
    h("p", null, badge(parts, id), " ", h("strong", null, name)),
    order.length > 1 && h("ol.order", { "aria-label": t("Operating order") }, order),
    h(
      "dl.facts",
      null,
      facts.map(([topic, name, value]) =>
        h("div", null, h("dt", null, term(parts, topic, name, AMONG_CONTROLS)), h("dd", null, value)),
      ),
    ),
  );
}
