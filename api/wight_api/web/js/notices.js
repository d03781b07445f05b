// The browser's own notices, for a turn, a proposal, chat or an invitation that comes while the player is looking elsewhere.

/** @import { Api } from "./types.js" */
import { ask, me, pageLink } from "./account.js";
import { t } from "./language.js";
import { gameTitle } from "./names.js";
import { linkTo } from "./wallet.js";

const WANTED = "wight.notices";
// Shared by all tabs, so that a turn is announced once.
const TOLD = "wight.told.";
const SECONDS = 20;
/** @type {Map<string, Notification>} The latest about each subject. */
const latest = new Map();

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
 * @param {Parameters<typeof gameTitle>[0] & { id: string, version: number }} game
 * @param {boolean} isOnShow
 * @param {boolean} [isStandIn]
 */
export function announce(game, isOnShow, isStandIn) {
  const { id, version } = game;
  const title = isStandIn ? t("A bot is playing for you in 1860") : t("Your turn in 1860");
  tell(id, isStandIn ? "stand-in" : String(version), { title, body: gameTitle(game), link: linkTo(id), isOnShow });
}

/**
 * Shows a notice once for each `news` of a subject. With no news, the next is shown whatever it is.
 * @param {string} subject
 * @param {string | null} news
 * @param {{ title: string, body: string, link: string, isOnShow: boolean }} notice
 */
function tell(subject, news, { title, body, link, isOnShow }) {
  if (noticeState() !== "on" || localStorage.getItem(TOLD + subject) === news) return;
  if (news === null) return localStorage.removeItem(TOLD + subject);
  localStorage.setItem(TOLD + subject, news);
  if (isOnShow && document.hasFocus()) return;
  latest.get(subject)?.close();
  try {
    // It has no `tag`: a notice with the tag of an earlier one replaces that in silence.
    const notice = new Notification(title, { body, icon: "web/icon.svg" });
    latest.set(subject, notice);
    notice.onclick = () => {
      window.focus();
      location.assign(link);
      notice.close();
    };
  } catch {
    // Browsers on phones have the class, but show notices only from a service worker.
  }
}

/** @param {Api["PersonalGame"]} game */
export function announceAll(game) {
  const { id, version, unread } = game;
  const about = { body: gameTitle(game), link: linkTo(id), isOnShow: location.hash.includes(id) };
  if (game.your_turn || hasStandIn(game)) announce(game, about.isOnShow, !game.your_turn);
  const proposal = game.your_answer ? `${version} ${game.proposal}` : null;
  tell(`${id}.proposal`, proposal, { title: t("A proposal waits for your answer in 1860"), ...about });
  tell(`${id}.chat`, unread ? "unread" : null, { title: t("A message for you in 1860"), ...about });
}

/** @param {Api["Lobby"][]} lobbies Those to which the person is invited. */
export function announceInvitations(lobbies) {
  const subjects = lobbies.map(({ id }) => `${id}.invitation`);
  for (const key of Object.keys(localStorage)) {
    if (key.endsWith(".invitation") && !subjects.includes(key.slice(TOLD.length))) localStorage.removeItem(key);
  }
  for (const [index, { id, members }] of lobbies.entries()) {
    const about = { body: members.map(({ name }) => name).join(", "), link: pageLink({ lobby: id }) };
    tell(subjects[index], "open", { title: t("An invitation to 1860"), ...about, isOnShow: location.hash.includes(id) });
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
    page?.games.forEach(announceAll);
    /** @type {Api["Lobbies"] | null} */
    const invited = await ask("GET", "me/invitations", { token }).catch(() => null);
    if (invited) announceInvitations(invited.lobbies);
  }, SECONDS * 1000);
}
