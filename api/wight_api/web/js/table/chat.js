// A game's chat: following it, and the field to write in.

/** @import { Api, Table } from "../types.js" */
import { ask, me } from "../account.js";
import { create, pause } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { plainly } from "../refusals.js";
import { notice } from "../widgets.js";

const WAIT = 25;

/**
 * Keeps `table.messages` up to date, and marks them as read while they are in sight.
 * The game's own poll reports a lost connection or a lost seat.
 * @param {Table} table
 */
export async function followChat(table) {
  let marked = 0;
  while (!table.closed && !table.lost) {
    const after = table.messages.at(-1)?.id ?? 0;
    if (after !== marked && !document.hidden && table.token && table.token === me()?.token) {
      const read = ask("PUT", `${table.path}/messages/read`, { json: { id: after }, token: table.token });
      marked = await read.then(
        () => after,
        () => 0,
      );
    }
    const options = { query: { after, wait: document.hidden ? 0 : WAIT }, token: table.token, signal: table.signal };
    /** @type {Api["Messages"] | null} */
    const page = table.live.you ? await ask("GET", `${table.path}/messages`, options).catch(() => null) : null;
    // A restored server has lost some, and will use their numbers again.
    if (page && page.next < after) table.change({ messages: [] });
    else if (page?.messages.length) table.change({ messages: [...table.messages, ...page.messages] });
    else await pause(page && !document.hidden ? 1 : 5);
  }
}

/** @param {Table} table */
export function chatForm(table) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (event.target.elements[0]);
    const text = field.value.trim();
    if (!text) return;
    field.value = "";
    table.arrange({ unsent: null });
    await create(`${table.path}/messages`, { json: { text }, token: table.token }).catch((error) => {
      field.value ||= text;
      table.arrange({ unsent: plainly(error) });
    });
  };
  const field = h("input", {
    "aria-label": t("Message"),
    placeholder: t("Say something"),
    maxlength: 1000,
    autocomplete: "off",
  });
  return (
    table.live.you && h("form.chat.chips", { onsubmit }, notice(table.view.unsent), field, h("button", null, t("Send")))
  );
}
