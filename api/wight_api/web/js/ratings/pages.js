// The ladder, and a profile with its rated games.

/** @import { Api, Child, Home } from "../types.js" */
import { codeOf, me } from "../account.js";
import { h } from "../dom.js";
import { number, t } from "../language.js";
import { inviteToPlay } from "../lobby/invitations.js";
import { Screen } from "../screen.js";
import { ago } from "../times.js";
import { linkTo } from "../wallet.js";
import { button, grid, notice } from "../widgets.js";
import { change, inBrief, inFull, profileLink } from "./ratings.js";

const ON_THE_HOME_PAGE = 5;

/** The profile that has an `id`, or else the ladder. Its list grows a page at a time. */
export class Standings extends Screen {
  /** @type {Api["Profile"] | null} */
  profile = null;
  /** @type {any[] | null} */
  items = null;
  /** @type {string | null} */
  next = null;
  isGone = false;

  /**
   * @param {string | null} id
   * @param {(standings: Standings) => void} draw
   */
  constructor(id, draw) {
    super(draw);
    this.path = id && `people/${encodeURIComponent(id)}`;
  }

  open() {
    return this.act(async () => {
      if (this.path) this.change({ profile: await this.call("GET", this.path) });
      await this.more();
    });
  }

  async more() {
    const page = await this.call("GET", this.path ? `${this.path}/games` : "ratings", { query: { cursor: this.next } });
    // Someone may have moved down the ladder since the page before.
    const items = new Map([...(this.items ?? []), ...(page.games ?? page.ratings)].map((each) => [each.id, each]));
    this.change({ items: [...items.values()], next: page.next });
  }

  /** @param {unknown} error */
  refused(error) {
    if (codeOf(error) === "not_found") this.change({ isGone: true });
    else super.refused(error);
  }

  get title() {
    if (!this.path) return t("Ladder");
    return this.profile?.name || t("Profile");
  }
}

/** @param {Standings} screen */
export function standingsPage(screen) {
  const { profile, items, path } = screen;
  const gone = h("p", null, t("There is no such player. They may have deleted themselves."));
  return h(
    "main.lobby.room.standings",
    { "aria-busy": screen.busy },
    h("nav.row", null, h("a", { href: "#" }, "‹ ", t("All games")), path && ladderLink(t("Ladder"))),
    notice(screen.trouble),
    h(
      "section.card",
      null,
      h("h1", null, h("bdi", null, screen.title), profile && tags(profile)),
      profile && inviteToPlay(screen, profile),
      notice(screen.notice),
      screen.isGone ? gone : items && (profile ? record(profile, items) : wholeLadder(items)),
      screen.next && button(t("Show more"), () => screen.act(() => screen.more())),
    ),
  );
}

/**
 * The top of the ladder, once there is one.
 * @param {Home} home
 * @returns {Child}
 */
export function ladderCard(home) {
  const query = { limit: ON_THE_HOME_PAGE };
  const best = home.loads.get("ladder", "", () => home.call("GET", "ratings", { query })).value?.ratings;
  const own = me()?.id;
  return (
    best?.length > 0 &&
    h(
      "section.card.standings",
      { key: "ladder" },
      h("h2", null, t("Ladder")),
      ladder(best),
      h("p.row", null, ladderLink(t("The whole ladder")), own && h("a", { href: profileLink(own) }, t("Your profile"))),
    )
  );
}

/** @param {string} label */
function ladderLink(label) {
  return h("a", { href: "#ladder" }, label);
}

/** @param {Omit<Api["Profile"], "rating">} profile */
function tags({ id, bot, installed }) {
  const words = [id === me()?.id && t("you"), installed ? t("server's bot") : bot && t("bot")];
  return words.map((word) => word && h("span.tag", null, word));
}

/** @param {Api["RankedProfile"][]} profiles */
function wholeLadder(profiles) {
  if (!profiles.length) return h("p.quiet", null, t("Nobody has finished a rated game yet."));
  const help = t("Everyone starts at 1500. A question mark shows that a rating rests on too few games to be sure.");
  return [ladder(profiles), h("small", null, help)];
}

/** @param {Api["RankedProfile"][]} profiles */
function ladder(profiles) {
  const rows = profiles.map((each) => ({
    key: each.id,
    "aria-current": each.id === me()?.id,
    cells: [
      h(
        "span.ranked",
        null,
        h("span.rank", null, each.rank),
        h("span", null, h("a", { href: profileLink(each.id) }, h("bdi", null, each.name)), tags(each)),
      ),
      h("strong", { title: inFull(each.rating) }, inBrief(each.rating)),
      number(each.rating.games),
    ],
  }));
  return grid(t("Ladder"), [t("Player"), t("Rating"), t("Games")], rows);
}

/**
 * @param {Api["Profile"]} profile
 * @param {Api["RatedGame"][]} games
 * @returns {Child}
 */
function record({ id, rating }, games) {
  if (!rating) return h("p.quiet", null, t("No rated game has been finished yet."));
  const items = games.map((game) => gameItem(id, game));
  return [
    h("p", null, t("Rating: {rating}", { rating: inFull(rating) })),
    h("h2", null, t("Rated games")),
    h("ul.games", null, items),
  ];
}

/**
 * @param {string} id
 * @param {Api["RatedGame"]} game
 */
function gameItem(id, game) {
  const seats = game.seats.toSorted((a, b) => a.place - b.place);
  const own = seats.find((seat) => seat.id === id) ?? seats[0];
  const names = seats.map((seat, index) => [
    index > 0 && ", ",
    h("bdi", { class: seat.id === id && "you" }, seat.name ?? t("a deleted person")),
  ]);
  const place = t("Place {place} of {size}", { place: own.place, size: seats.length });
  const facts = [place, own.resigned && t("resigned"), ago(game.counted_at)].filter(Boolean);
  const content = [
    h("span.title", null, names),
    h("span.standing", null, inBrief(own.after), " ", change(own)),
    h("small", null, facts.join(" · ")),
  ];
  return h("li", { key: game.id }, h("a", { href: linkTo(game.id) }, content));
}
