// Which seats are played at this screen, and with which token.

/** @import { Api, Wallet } from "../types.js" */
import { me } from "../account.js";

/**
 * @typedef {object} Seating
 * @property {number[]} here The seats that people play at this screen.
 * @property {string | null} host The token that acts as host.
 * @property {string | undefined} reader The token to read and to undo with.
 * @property {(seat: number) => string | undefined} own A token that is the seat's own, and not just the host's.
 * @property {(seat: number) => boolean} isHeld Whether it is here by its own token or by choice, and not just free.
 * @property {(seat: number) => boolean} isMine Whether the person who is signed in holds it.
 */

/**
 * @param {Wallet} wallet
 * @param {Api["HostedGame"] | null} game Null until it has been read.
 * @param {Api["Entry"][]} line The moves so far.
 * @returns {Seating}
 */
export function seating(wallet, game, line) {
  const person = me();
  const host = wallet.host ?? (person && wallet.hosting === person.id ? person.token : null);
  /** @param {number} seat */
  const isMine = (seat) => person !== null && (game?.seats[seat]?.person === person.id || wallet.held.includes(seat));
  /** @param {number} seat */
  const own = (seat) => (isMine(seat) ? person?.token : wallet.seats[seat]);
  /** @param {number} seat */
  const isElsewhere = (seat) =>
    game?.seats[seat].person ||
    (!wallet.seats[seat] && line.some(({ by, player }) => by === "seat" && player === game?.players[seat]));
  /**
   * A host has every seat only until its own player turns up.
   * @param {number} seat
   */
  const isKept = (seat) =>
    wallet.here.includes(seat) &&
    (host ? wallet.here.length === 1 || wallet.sure.includes(seat) || !isElsewhere(seat) : seat in wallet.seats);
  const here = game
    ? [...game.seats.keys()].filter((seat) => !game.seats[seat].bot && (isMine(seat) || isKept(seat)))
    : wallet.here;
  const isOneVoice = here.length === 1 || (here.length > 1 && here.every(isMine));
  const reader = (isOneVoice ? own(here[0]) : undefined) ?? host ?? own(here[0] ?? wallet.here[0]) ?? person?.token;
  /** @param {number} seat */
  const isHeld = (seat) => here.includes(seat) && (Boolean(own(seat)) || wallet.sure.includes(seat));
  return { here, host, reader, own, isHeld, isMine };
}
