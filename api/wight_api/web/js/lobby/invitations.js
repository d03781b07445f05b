// Invitations to a lobby: those that you have, and whom a host can send one.

/** @import { Api, Child, Home } from "../types.js" */
/** @import { Room } from "./room.js" */
import { ask, me, unless } from "../account.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { button, form } from "../widgets.js";
import { lobbyItem } from "./games.js";
import { enterLobby, nameField } from "./opening.js";

const RECENT_GAMES = 12;

/**
 * Each leads to its lobby, which says who controls the game before anyone joins.
 * @param {Home} home
 * @returns {Child}
 */
export function yourInvitations(home) {
  /** @type {import("./shelf.js").Shelf} */
  const shelf = home.shelf;
  /** @param {Api["Lobby"]} lobby */
  const item = (lobby) => {
    const decline = () =>
      home.actAt("invitations", async () => {
        await ask("DELETE", `lobbies/${lobby.id}/invitations`, { token: me()?.token }).catch(unless("not_found"));
        shelf.invitations = shelf.invitations.filter(({ id }) => id !== lobby.id);
      });
    const standing = lobby.rematch_of ? t("Rematch") : t("Invited");
    return h("li.your-turn", { key: lobby.id }, lobbyItem(home, lobby, standing), button(t("Decline"), decline, { class: "plain" }));
  };
  return (
    shelf.invitations.length > 0 &&
    h(
      "section.card.first",
      { key: "invitations", "aria-label": t("Invitations") },
      h("h2", null, t("Invitations")),
      h("ul.games", null, shelf.invitations.map(item)),
      home.noticeAt("invitations"),
    )
  );
}

/**
 * For the host of a lobby: the people whom they have met lately, and the bots that are online.
 * @param {Room} room
 * @param {Api["Lobby"]} lobby
 * @returns {Child}
 */
export function inviteField(room, { members, invitations = [] }) {
  const asked = [...members, ...invitations.filter(({ status }) => status !== "withdrawn")].map(({ id }) => id);
  /** @type {Record<string, { id: string, name: string }[]>} */
  const known = room.loads.get("invitable", "", () => invitable(room)).value ?? { people: [], bots: [] };
  const groups = Object.entries({ people: t("From your games"), bots: t("Players' bots") })
    .map(([kind, label]) => ({ label, left: known[kind].filter(({ id }) => !asked.includes(id)) }))
    .filter(({ left }) => left.length > 0);
  const options = groups.map(({ label, left }) =>
    h(
      "optgroup",
      { label, key: label },
      left.map(({ id, name }) => h("option", { value: id, key: id }, name)),
    ),
  );
  /** @param {{ person: string }} fields */
  const invite = ({ person }) => room.alter("POST", "/invitations", { invite: [person] });
  const choice = h("select", { name: "person", "aria-label": t("Whom to invite") }, options);
  return groups.length > 0 && form({ class: "row" }, invite, choice, h("button", null, t("Invite")));
}

/** @param {Room} room */
async function invitable(room) {
  /** @type {[Api["PersonalGames"], Api["ConnectedBots"]]} */
  const [{ games }, { bots }] = await Promise.all([
    room.call("GET", "me/games", { query: { limit: RECENT_GAMES }, token: me()?.token }),
    room.call("GET", "bots"),
  ]);
  const people = new Map();
  for (const { id } of games) {
    /** @type {Api["HostedGame"] | null} */
    const game = await ask("GET", `games/${id}`, { signal: room.signal }).catch(() => null);
    for (const { person, display_name: shown, player } of game?.seats ?? []) {
      const isNew = person && !people.has(person) && !bots.some((bot) => bot.id === person);
      if (isNew) people.set(person, { id: person, name: shown ?? player });
    }
  }
  return { people: [...people.values()], bots: bots.filter(({ online }) => online) };
}

/**
 * For someone's profile.
 * @param {import("../screen.js").Screen} screen
 * @param {Api["Profile"]} profile
 * @returns {Child}
 */
export function inviteToPlay(screen, { id, name, installed }) {
  const json = { size: 2, rated: true, ...(installed ? { bots: [name] } : { invite: [id] }) };
  /** @param {{ name?: string }} fields */
  const open = (fields) => screen.act(() => enterLobby("lobbies", json, fields.name));
  const label = installed ? t("Play a rated game") : t("Invite to a rated game");
  return id !== me()?.id && form({ class: "row" }, open, nameField(), h("button", null, label));
}
