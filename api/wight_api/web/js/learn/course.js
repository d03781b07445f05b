// The course of a guided game. It is read from the position and the log alone, so it follows a learner who does
// something else, undoes a move or reloads the page.

/** @import { Api } from "../types.js" */

export const LESSONS = /** @type {const} */ (["auction", "float", "track", "token", "train", "run", "dividend"]);

/**
 * @typedef {typeof LESSONS[number]} Lesson
 * @typedef {{ type: string } & Record<string, unknown>} Pattern The fields that a suggested command has.
 * @typedef {"bid" | "sit_out" | "start" | "take_private" | "buy" | "cannot_buy" | "cannot_start" | "invest" | "floated"
 *   | "build" | "no_track" | "token" | "no_token" | "buy_train" | "no_money" | "end_turn" | "run"
 *   | "pay_out" | "own_choice"} Situation
 * @typedef {{ situation: Situation, move?: Pattern, corporation?: string }} Tip
 */

const PASS = { type: "pass" };

/**
 * The lessons that a player has behind them.
 * @param {Api["State"]} state
 * @param {Api["Entry"][]} line
 * @param {string} player
 * @returns {Set<Lesson>}
 */
export function lessonsDone(state, line, player) {
  const moves = line.flatMap((entry) => (entry.player === player && entry.command ? [entry.command] : []));
  const made = (/** @type {string} */ type) => moves.some((move) => move.type === type);
  const done = {
    auction: !state.auction,
    float: made("lay_tile") || presided(state, player).some((id) => hasFloated(state, id)),
    track: made("lay_tile"),
    token: made("place_token"),
    train: made("buy_train"),
    run: made("run_routes"),
    dividend: moves.some((move) => move.type === "dividend" && move.kind === "payout"),
  };
  return new Set(LESSONS.filter((lesson) => done[lesson]));
}

/**
 * What the player to act should do next, on the shortest way to a dividend.
 * @param {Api["Catalogue"]} parts
 * @param {Pick<Api["HostedGame"], "state" | "legal">} game
 * @param {Set<Lesson>} done
 * @returns {Tip}
 */
export function tipFor(parts, { state, legal }, done) {
  const { player, step } = state.to_act ?? {};
  const corporation = state.to_act?.corporation ?? "";
  const own = presided(state, player);
  /** @type {(type: Api["Offer"]["type"]) => Pattern[]} */
  const offered = (type) => legal.filter((offer) => offer.type === type);
  const start = own.length ? undefined : easiestStart(parts, offered("par"));
  switch (step) {
    case "bid": {
      const isWanted = !own.length && state.auction?.items.some((item) => item in parts.corporations);
      return isWanted && offered("bid").length ? { situation: "bid", move: { type: "bid" } } : passing("sit_out");
    }
    case "choose": {
      const [move] = offered("buy_private");
      return start ?? (move ? { situation: "take_private", move } : { situation: "own_choice" });
    }
    case "trade":
      if (!offered("pass").length) return { situation: "own_choice" };
      return start ?? trading(state, own, offered("buy_share"));
    case "home_tile":
    case "track":
      return offered("lay_tile").length ? { situation: "build", move: { type: "lay_tile" } } : passing("no_track");
    case "token":
      if (done.has("token")) return passing("no_token", corporation);
      return { situation: "token", corporation, move: offered("place_token")[0] };
    case "run":
      return { situation: "run", corporation, move: { type: "run_routes" } };
    case "dividend":
      return { situation: "pay_out", corporation, move: { type: "dividend", kind: "payout" } };
    case "trains": {
      if (state.corporations[corporation].trains.length) return passing("end_turn", corporation);
      const move = offered("buy_train").find(({ seller }) => !seller);
      if (!move) return passing("no_money", corporation);
      return { situation: "buy_train", corporation, move: { ...move, seller: undefined } };
    }
    default:
      return { situation: "own_choice" };
  }
}

/**
 * @param {Pattern | undefined} pattern
 * @param {Pattern} command
 */
export function fits(pattern, command) {
  return pattern !== undefined && Object.entries(pattern).every(([name, value]) => command[name] === value);
}

/**
 * A corporation whose home has track already is the soonest to have a route.
 * @param {Api["Catalogue"]} parts
 * @param {Pattern[]} offers
 * @returns {Tip | undefined}
 */
function easiestStart(parts, offers) {
  const ids = offers.map((offer) => String(offer.corporation));
  const corporation = ids.find((id) => parts.hexes[parts.corporations[id].home].track.length) ?? ids[0];
  return corporation ? { situation: "start", corporation, move: { type: "par", corporation } } : undefined;
}

/**
 * @param {Api["State"]} state
 * @param {string[]} own
 * @param {Pattern[]} shares
 * @returns {Tip}
 */
function trading(state, own, shares) {
  if (!own.length) return passing("cannot_start");
  const running = own.find((id) => hasFloated(state, id));
  const corporation = running ?? own[0];
  const move = shares.find((offer) => offer.corporation === corporation);
  if (move) return { situation: running ? "invest" : "buy", corporation, move };
  return passing(running ? "floated" : "cannot_buy", corporation);
}

/** @type {(situation: Situation, corporation?: string) => Tip} */
const passing = (situation, corporation) => ({ situation, corporation, move: PASS });

/** @type {(state: Api["State"], player: string | undefined) => string[]} */
const presided = (state, player) => state.market_order.filter((id) => state.corporations[id].president === player);

/** @type {(state: Api["State"], id: string) => boolean} */
const hasFloated = (state, id) => state.corporations[id].status.includes("floated");
