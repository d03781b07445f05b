// Hearing that it is your turn: from the browser, or through a webhook.

/** @import { Api, Home } from "../types.js" */
import { ask, me } from "../account.js";
import { h } from "../dom.js";
import { noticeState, wantNotices } from "../notices.js";
import { button, checkbox, form, linkToCopy } from "../widgets.js";

const FORMATS = { discord: "Discord", slack: "Slack", json: "Signed JSON" };
const HINDRANCES = {
  blocked: "Notices are blocked for this site in your browser's settings.",
  impossible: "This browser shows no notices here. They need HTTPS.",
};

/** @param {Home} home */
export function turnNotices(home) {
  const state = noticeState();
  /** @param {boolean} on */
  const want = (on) => wantNotices(on).then(() => home.change());
  const isPossible = state === "on" || state === "off";
  return h(
    "details",
    { key: "notices" },
    h("summary", null, "Tell me when it is my turn"),
    isPossible
      ? checkbox("In this browser, while a tab is open", state === "on", want)
      : h("p.quiet", null, HINDRANCES[state]),
    webhooks(home),
  );
}

/** @param {Home} home */
function webhooks(home) {
  const token = me()?.token;
  const read = async () => (token ? (await ask("GET", "webhooks", { token })).webhooks : []);
  /** @type {Api["Webhook"][]} */
  const hooks = home.loads.get("webhooks", `${token} ${home.accountChanged}`, read).value ?? [];
  /** @param {{ url: string, format: string }} json */
  const add = (json) =>
    home.actAt("webhook", async () => {
      const made = await home.asPerson((mine) => ask("POST", "webhooks", { json, token: mine }));
      home.change({ accountChanged: home.accountChanged + 1, secret: made.format === "json" ? made.secret : null });
    });
  /** @param {Api["Webhook"]} hook */
  const item = ({ id, url, format, active, failing_since: failing }) => {
    const remove = () =>
      home.actAt("webhook", async () => {
        await ask("DELETE", `webhooks/${id}`, { token });
        home.change({ accountChanged: home.accountChanged + 1, secret: null });
      });
    // The rest of such an address is its password.
    const { host } = new URL(url);
    const trouble = !active ? "switched off after failing" : failing && "failing";
    const words = h("span", null, `${FORMATS[format]} at ${host}`, trouble && h("span.tag", null, trouble));
    return h(
      "li.row.apart",
      { key: id },
      words,
      button("Remove", remove, { class: "plain", "aria-label": `Remove ${host}` }),
    );
  };
  const formats = Object.entries(FORMATS).map(([value, label]) => h("option", { value }, label));
  return [
    h("small", null, "A webhook, such as a Discord or Slack channel's, tells you even when no tab is open."),
    hooks.length > 0 && h("ul", { "aria-label": "Webhooks" }, hooks.map(item)),
    home.secret && [
      h("small", null, "Its signing secret is shown only now:"),
      linkToCopy("Signing secret", home.secret),
    ],
    form(
      { class: "row webhook", key: `added ${hooks.length}` },
      add,
      h("input", {
        type: "url",
        name: "url",
        required: true,
        placeholder: "https://…",
        "aria-label": "Webhook address",
      }),
      h("select", { name: "format", "aria-label": "Webhook format" }, formats),
      h("button", null, "Add the webhook"),
    ),
    home.noticeAt("webhook"),
  ];
}
