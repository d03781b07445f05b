// Proposals: making one, and answering the one that is open.

/** @import { Api, Child, Table } from "../types.js" */
import { h } from "../dom.js";
import { forgetGame } from "../wallet.js";
import { button, section } from "../widgets.js";
import { count } from "../words.js";

/** @typedef {{ type: Api["Proposal"]["type"], to?: number | null }} Proposed */

const DEEDS = {
  end: "end the game with the scores as they stand",
  abandon: "abandon the game, with no result",
  delete: "delete the game and its log for good",
};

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
  return ownSeats(table).find((seat) => !table.live.seats[seat].bot && !table.live.seats[seat].resigned);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Proposed} proposed
 */
export function propose(table, seat, proposed) {
  const isAlone = table.live.seats.every((each, number) => number === seat || each.bot || each.resigned);
  const deed = inWords(table, proposed);
  const when = isAlone && proposed.type !== "delete" ? "at once" : "once every player has agreed";
  if (confirm(`Propose to ${deed}? It is done ${when}.`)) send(table, seat, proposed);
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
 * @param {Table} table
 * @param {Proposed} proposed
 */
function inWords(table, { type, to }) {
  if (type !== "rewind") return DEEDS[/** @type {keyof typeof DEEDS} */ (type)];
  /** @type {Api["Entry"][][]} */
  const [now, then] = [table.live.version, to].map((version) => table.history.lineTo(version));
  const isUndo = then.every(({ version }, index) => version === now[index]?.version);
  return isUndo ? `take back ${count(now.length - then.length, "move")}` : "bring back moves that were undone";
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
  const names = new Intl.ListFormat("en-GB").format(proposal.awaited.map((player) => table.nameOf(player)));
  /** @param {number} each */
  const decline = (each) => table.alter("DELETE", "/proposals", { token: table.seating.own(each) });
  const { to } = proposal;
  return h(
    "section.card.invitations",
    { key: "proposal", class: seat !== undefined && "yours", role: "status", "aria-label": "Proposal" },
    h("h2", null, h("bdi", null, table.nameOf(proposal.player)), ` proposes to ${inWords(table, proposal)}`),
    h("small", null, names && ["Waiting for ", h("bdi", null, names), ". "], "It lapses with the next move."),
    h(
      "div.row",
      null,
      awaited !== undefined && button("Agree", () => send(table, awaited, proposal), { class: "primary" }),
      seat !== undefined && button(awaited === undefined ? "Withdraw" : "Decline", () => decline(seat)),
      to !== null && button("Show that position", () => table.lookAt(to), { class: "plain" }),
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
  const choice = (label, seat, type) => seat !== undefined && button(label, () => propose(table, seat, { type }));
  const choices = [
    choice("End with these scores", playing, "end"),
    choice("Abandon the game", playing, "abandon"),
    control === "players" && choice("Delete the game", holder, "delete"),
  ].filter(Boolean);
  return !table.hostToken && choices.length > 0 && section("Propose to the others", h("div.row", null, choices));
}
