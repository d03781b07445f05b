// Proposals: making one, and answering the one that is open.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { allOf, t, th, tn } from "../language.js";
import { isBarred } from "../ratings/ratings.js";
import { forgetGame } from "../wallet.js";
import { button, section } from "../widgets.js";

/** @typedef {{ type: Api["Proposal"]["type"], to?: number | null }} Proposed */

/**
 * The seats that are this screen's by their own tokens, those that it has left to a bot too.
 * @param {Table} table
 */
export function ownSeats(table) {
  const { own, isMine } = table.seating;
  /** @type {(seat: Api["Seat"], number: number) => boolean} */
  const hasLeft = (seat, number) =>
    (seat.handed_over || seat.resigned) && (isMine(number) || table.wallet.here.includes(number));
  return table.live.seats.flatMap((seat, number) =>
    own(number) && (table.isHere(number) || hasLeft(seat, number)) ? [number] : [],
  );
}

/**
 * A seat here that may propose to end, abandon or rewind the game.
 * @param {Table} table
 */
export function proposer(table) {
  if (isBarred(table.live, "rewind")) return undefined;
  return ownSeats(table).find((seat) => !table.live.seats[seat].bot && !table.live.seats[seat].resigned);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Proposed} proposed
 */
export async function propose(table, seat, proposed) {
  const isAlone = table.live.seats.every((each, number) => number === seat || each.bot || each.resigned);
  const isAtOnce = isAlone && proposed.type !== "delete";
  const when = isAtOnce ? t("It is done at once.") : t("It is done once every player has agreed.");
  const [question] = inWords(table, proposed);
  if (await table.agrees({ question, details: [when], yes: t("Propose") })) send(table, seat, proposed);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Proposed} proposed
 */
function send(table, seat, { type, to }) {
  const options = { json: { type, to, version: table.live.version }, token: table.seating.own(seat) };
  if (type !== "delete") return table.alter("POST", "/proposals", options, () => table.lookAt(null));
  return table.act(async () => {
    if (await table.call("POST", `${table.path}/proposals`, options)) return table.refresh();
    forgetGame(table.id);
    location.assign("#");
  });
}

/**
 * The question to whoever would propose it, and the news that `player` has.
 * @param {Table} table
 * @param {Proposed} proposed
 * @param {string} [player]
 */
function inWords(table, { type, to }, player) {
  if (type === "end") {
    return [
      t("Propose to end the game with the scores as they stand?"),
      t("{player} proposes to end the game with the scores as they stand", { player }),
    ];
  }
  if (type === "abandon") {
    return [
      t("Propose to abandon the game, with no result?"),
      t("{player} proposes to abandon the game, with no result", { player }),
    ];
  }
  if (type === "delete") {
    return [
      t("Propose to delete the game and its log for good?"),
      t("{player} proposes to delete the game and its log for good", { player }),
    ];
  }
  /** @type {Api["Entry"][][]} */
  const [now, then] = [table.live.version, to].map((version) => table.history.lineTo(version));
  const isUndo = then.every(({ version }, index) => version === now[index]?.version);
  if (!isUndo) {
    return [
      t("Propose to bring back moves that were undone?"),
      t("{player} proposes to bring back moves that were undone", { player }),
    ];
  }
  const moves = now.length - then.length;
  return [
    tn("Propose to take back {count} move?", "Propose to take back {count} moves?", moves),
    tn("{player} proposes to take back {count} move", "{player} proposes to take back {count} moves", moves, { player }),
  ];
}

/**
 * The open proposal, above the turn panel.
 * @param {Table} table
 * @returns {Child}
 */
export function proposalCard(table) {
  const { proposal, players } = table.live;
  if (!proposal) return null;
  /** @param {string[]} some */
  const ours = (some) => ownSeats(table).find((seat) => some.includes(players[seat]));
  const [awaited, agreed] = [ours(proposal.awaited), ours(proposal.agreed)];
  const seat = awaited ?? agreed;
  const names = allOf(proposal.awaited.map((player) => table.nameOf(player)));
  const waiting = names && [th("Waiting for {players}.", { players: h("bdi", null, names) }), " "];
  const [, news] = inWords(table, proposal, table.nameOf(proposal.player));
  /** @param {number} each */
  const decline = (each) => table.alter("DELETE", "/proposals", { token: table.seating.own(each) });
  const { to } = proposal;
  return h(
    "section.card.invitations",
    { key: "proposal", class: seat !== undefined && "yours", role: "status", "aria-label": t("Proposal") },
    h("h2", null, news),
    h("small", null, waiting, t("It lapses with the next move.")),
    h(
      "div.row",
      null,
      awaited !== undefined && button(t("Agree"), () => send(table, awaited, proposal), { class: "primary" }),
      seat !== undefined && button(awaited === undefined ? t("Withdraw") : t("Decline"), () => decline(seat)),
      to !== null && button(t("Show that position"), () => table.lookAt(to), { class: "plain" }),
    ),
  );
}

/**
 * For the tab Game. A host needs nobody's consent.
 * @param {Table} table
 * @returns {Child}
 */
export function proposalChoices(table) {
  const { status, control } = table.live;
  const [playing, holder] = [status === "active" ? proposer(table) : undefined, ownSeats(table)[0]];
  /** @type {(label: string, seat: number | undefined, type: Proposed["type"]) => Child} */
  const choice = (label, seat, type) =>
    seat !== undefined && !isBarred(table.live, type) && button(label, () => propose(table, seat, { type }));
  const choices = [
    choice(t("End with these scores"), playing, "end"),
    choice(t("Abandon the game"), playing, "abandon"),
    control === "players" && choice(t("Delete the game"), holder, "delete"),
  ].filter(Boolean);
  return !table.hostToken && choices.length > 0 && section(t("Propose to the others"), h("div.row", null, choices));
}
