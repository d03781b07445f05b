// Hearing that it is your turn: from the browser, or through a webhook.

/** @import { Api, Home } from "../types.js" */
import { ask, me } from "../account.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { noticeState, wantNotices } from "../notices.js";
import { button, checkbox, form, linkToCopy } from "../widgets.js";

/** @param {Home} home */
export function turnNotices(home) {
  const state = noticeState();
  /** @param {boolean} on */
  const want = (on) => wantNotices(on).then(() => home.change());
  const isPossible = state === "on" || state === "off";
  const hindrance =
    state === "blocked"
      ? t("Notices are blocked for this site in your browser's settings.")
      : t("This browser shows no notices here. They need HTTPS.");
  return h(
    "details",
    { key: "notices" },
    h("summary", null, t("Tell me when it is my turn")),
    isPossible
      ? checkbox(t("In this browser, while a tab is open"), state === "on", want)
      : h("p.quiet", null, hindrance),
    webhooks(home),
  );
}

/** @param {Home} home */
function webhooks(home) {
  const token = me()?.token;
  const titles = { discord: "Discord", slack: "Slack", json: t("Signed JSON") };
  const read = async () => (token ? (await ask("GET", "webhooks", { token })).webhooks : []);
  /** @type {Api["Webhook"][]} */
  const hooks = home.loads.get("webhooks", `${token} ${home.accountChanged}`, read).value ?? [];
  /** @param {{ url: string, format: string, chat?: string }} fields */
  const add = ({ url, format, chat }) =>
    home.actAt("webhook", async () => {
      const json = { url, format, events: ["turn", "finished", "invitation", ...(chat ? ["message"] : [])] };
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
    const trouble = !active ? t("switched off after failing") : failing && t("failing");
    const words = h("span", null, t("{format} at {host}", { format: titles[format], host }), trouble && h("span.tag", null, trouble));
    return h(
      "li.row.apart",
      { key: id },
      words,
      button(t("Remove"), remove, { class: "plain", "aria-label": t("Remove {host}", { host }) }),
    );
  };
  const formats = Object.entries(titles).map(([value, label]) => h("option", { value }, label));
  return [
    h("small", null, t("A webhook, such as a Discord or Slack channel's, tells you even when no tab is open.")),
    hooks.length > 0 && h("ul", { "aria-label": t("Webhooks") }, hooks.map(item)),
    home.secret && [
      h("small", null, t("Its signing secret is shown only now:")),
      linkToCopy(t("Signing secret"), home.secret),
    ],
    form(
      { class: "row webhook", key: `added ${hooks.length}` },
      add,
      h("input", {
        type: "url",
        name: "url",
        required: true,
        placeholder: "https://…",
        "aria-label": t("Webhook address"),
      }),
      h("select", { name: "format", "aria-label": t("Webhook format") }, formats),
      h("label.check", null, h("input", { type: "checkbox", name: "chat" }), h("span", null, t("Also for chat"))),
      h("button", null, t("Add the webhook")),
    ),
    home.noticeAt("webhook"),
  ];
}
