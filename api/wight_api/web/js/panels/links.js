// The links to a game's seats. Only those that still work are offered.

/** @import { Table } from "../types.js" */
import { ask, codeOf } from "../account.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t, th } from "../language.js";
import { seatName } from "../moves/whose.js";
import { qrCode } from "../share.js";
import { adopt, hostsLink, sit } from "../table/arrival.js";
import { keepLink, linkTo, linkToken } from "../wallet.js";
import { button, linkToCopy } from "../widgets.js";

/**
 * A seat's link, once the server has said that it works. Its player may replace it at any time, and nobody is told.
 * @param {Table} table
 * @param {number} seat
 * @param {string} label
 */
export function seatLink(table, seat, label) {
  const token = linkToken(table.id, seat);
  if (!token) return null;
  const check = async () => {
    await ask("GET", table.path, { query: { version: 0 }, token }).catch((error) => {
      if (codeOf(error) !== "unknown_token") return;
      if (linkToken(table.id, seat) === token) keepLink(table.id, seat, null, false);
      table.drop(token);
    });
    return token;
  };
  const key = [token, table.live.seats[seat].person, table.view.tab, Math.floor(Date.now() / 20_000)].join();
  if (table.loads.get(`link ${seat}`, key, check).value !== token) return null;
  const link = linkTo(table.id, token);
  const isShown = table.view.scanning === label;
  const toggle = () => table.arrange({ scanning: isShown ? null : label });
  return [
    linkToCopy(label, link),
    button(t("QR code"), toggle, { "aria-expanded": isShown, "aria-label": t("QR code: {link}", { link: label }) }),
    isShown && qrCode(table.loads, label, link),
  ];
}

/**
 * Whoever held the seat loses it, so a player who stays claims it again.
 * @param {Table} table
 * @param {number} seat
 * @param {boolean} stays
 */
export function newLink(table, seat, stays) {
  const { host, own } = table.seating;
  table.act(async () => {
    const { token } = await table.call("POST", `${table.path}/seats/${seat}/tokens`, { token: host ?? own(seat) });
    const old = table.wallet.seats[seat];
    // The long poll may have heard of the old token's end first, and given up the seat.
    if (stays) sit(table, seat, token);
    else keepLink(table.id, seat, token, true);
    if (old && !stays) table.drop(old);
    await adopt(table);
    await table.refresh();
    table.change({ notice: null });
  });
}

/**
 * The host's link is shown only by the tab that made or opened it. A new one ends the old.
 * @param {Table} table
 */
export function hostsLinks(table) {
  const link = hostsLink(table);
  const details = [t("Any earlier link for the host will stop working, also for those who have opened it.")];
  const replace = async () =>
    (await confirmed({ question: t("Make a new link?"), details, yes: t("Make a new link") })) &&
    table.act(async () => {
      const { token } = await table.call("POST", `${table.path}/host/tokens`, { token: table.hostToken });
      if (table.wallet.host) table.keep({ host: token });
      else keepLink(table.id, "host", token, false);
    });
  return [
    h("p.quiet", null, t("A host's link can move for every seat and delete the game. Keep it to yourself.")),
    link && linkToCopy(t("Host's link"), link),
    button(t("Replace the host's link"), replace),
  ];
}

/**
 * Above the turn panel: the links that the host has yet to send, or a link that was opened by someone else's browser.
 * @param {Table} table
 */
export function invitations(table) {
  if (table.offered) return notYours(table, table.offered);
  const { seats, status } = table.live;
  const waiting = table.wallet.invite.filter(
    (seat) => !table.isHere(seat) && !seats[seat].bot && !seats[seat].person,
  );
  if (!waiting.length || !table.hostToken || status !== "active") return null;
  /** @param {number} seat */
  const item = (seat) => {
    const name = seatName(table, seat);
    const link = linkToken(table.id, seat)
      ? seatLink(table, seat, t("Invitation for {player}", { player: name }))
      : button(t("Make a new link"), () => newLink(table, seat, false), {
          "aria-label": t("Make a new link: {player}", { player: name }),
        });
    return h("div.row.chips", { key: seat }, h("bdi", null, name), link);
  };
  const done = button(t("Done"), () => table.keep({ invite: [] }), { class: "plain" });
  return h(
    "section.card.invitations",
    null,
    h("div.row.apart", null, h("h2", null, t("Send each player their link")), done),
    waiting.map(item),
    h("small", null, t("They are under Seats too, where you can make new ones.")),
  );
}

/**
 * @param {Table} table
 * @param {{ seat: number, token: string }} offered
 */
function notYours(table, { seat, token }) {
  if (table.isHere(seat)) return null;
  const name = seatName(table, seat);
  const [mine] = table.seating.here;
  const you = mine === undefined ? t("the host") : seatName(table, mine);
  const close = () => table.change({ offered: null });
  const take = () => {
    sit(table, seat, token);
    close();
    table.attempt(() => adopt(table).then(() => table.refresh()));
  };
  return h(
    "section.card.invitations",
    { role: "status" },
    h("h2", null, th("That link is for {player}", { player: h("bdi", null, name) })),
    h("p", null, th("It works, so send it on. You are still {player}.", { player: h("bdi", null, you) })),
    h(
      "div.row",
      null,
      button(t("Stay {player}", { player: you }), close, { class: "primary" }),
      button(t("Play {player} here too", { player: name }), take),
    ),
  );
}
