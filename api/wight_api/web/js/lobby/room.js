// One lobby: who is in it, and the wait for its game.

/** @import { Api, Child } from "../types.js" */
import { asPerson, ask, codeOf, me, pageLink } from "../account.js";
import { pause } from "../api.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t, tn } from "../language.js";
import { powersInWords } from "../powers.js";
import { ratedRule, ratingOf } from "../ratings/ratings.js";
import { Screen } from "../screen.js";
import { qrCode } from "../share.js";
import { Loads } from "../table/loads.js";
import { ago, deadlineInWords } from "../times.js";
import { linkTo } from "../wallet.js";
import { botOptions } from "../who.js";
import { button, form, linkToCopy, notice } from "../widgets.js";
import { lobbyName } from "./games.js";
import { inviteField } from "./invitations.js";
import { nameField } from "./opening.js";
import { rulesInWords } from "./rules.js";

const WAIT = 25;

export class Room extends Screen {
  /** @type {Api["Catalogue"] | null} */
  parts = null;
  /** @type {Api["Lobby"] | null} */
  lobby = null;
  isGone = false;
  loads = new Loads(() => this.change());

  /**
   * @param {string} id
   * @param {(room: Room) => void} draw
   */
  constructor(id, draw) {
    super(draw);
    this.path = `lobbies/${encodeURIComponent(id)}`;
  }

  async open() {
    this.change();
    try {
      this.parts = await this.call("GET", "components");
      while (!this.closed && !this.lobby?.game) {
        const after = this.lobby?.version;
        const query = { after, wait: this.lobby && !document.hidden ? WAIT : 0 };
        this.show(await this.call("GET", this.path, { query, token: me()?.token }));
        if (this.lobby?.version === after) await pause(document.hidden ? 5 : 1);
      }
    } catch (error) {
      if (codeOf(error) === "not_found") this.change({ isGone: true });
      else this.refused(error);
    }
  }

  /** @param {Api["Lobby"]} lobby */
  show(lobby) {
    if (this.closed || lobby.version < (this.lobby?.version ?? 0)) return;
    if (lobby.game && isMember(lobby)) location.replace(linkTo(lobby.game));
    else this.change({ lobby });
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {object} [json]
   */
  alter(method, path, json) {
    this.act(async () => this.show(await ask(method, this.path + path, { json, token: me()?.token })));
  }
}

/** @param {Api["Lobby"]} lobby */
function isMember({ members }) {
  return members.some(({ id }) => id === me()?.id);
}

/** @param {Room} room */
export function roomPage(room) {
  const { lobby, parts } = room;
  const gone = [h("h1", null, t("This lobby has closed")), h("p", null, t("It was closed, or it waited too long."))];
  const content = room.isGone
    ? gone
    : lobby && parts
      ? lobbyCard(room, lobby, parts)
      : notice(room.notice) || t("Finding the table…");
  return h(
    "main.lobby.room",
    { "aria-busy": room.busy },
    h("a", { href: "#" }, "‹ ", t("All games")),
    notice(room.trouble),
    h("section.card", null, content),
  );
}

/**
 * @param {Room} room
 * @param {Api["Lobby"]} lobby
 * @param {Api["Catalogue"]} parts
 * @returns {Child}
 */
function lobbyCard(room, lobby, parts) {
  const { members, bots, size, deadline, game } = lobby;
  const free = size - members.length - bots.length;
  /** @type {(is: boolean, text: string) => Child} */
  const tag = (is, text) => is && h("span.tag", null, text);
  const opener = lobby.control === "host" ? t("host") : t("opener");
  const isHost = !game && lobby.host === me()?.id;
  const unanswered = (game ? [] : (lobby.invitations ?? [])).filter(({ status }) => ["open", "declined"].includes(status));
  const invited = unanswered.map(({ id, name, status }) =>
    h(
      "li.free",
      { key: id },
      h("span", null, h("bdi", null, name || t("A player with no name yet")), h("span.tag", null, status === "open" ? t("invited") : t("declined"))),
      isHost && status === "open" && removal(room, id, name),
    ),
  );
  const unasked = Math.max(0, free - unanswered.filter(({ status }) => status === "open").length);
  const seats = [
    members.map(({ id, name }) =>
      h(
        "li",
        { key: id },
        h("span", null, h("bdi", null, name), ratingOf(room, id), tag(id === me()?.id, t("you")), tag(id === lobby.host, opener)),
        isHost && id !== lobby.host && removal(room, id, name),
      ),
    ),
    bots.map((bot) => h("li", null, h("span", null, bot, tag(true, t("bot"))))),
    invited,
    Array.from({ length: unasked }, () => h("li.free", null, t("Free seat"))),
  ];
  const rules = rulesInWords(parts, lobby).map(([title, text]) => h("li", null, h("b", null, title), ": ", text));
  const link = pageLink({ lobby: lobby.id });
  const state = game
    ? t("The game has started.")
    : [tn("Waiting for {count} more player.", "Waiting for {count} more players.", free), " ", t("Seats are drawn at random.")];
  return [
    h("h1", null, h("bdi", null, lobbyName(lobby))),
    h("p", { role: "status" }, state),
    h("ul.members", { "aria-label": t("Seats") }, seats),
    h(
      "ul",
      null,
      ratedRule(lobby),
      rules.length ? rules : h("li", null, t("Standard rules")),
      deadline && h("li", null, deadlineInWords(deadline)),
      h("li", null, powersInWords(lobby, members.find(({ id }) => id === lobby.host)?.name)),
    ),
    game ? h("a.button.primary", { href: linkTo(game) }, t("Watch the game")) : joining(room, lobby),
    notice(room.notice),
    isHost && hosting(room, parts, free, size - free),
    !game && [
      h("h2", null, t("Invite players")),
      isHost && inviteField(room, lobby),
      linkToCopy(t("Link to the lobby"), link),
      qrCode(room.loads, t("Link to the lobby"), link),
      h(
        "small",
        null,
        t("Opened {ago}.", { ago: ago(lobby.created_at) }),
        " ",
        lobby.public ? t("Anyone may find it.") : t("Only this link leads here."),
      ),
    ],
  ];
}

/**
 * @param {Room} room
 * @param {Api["Lobby"]} lobby
 */
function joining(room, lobby) {
  if (isMember(lobby)) return button(t("Leave the lobby"), () => room.alter("DELETE", "/members"));
  const known = me()?.name;
  /** @param {{ name?: string }} fields */
  const join = ({ name }) =>
    room.act(async () =>
      room.show(await asPerson(name ?? known ?? "", (token) => ask("POST", `${room.path}/members`, { token }))),
    );
  const decline = () =>
    room.act(async () => {
      await ask("DELETE", `${room.path}/invitations`, { token: me()?.token });
      location.assign("#");
    });
  const isInvited = lobby.invitations?.some(({ id, status }) => id === me()?.id && status === "open");
  const label = known ? t("Join as {name}", { name: known }) : t("Join");
  return form({ class: "row" }, join, nameField(), h("button.primary", null, label), isInvited && button(t("Decline"), decline));
}

/**
 * @param {Room} room
 * @param {string} id
 * @param {string} name
 */
function removal(room, id, name) {
  const details = [t("They cannot join unless you invite them again.")];
  const question = t("Remove {name} from this lobby?", { name });
  const remove = async () => (await confirmed({ question, details, yes: t("Remove") })) && room.alter("DELETE", `/members/${id}`);
  return button("×", remove, { class: "plain", "aria-label": t("Remove {name}", { name }) });
}

/**
 * @param {Room} room
 * @param {Api["Catalogue"]} parts
 * @param {number} free
 * @param {number} came
 */
function hosting(room, parts, free, came) {
  const close = async () =>
    (await confirmed({ question: t("Close this lobby for everyone in it?"), yes: t("Close it"), danger: true })) &&
    room.act(async () => {
      await ask("DELETE", room.path, { token: me()?.token });
      location.assign("#");
    });
  const bots = botOptions(parts, "usual");
  return form(
    { class: "row" },
    (/** @type {object} */ fields) => room.alter("POST", "/bots", fields),
    h("select", { name: "bot", "aria-label": t("Bot for the free seats") }, bots),
    h("button", null, tn("Start now, with {count} bot", "Start now, with {count} bots", free)),
    came > 1 && button(tn("Start now, with {count} player", "Start now, with {count} players", came), () => room.alter("POST", "/start")),
    button(t("Close the lobby"), close, { class: "danger" }),
  );
}
