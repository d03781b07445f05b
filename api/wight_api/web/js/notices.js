// The browser's own notices, for a turn that comes while the player is looking elsewhere.

/** @import { Api } from "./types.js" */
import { ask, me } from "./account.js";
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
 * Says that a game waits for a player here, unless they have been told, or have it before their eyes.
 * @param {{ id: string, name: string | null, players: string[], version: number }} game
 * @param {boolean} isOnShow
 */
export function announce({ id, name, players, version }, isOnShow) {
  if (noticeState() !== "on" || localStorage.getItem(TOLD + id) === String(version)) return;
  localStorage.setItem(TOLD + id, String(version));
  if (isOnShow && document.hasFocus()) return;
  try {
    const notice = new Notification("Your turn in 1860", {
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

/** Looks at all the person's games now and then, whichever screen is open. It holds no connection meanwhile. */
export function watchForTurns() {
  setInterval(async () => {
    const token = me()?.token;
    if (!token || noticeState() !== "on") return;
    /** @type {Api["PersonalGames"] | null} */
    const page = await ask("GET", "me/games", { query: { status: "active", limit: 200 }, token }).catch(() => null);
    for (const game of page?.games ?? []) {
      if (game.your_turn) announce(game, location.hash.includes(game.id));
    }
  }, SECONDS * 1000);
}
