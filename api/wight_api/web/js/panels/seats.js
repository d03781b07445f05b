// Who plays each seat, and the links that let them.

import { me } from "../account.js";
import { h } from "../dom.js";
import { sit } from "../table/arrival.js";
import { linkTo } from "../wallet.js";
import { AWAY, HERE, asBot, botOf, whoChoices } from "../who.js";
import { button, form, linkToCopy, section, select } from "../widgets.js";
import { hostsLinks, newLink, seatLink } from "./links.js";

export function seats(table) {
  const isUnsafe = table.live.you && me() && !me().has_recovery_code;
  const recovery = h("a", { href: "#" }, "Get a recovery code on the home page");
  return [
    table.live.players.map((_, seat) => seatForm(table, seat)),
    section("For watching", linkToCopy("Link for watching", linkTo(table.id))),
    table.hostToken && section("For the host", hostsLinks(table)),
    isUnsafe && section("If you lose this device", h("p", null, recovery, ", so that you keep your games.")),
  ];
}

function seatForm(table, seat) {
  const { host, own } = table.seating;
  const name = table.nameOf(table.live.players[seat]);
  const { bot, person } = table.live.seats[seat];
  const token = host ?? own(seat);
  const rename = form(
    { class: "row" },
    (fields) => table.alter("PATCH", `/seats/${seat}`, { json: { display_name: fields.name.trim() || null }, token }),
    h("input", { name: "name", value: name, "aria-label": "Name shown" }),
    h("button", null, "Rename"),
  );
  const isHere = table.isHere(seat);
  const loss = isHere ? "and the seat's standing orders will end" : "and whoever plays the seat will need the new one";
  const replace = () =>
    confirm(`The old link for ${name} will stop working, ${loss}. Make a new one?`) && newLink(table, seat, isHere);
  const link = [seatLink(table, seat, `Link for ${name}`), button("New link", replace)];
  const standing = bot ? "bot" : isHere ? "you" : person && "joined";
  return h(
    "fieldset",
    { key: seat },
    h("legend", null, h("bdi", null, name), standing && h("span.tag", null, standing)),
    token
      ? h("div.row", null, rename, host && whoPlays(table, seat))
      : h("p.quiet", null, bot ? `The ${bot} bot` : "Plays elsewhere"),
    token && !bot && table.live.status === "active" && h("div.row", null, link),
  );
}

function whoPlays(table, seat) {
  const { bot, person } = table.live.seats[seat];
  const name = table.nameOf(table.live.players[seat]);
  const isMine = table.seating.isMine(seat);
  const question = (who) => {
    if (botOf(who))
      return `Hand ${name}'s seat to the ${botOf(who)} bot? It moves at once, whenever the turn is ${name}'s.`;
    if (who === AWAY) return isMine && `Give up ${name}'s seat? It gets a new link, for you to send on.`;
    return person && !isMine && `Someone else plays ${name}. Move for them at this screen too?`;
  };
  const choose = async (who) => {
    // The list is made anew, so that it shows who does play.
    if (question(who) && !confirm(question(who))) return table.arrange({ declined: Date.now() });
    await table.alter("PATCH", `/seats/${seat}`, { json: { bot: botOf(who) }, token: table.hostToken }, () =>
      who === HERE ? sit(table, seat) : table.keep({ here: table.seating.here.filter((each) => each !== seat) }),
    );
    if (who === AWAY && isMine) newLink(table, seat, false);
  };
  const who = bot ? asBot(bot) : table.isHere(seat) ? HERE : AWAY;
  return select(whoChoices(table.parts), who, choose, { key: `${table.view.declined}`, "aria-label": "Who plays" });
}
