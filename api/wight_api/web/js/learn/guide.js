// The guide of a game from "Learn to play". It says what to do; the rules that it quotes are the server's.

/** @import { Api, Child, Table } from "../types.js" */
/** @import { Lesson, Pattern, Situation, Tip } from "./course.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { pin, pinned } from "../review/pointing.js";
import { button } from "../widgets.js";
import { LESSONS, fits, lessonsDone, tipFor } from "./course.js";
import { topicOf, withTerms } from "./terms.js";

const SUGGESTED = { "data-suggested": true };
const CLEARANCE = 28;
let revealed = "";

/** @type {Record<Lesson, () => string>} */
const TITLES = {
  auction: () => t("The auction"),
  float: () => t("Float a corporation"),
  track: () => t("Lay track"),
  token: () => t("Place a token"),
  train: () => t("Buy a train"),
  run: () => t("Run a train"),
  dividend: () => t("Pay a dividend"),
};

/** @type {Record<string, Lesson | undefined>} */
const LESSON_AT = {
  bid: "auction",
  choose: "auction",
  trade: "float",
  home_tile: "track",
  track: "track",
  token: "token",
  trains: "train",
  run: "run",
  dividend: "dividend",
};

/**
 * For each situation: the topic to quote, and what to do.
 * @type {Record<Situation, [Api["TopicId"] | null, (values: { corporation?: string }) => string]>}
 */
const WORDS = {
  bid: ["auction", () => t("You need a corporation of your own, and one is among the items. Make the lowest bid.")],
  sit_out: [null, () => t("Pass. Each item has an auction, and while nobody bids, the players take turns to choose.")],
  start: ["par", (values) => t("Start {corporation}, and become its president. The lowest par will do.", values)],
  take_private: ["private", () => t("You must take something now. Take a cheap private, and keep your cash for shares.")],
  buy: [
    "float",
    (values) => t("Buy a share of {corporation} in each of your turns, until it floats. New shares come from the IPO.", values),
  ],
  cannot_buy: [
    "float",
    (values) => t("You cannot buy a share of {corporation} now. Pass, and try again in the next stock round.", values),
  ],
  cannot_start: [
    "layer",
    () => t("You cannot start a corporation now. Pass, and start one when a layer is open and you have the cash."),
  ],
  invest: [
    "half_value",
    (values) => t("{corporation} has floated. Buy another share: it will pay you dividends once a train runs.", values),
  ],
  floated: [
    "stock_round",
    (values) => t("Keep passing until the round ends. In the operating round that follows, you act for {corporation}.", values),
  ],
  build: ["track", () => t("Pick a marked hex, and lay a tile whose track heads for a city. Some tiles can be rotated first.")],
  no_track: [null, () => t("No tile can be laid now, so go on.")],
  token: ["token", (values) => t("Place a token for {corporation}, to keep its way through that city open.", values)],
  no_token: [null, () => t("You need no more tokens for now. Keep the money for trains.")],
  buy_train: ["train", (values) => t("Buy a train for {corporation}. Its treasury pays, not you.", values)],
  no_money: ["insolvency", (values) => t("{corporation} cannot afford a new train, so end the turn.", values)],
  end_turn: [null, () => t("One train will do for now. End the turn, and it runs in the next operating round.")],
  run: ["run", () => t("The map shows the best route. Take that run.")],
  pay_out: ["dividend", () => t("Pay out. That is how a railway's money becomes yours.")],
  own_choice: [null, () => t("This choice is yours. “Advice” suggests a move.")],
};

/**
 * Null unless this is a guided game, and its learner is here and has not sent the guide away.
 * @param {Table} table
 */
function course(table) {
  const { live, wallet, seating } = table;
  const isGuided = live.metadata.guided === true && live.forked_at === null && wallet.guide !== "ended";
  if (!isGuided || table.past || live.status !== "active" || !seating.here.length) return null;
  const player = live.players[seating.here[0]];
  /** @type {Api["Entry"][]} */
  const line = table.history.lineTo(live.version);
  const done = lessonsDone(live.state, line, player);
  const isNew = !wallet.guide && line.length === 1;
  const isAsked = live.state.to_act?.player === player && !isNew && !done.has("dividend");
  return { done, isNew, tip: isAsked ? tipFor(table.parts, live, done) : null };
}

/**
 * Whether the guide points at this move.
 * @param {Table} table
 * @param {Pattern} command
 */
export function isSuggested(table, command) {
  // The tile that lies on trial at first is merely the first in the list, and may lead nowhere.
  const isVouchedFor = command.type !== "lay_tile" || pinned(table) !== null;
  return isVouchedFor && fits(course(table)?.tip?.move, command);
}

/**
 * While a learner lays track: the answer to a click on the map, in case it is beside the marked hexes.
 * @param {Table} table
 */
export function missedHex(table) {
  if (course(table)?.tip?.situation !== "build" || pinned(table)) return null;
  return (/** @type {{ target: Element }} */ { target }) => {
    table.change({ notice: target.closest(".target") ? null : t("You can lay a tile only on a marked hex.") });
  };
}

/** @param {Table} table */
export function guideCard(table) {
  const now = course(table);
  if (!now) return null;
  const { done, isNew, tip } = now;
  const body = isNew ? welcome(table) : done.has("dividend") ? farewell(table) : lesson(table, done, tip);
  return h("section.coach", { key: "guide", "aria-label": t("Guide"), "aria-live": "polite" }, body);
}

/** @param {Table} table */
function welcome(table) {
  const goal = topicOf(table.parts, "goal");
  return [
    h("h3", null, goal.title),
    h("p", null, withTerms(table.parts, goal.summary)),
    h(
      "p.do",
      null,
      t("This guide leads you to your first dividend, and rings the button to press. Click or tap a word with a dotted line to see what it means."),
    ),
    h("div.row", null, button(t("Begin"), () => table.keep({ guide: "begun" }), { class: "primary", ...SUGGESTED })),
  ];
}

/** @param {Table} table */
function farewell(table) {
  return [
    h("h3", null, t("You have paid your first dividend")),
    quoted(table.parts, "end"),
    h(
      "p.do",
      null,
      t("From here you choose for yourself: buy shares that will pay, and keep your trains up to date. “Advice” and the tab “Rules” are there to help."),
    ),
    h("div.row", null, button(t("Play on"), () => table.keep({ guide: "ended" }), { class: "primary", ...SUGGESTED })),
  ];
}

/**
 * @param {Table} table
 * @param {Set<Lesson>} done
 * @param {Tip | null} tip
 */
function lesson(table, done, tip) {
  const current = tip && LESSON_AT[table.live.state.to_act?.step ?? ""];
  const title = current && !done.has(current) ? TITLES[current]() : t("Guide");
  const count = { done: done.size, all: LESSONS.length };
  const progress = h("progress", { max: count.all, value: count.done, "aria-label": t("{done} of {all} lessons", count) });
  const leave = button(t("End the guide"), () => table.keep({ guide: "ended" }), { class: "plain" });
  const heading = h("div.row.heading", null, h("h3", null, title), progress, leave);
  if (!tip) return [heading, h("p", null, t("Your opponent is moving. The log says what happens."))];
  const [topic, advice] = WORDS[tip.situation];
  return [
    heading,
    topic && quoted(table.parts, topic),
    h(
      "p.do",
      null,
      withTerms(table.parts, advice({ corporation: tip.corporation }), topic ? [topic] : []),
      tip.situation === "build" && [" ", showMe(table)],
    ),
  ];
}

/**
 * @param {Api["Catalogue"]} parts
 * @param {Api["TopicId"]} id
 */
function quoted(parts, id) {
  const { title, summary } = topicOf(parts, id);
  return h("p", null, h("dfn", null, title, ":"), " ", withTerms(parts, summary, [id]));
}

/**
 * Which tile is good takes judgement, so the server is asked for advice.
 * @param {Table} table
 * @returns {Child}
 */
function showMe(table) {
  const { stamp } = table.live;
  const show = async () => {
    /** @type {Api["Advice"]} */
    const { moves } = await table.job({ type: "advice" });
    const move = moves.find(({ command }) => command.type === "lay_tile");
    if (move && table.live.stamp === stamp) pin(table, { command: move.command, label: move.label });
  };
  return button(t("Show me"), () => table.act(show), { class: "plain show", ...SUGGESTED });
}

/**
 * The guide takes room, so this brings into sight what it points at, or else the tiles or the dividends to choose by.
 * @param {Table} table
 */
export function revealSuggestion({ live, draft }) {
  const control = document.querySelector(".coach ~ .body :is([data-suggested], .tiles, .grid)");
  const choice = `${live.stamp} ${draft.hex}`;
  if (!control || revealed === choice) return;
  revealed = choice;
  const body = /** @type {HTMLElement} */ (control.closest(".body"));
  body.scrollBy(0, Math.max(0, control.getBoundingClientRect().bottom + CLEARANCE - body.getBoundingClientRect().bottom));
}
