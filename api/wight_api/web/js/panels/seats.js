// Who plays each seat, and the links that let them.

import { me } from "../account.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { numberedName, seatTag } from "../names.js";
import { isAtStake } from "../ratings/ratings.js";
import { sit } from "../table/arrival.js";
import { linkTo } from "../wallet.js";
import { AWAY, HERE, asBot, botOf, whoChoices } from "../who.js";
import { button, form, linkToCopy, section, select } from "../widgets.js";
import { hostsLinks, newLink, seatLink } from "./links.js";

export function seats(table) {
  const isUnsafe = table.live.you && me() && !me().has_recovery_code;
  const recovery = h("a", { href: "#" }, t("Get a recovery code on the home page, so that you keep your games."));
  return [
    table.live.players.map((_, seat) => seatForm(table, seat)),
    section(t("For watching"), linkToCopy(t("Link for watching"), linkTo(table.id))),
    table.hostToken && section(t("For the host"), hostsLinks(table)),
    isUnsafe && section(t("If you lose this device"), h("p", null, recovery)),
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
    h("input", { name: "name", value: name, "aria-label": t("Name shown") }),
    h("button", null, t("Rename")),
  );
  const isHere = table.isHere(seat);
  const loss = isHere
    ? t("The old link for {player} will stop working, and the seat's standing orders will end.", { player: name })
    : t("The old link for {player} will stop working, and whoever plays the seat will need the new one.", { player: name });
  const replace = async () =>
    (await confirmed({ question: t("Make a new link?"), details: [loss], yes: t("Make a new link") })) &&
    newLink(table, seat, isHere);
  // The button comes first, since the link appears late and would push it from under a click.
  const link = [button(t("New link"), replace), seatLink(table, seat, t("Link for {player}", { player: name }))];
  const tags = [!bot && (isHere ? t("you") : person && t("joined")), seatTag(table.live.seats[seat])];
  return h(
    "fieldset",
    { key: seat },
    h("legend", null, numberedName(table, table.live.players[seat]), tags.map((tag) => tag && h("span.tag", null, tag))),
    token
      ? h("div.row", null, rename, host && whoPlays(table, seat))
      : h("p.quiet", null, bot ? t("The {bot} bot", { bot }) : t("Plays elsewhere")),
    token && !bot && table.live.status === "active" && !isAtStake(table.live) && h("div.row", null, link),
  );
}

function whoPlays(table, seat) {
  const { bot, person } = table.live.seats[seat];
  const player = table.nameOf(table.live.players[seat]);
  const isMine = table.seating.isMine(seat);
  const question = (who) => {
    if (botOf(who)) {
      return {
        question: t("Hand {player}'s seat to the {bot} bot?", { player, bot: botOf(who) }),
        details: [t("It moves at once, whenever the turn is {player}'s.", { player })],
        yes: t("Hand it over"),
      };
    }
    if (who === AWAY) {
      const details = [t("It gets a new link, for you to send on.")];
      return isMine && { question: t("Give up {player}'s seat?", { player }), details, yes: t("Give it up") };
    }
    const both = t("Someone else plays {player}. Move for them at this screen too?", { player });
    return person && !isMine && { question: both, yes: t("Move for them") };
  };
  const choose = async (who) => {
    // The list is made anew, so that it shows who does play.
    if (question(who) && !(await confirmed(question(who)))) return table.arrange({ declined: Date.now() });
    await table.alter("PATCH", `/seats/${seat}`, { json: { bot: botOf(who) }, token: table.hostToken }, () =>
      who === HERE ? sit(table, seat) : table.keep({ here: table.seating.here.filter((each) => each !== seat) }),
    );
    if (who === AWAY && isMine) newLink(table, seat, false);
  };
  const who = bot ? asBot(bot) : table.isHere(seat) ? HERE : AWAY;
  return select(whoChoices(table.parts), who, choose, { key: `${table.view.declined}`, "aria-label": t("Who plays") });
}
