// The bots that players have connected, which run on their own machines.

/** @import { Api, Child, Home } from "../types.js" */
import { h } from "../dom.js";
import { t } from "../language.js";
import { ratingOf } from "../ratings/ratings.js";
import { ago } from "../times.js";
import { enterLobby, nameField } from "./opening.js";
import { chosenRules } from "./rules.js";

const SHOWN = 5;

/**
 * @param {Home} home
 * @returns {Child}
 */
export function connectedBots(home) {
  /** @type {Api["ConnectedBot"][]} */
  const bots = home.shelf.bots;
  if (!bots.length) return null;
  /** @param {SubmitEvent & { target: HTMLFormElement, submitter: HTMLButtonElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const { name, value: bot } = event.submitter;
    const rules = chosenRules(home);
    const deadline = rules.deadline && { seconds: rules.deadline.seconds, then: "resign" };
    const terms = name === "rated" ? { name: rules.name, options: rules.options, deadline, rated: true } : rules;
    const typed = new FormData(event.target).get("name")?.toString();
    home.actAt("bots", () => enterLobby("lobbies", { size: 2, invite: [bot], ...terms }, typed));
  };
  /** @type {(some: Api["ConnectedBot"][], hasRatings: boolean) => Child} */
  const list = (some, hasRatings) =>
    h(
      "ul.bots",
      null,
      some.map((bot) => item(bot, hasRatings && ratingOf(home, bot.id))),
    );
  /** @param {{ target: HTMLInputElement }} event */
  const oninput = ({ target }) => home.change({ seats: home.seats.with(0, { ...home.seats[0], name: target.value }) });
  const rest = bots.slice(SHOWN);
  return h(
    "form.card",
    { key: "bots", onsubmit, "aria-label": t("Players' bots") },
    h("h2", null, t("Players' bots")),
    h("small", null, t("Each runs on its owner's machine. A game has the rules chosen above, as far as a rated one allows.")),
    bots[0].online && nameField({ value: home.seats[0]?.name, oninput }),
    list(bots.slice(0, SHOWN), true),
    rest.length > 0 && h("details", null, h("summary", null, t("More bots ({count})", { count: rest.length })), list(rest, false)),
    home.noticeAt("bots"),
  );
}

/**
 * @param {Api["ConnectedBot"]} bot
 * @param {Child} rating
 */
function item({ id, name, description, online, seen_at: seen }, rating) {
  const state = online ? h("span.tag.online", null, t("online")) : h("span.tag", null, t("offline"));
  const about = [description && h("bdi", null, description), !online && t("Last seen {ago}.", { ago: ago(seen) })];
  return h(
    "li",
    { key: id },
    h(
      "div",
      null,
      h("span", null, h("b", null, h("bdi", null, name)), rating, state),
      about.map((line) => line && h("small", null, line)),
    ),
    online && [
      h("button", { name: "unrated", value: id, "aria-label": t("Play {name}", { name }) }, t("Play")),
      h("button", { name: "rated", value: id, "aria-label": t("Rated game with {name}", { name }) }, t("Rated")),
    ],
  );
}
