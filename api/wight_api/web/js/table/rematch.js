// Asking for a rematch at a game's end, and seeing that another player has.

/** @import { Api, Child, Table } from "../types.js" */
import { ask, me } from "../account.js";
import { pause } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { enterLobby, nameField } from "../lobby/opening.js";
import { form } from "../widgets.js";

const SECONDS = 5;

/**
 * For a person with one seat. Those who share a screen start their next game from the home page.
 * @param {Table} table
 * @returns {Child}
 */
export function rematchButton(table) {
  const { seats, id } = table.live;
  if (seats.filter((_, seat) => table.seating.isMine(seat)).length !== 1) return null;
  const hasOthers = seats.some(({ person }, seat) => person && !table.seating.isMine(seat));
  const isOffered = hasOthers && table.loads.get("rematch", id, () => offered(table)).value;
  /** @param {{ name?: string }} fields */
  const send = ({ name }) => table.act(() => enterLobby(`${table.path}/rematches`, undefined, name));
  const control = isOffered ? h("button.primary", null, t("Accept the rematch")) : h("button", null, t("Rematch"));
  return form({ class: "row", key: "rematch" }, send, nameField(), control);
}

/**
 * Resolves once there is an invitation to the rematch, or the table is left.
 * @param {Table} table
 */
async function offered(table) {
  while (!table.closed) {
    const options = { token: me()?.token, signal: table.signal };
    /** @type {Api["Lobbies"] | null} */
    const page = document.hidden ? null : await ask("GET", "me/invitations", options).catch(() => null);
    if (page?.lobbies.some((lobby) => lobby.rematch_of === table.live.id)) return true;
    await pause(SECONDS);
  }
  return false;
}
