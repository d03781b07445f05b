// The browser's own notices, for a turn or a stand-in that comes while the player is looking elsewhere.

/** @import { Api } from "./types.js" */
import { ask, me } from "./account.js";
import { t } from "./language.js";
import { linkTo } from "./wallet.js";

const WANTED = "wight.notices";
// Shared by all tabs, so that a turn is announced once.
const TOLD = "wight.told.";
const SECONDS = 20;

/** @returns {"on" | "off" | "blocked" | "impossible"} */
export function noticeState() {
  if (!("Notification" in window) || !isSecureContext) return "impossible";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && localStorage.getItem(WANTED) ? "on" : "off";
}

/** @param {boolean} on */
export async function wantNotices(on) {
  if (on && (await Notification.requestPermission()) === "granted") localStorage.setItem(WANTED, "yes");
  else localStorage.removeItem(WANTED);
}

/**
 * Says that a game waits for a player here or has stopped waiting, unless they have been told, or can see it.
 * @param {{ id: string, name: string | null, players: string[], version: number }} game
 * @param {boolean} isOnShow
 * @param {boolean} [isStandIn]
 */
export function announce({ id, name, players, version }, isOnShow, isStandIn) {
  const news = isStandIn ? "stand-in" : String(version);
  if (noticeState() !== "on" || localStorage.getItem(TOLD + id) === news) return;
  localStorage.setItem(TOLD + id, news);
  if (isOnShow && document.hasFocus()) return;
  try {
    const notice = new Notification(isStandIn ? t("A bot is playing for you in 1860") : t("Your turn in 1860"), {
      body: name ?? players.join(", "),
      tag: id,
      icon: "web/icon.svg",
    });
    notice.onclick = () => {
      window.focus();
      location.assign(linkTo(id));
      notice.close();
    };
  } catch {
    // Browsers on phones have the class, but show notices only from a service worker.
  }
}

/**
 * Whether a bot plays one of the person's seats, since they were late.
 * @param {{ players: string[], seats?: number[], stand_ins?: string[] }} game
 */
export function hasStandIn({ players, seats = [], stand_ins: late = [] }) {
  return seats.some((seat) => late.includes(players[seat]));
}

/** Looks at all the person's games now and then, whichever screen is open. It holds no connection meanwhile. */
export function watchForTurns() {
  setInterval(async () => {
    const token = me()?.token;
    if (!token || noticeState() !== "on") return;
    /** @type {Api["PersonalGames"] | null} */
    const page = await ask("GET", "me/games", { query: { status: "active", limit: 200 }, token }).catch(() => null);
    for (const game of page?.games ?? []) {
      if (game.your_turn || hasStandIn(game)) announce(game, location.hash.includes(game.id), !game.your_turn);
    }
  }, SECONDS * 1000);
}
