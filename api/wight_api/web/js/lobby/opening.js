// Opening a lobby in one step, from wherever its other players are shown.

/** @import { Child } from "../types.js" */
import { asPerson, me } from "../account.js";
import { create } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";

/**
 * A lobby shows its members' names, so someone who has none yet is asked for one.
 * @param {object} [props]
 * @returns {Child}
 */
export function nameField(props) {
  const label = t("Your name");
  return !me()?.name && h("input", { name: "name", required: true, placeholder: label, "aria-label": label, ...props });
}

/**
 * Goes to the lobby, which leads on to its game once that has started.
 * @param {string} path
 * @param {object | undefined} json
 * @param {string | undefined} name What was typed into `nameField`.
 */
export async function enterLobby(path, json, name) {
  const { id } = await asPerson(name?.trim() ?? "", (token) => create(path, { json, token }));
  location.assign(`#lobby=${id}`);
}
