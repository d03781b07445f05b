// Who plays each seat, and the links that let them.

import { h } from "../dom.js";
import { linkTo } from "../wallet.js";
import { AWAY, HERE, asBot, botOf, whoChoices } from "../who.js";
import { button, form, linkToCopy, section, select } from "../widgets.js";

/** Straight after a game is made: the links that its host has yet to send. */
export function invitations(table) {
  const { invite, seats: tokens } = table.wallet;
  const waiting = invite.filter((seat) => tokens[seat] && !table.isHere(seat));
  const item = (seat) => {
    const name = table.nameOf(table.live.players[seat]);
    return h("div", null, h("bdi", null, name), linkToCopy(`Invitation for ${name}`, linkTo(table.id, tokens[seat])));
  };
  const done = button("Done", () => table.keep({ invite: [] }), { class: "plain" });
  return (
    waiting.length > 0 &&
    h(
      "section.card.invitations",
      null,
      h("div.row.apart", null, h("h2", null, "Send each player their link"), done),
      waiting.map(item),
      h("small", null, "They stay under Seats."),
    )
  );
}

export function seats(table) {
  const { host } = table.wallet;
  return [
    table.live.players.map((_, seat) => seatForm(table, seat)),
    section("For watching", linkToCopy("Link for watching", linkTo(table.id))),
    host &&
      section(
        "For the host",
        h("p.quiet", null, "This link moves for every seat and can delete the game. Keep it to yourself."),
        linkToCopy("Host's link", linkTo(table.id, host)),
      ),
  ];
}

function seatForm(table, seat) {
  const { host, seats: tokens } = table.wallet;
  const name = table.nameOf(table.live.players[seat]);
  const { bot } = table.live.seats[seat];
  const token = host ?? tokens[seat];
  const path = `/seats/${seat}`;
  const rename = form(
    { class: "row" },
    (fields) => table.alter("PATCH", path, { json: { display_name: fields.name.trim() || null }, token }),
    h("input", { name: "name", value: name, "aria-label": "Name shown" }),
    h("button", null, "Rename"),
  );
  const { here } = table.wallet;
  // The long poll may have heard of the old token's end first, and given up the seat.
  const keepNew = (answer) => {
    table.keep({ seats: { ...tokens, [seat]: answer.token }, here });
    table.change({ notice: null });
  };
  const replace = () =>
    confirm(`The old link for ${name} will stop working. Make a new one?`) &&
    table.alter("POST", `${path}/tokens`, { token }, keepNew);
  const link = [
    tokens[seat] && linkToCopy(`Link for ${name}`, linkTo(table.id, tokens[seat])),
    button("New link", replace),
  ];
  return h(
    "fieldset",
    { key: seat },
    h("legend", null, h("bdi", null, name)),
    token
      ? h("div.row", null, rename, host && whoPlays(table, seat))
      : h("p.quiet", null, bot ? `The ${bot} bot` : "Plays elsewhere"),
    token && !bot && h("div.row", null, link),
  );
}

function whoPlays(table, seat) {
  const { bot } = table.live.seats[seat];
  const choose = (who) => {
    const others = table.wallet.here.filter((each) => each !== seat);
    const json = { bot: botOf(who) };
    table.alter("PATCH", `/seats/${seat}`, { json, token: table.wallet.host }, () =>
      table.keep({ here: who === HERE ? [...others, seat] : others }),
    );
  };
  const who = bot ? asBot(bot) : table.isHere(seat) ? HERE : AWAY;
  return select(whoChoices(table.parts), who, choose, { "aria-label": "Who plays" });
}
