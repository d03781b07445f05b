// Trading the tokens that this browser holds for the person's hold on those seats, so that it need keep none.

/** @import { Api, Wallet } from "./types.js" */
import { asPerson, ask, me, unless } from "./account.js";
import { seating } from "./table/seating.js";
import { hasTokens, keepLink, knownGames, openWallet, updateWallet } from "./wallet.js";

/** @type {Map<string, Promise<void>>} */
const running = new Map();

/**
 * A token that cannot be claimed just now stays in the wallet, and still plays.
 * @param {string} id The game's.
 */
export function claimAll(id) {
  const next = (running.get(id) ?? Promise.resolve()).then(() => claim(id)).catch(() => {});
  running.set(id, next);
  return next;
}

/** For every game that the browser remembers, from this release or an earlier one. */
export async function claimRemembered() {
  for (const { id } of knownGames().filter(hasTokens)) await claimAll(id);
}

/** @param {string} id */
async function claim(id) {
  /** @type {Wallet} */
  const wallet = openWallet(id);
  if (!hasTokens(wallet)) return;
  const path = `games/${encodeURIComponent(id)}`;
  /** @type {Api["HostedGame"]} */
  const game = await ask("GET", path);
  /** @type {(what: string, json: { token: string, alongside?: boolean }) => Promise<boolean | void>} */
  const show = (what, json) =>
    asPerson("", (token) => ask("POST", `${path}/${what}/claim`, { json, token }), { game: id, token: json.token })
      .then(() => true)
      .catch(unlessDead);
  /** @param {(now: Wallet) => Partial<Wallet>} change */
  const update = (change) => updateWallet(id, { ...change(openWallet(id)), seen: wallet.seen });
  // A host also has the tokens that are to be sent on.
  const { here, host } = seating(wallet, game, []);
  const isOwn = (/** @type {number} */ seat) =>
    !host || here.includes(seat) || (wallet.here.includes(seat) && game.seats[seat].handed_over);

  if (wallet.host) {
    const isHost = game.host === me()?.id || (await show("host", { token: wallet.host }));
    if (isHost) keepLink(id, "host", wallet.host, false);
    update((now) => ({ host: null, hosting: isHost ? me()?.id : now.hosting }));
  }
  for (const [number, token] of Object.entries(wallet.seats)) {
    const seat = Number(number);
    const json = { token, alongside: !isAtSharedScreen(game, seat) };
    const isHeld = isOwn(seat) && (await show(`seats/${seat}`, json));
    if (isHeld || !isOwn(seat)) keepLink(id, seat, token, !isHeld);
    update((now) => ({
      seats: Object.fromEntries(Object.entries(now.seats).filter(([, each]) => each !== token)),
      held: isHeld ? [...new Set([...now.held, seat])] : now.held,
    }));
  }
}

/**
 * With a person, `unknown_token` is about their cookie, and the game's token may still be good.
 * @param {unknown} error
 */
function unlessDead(error) {
  unless("not_your_seat", "host_only", ...(me() ? [] : ["unknown_token"]))(error);
}

/**
 * Whoever plays several seats at one screen has each only until its own player turns up.
 * @param {Api["HostedGame"]} game
 * @param {number} seat
 */
function isAtSharedScreen({ seats }, seat) {
  return seats.filter(({ person }) => person !== null && person === seats[seat].person).length > 1;
}
