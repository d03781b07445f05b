// The person's devices, and signing the others out.

/** @import { Api, Home, Person } from "../types.js" */
import { ask, remember, unless } from "../account.js";
import { claimRemembered } from "../claims.js";
import { confirmed } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { ago } from "../times.js";
import { button } from "../widgets.js";

/**
 * @param {Home} home
 * @param {Person} person
 */
export function deviceList(home, person) {
  const { token } = person;
  const read = async () => (await ask("GET", "me/devices", { token })).devices;
  /** @type {Api["Device"][]} */
  const devices = home.loads.get("devices", `${person.id} ${home.accountChanged}`, read).value ?? [];
  const details = [t("The links to your seats and games stop working too, with any invitation that nobody has opened.")];
  /** @type {(path: string, question: string, done: string) => Promise<unknown>} */
  const signOut = async (path, question, done) =>
    (await confirmed({ question, details, yes: t("Sign out"), danger: true })) &&
    home.actAt("account", async () => {
      await claimRemembered();
      await home.call("DELETE", path, { token }).catch(unless("not_found"));
      /** @type {Api["Person"]} */
      const after = await ask("GET", "me", { token });
      remember({ ...after, token });
      const hasLostCode = person.has_recovery_code && !after.has_recovery_code;
      const welcome = hasLostCode ? `${done} ${t("Your recovery code was made there, so it has ended: get a new one.")}` : done;
      home.change({ welcome, signInLink: null, accountChanged: home.accountChanged + 1 });
      scrollTo(0, 0);
    });
  /** @param {Api["Device"]} device */
  const item = ({ id, kind, name, current, created_at: created, visited_at: visited }) => {
    const title = name ?? (kind === "site" ? t("A site") : created ? t("A program") : t("An earlier device"));
    const facts = [
      created && t("Signed in {ago}", { ago: ago(created) }),
      !current && visited && t("last here {ago}", { ago: ago(visited) }),
    ];
    const device = { device: title };
    const end = () => signOut(`me/devices/${id}`, t("Sign {device} out?", device), t("{device} is signed out.", device));
    return h(
      "li",
      { key: id },
      h("div", null, h("bdi", null, title), h("small", null, facts.filter(Boolean).join(", "))),
      current
        ? h("span.tag", null, t("this one"))
        : button(t("Sign it out"), end, { class: "plain", "aria-label": t("Sign it out: {device}", device) }),
    );
  };
  const others = () => signOut("me/tokens", t("Sign out every other device?"), t("Your other devices are signed out."));
  return [h("ul.devices", { "aria-label": t("Devices") }, devices.map(item)), button(t("Sign the others out"), others)];
}
