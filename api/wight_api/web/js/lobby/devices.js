// The person's devices, and signing the others out.

/** @import { Api, Home, Person } from "../types.js" */
import { ask, remember, unless } from "../account.js";
import { claimRemembered } from "../claims.js";
import { h } from "../dom.js";
import { ago } from "../times.js";
import { button } from "../widgets.js";

const LOSSES = "The links to your seats and games stop working too, with any invitation that nobody has opened.";

/**
 * @param {Home} home
 * @param {Person} person
 */
export function deviceList(home, person) {
  const { token } = person;
  const read = async () => (await ask("GET", "me/devices", { token })).devices;
  /** @type {Api["Device"][]} */
  const devices = home.loads.get("devices", `${person.id} ${home.accountChanged}`, read).value ?? [];
  /** @type {(path: string, question: string, done: string) => unknown} */
  const signOut = (path, question, done) =>
    confirm(`${question} ${LOSSES}`) &&
    home.actAt("account", async () => {
      await claimRemembered();
      await home.call("DELETE", path, { token }).catch(unless("not_found"));
      /** @type {Api["Person"]} */
      const after = await ask("GET", "me", { token });
      remember({ ...after, token });
      const hasLostCode = person.has_recovery_code && !after.has_recovery_code;
      const welcome = hasLostCode ? `${done} Your recovery code was made there, so it has ended: get a new one.` : done;
      home.change({ welcome, signInLink: null, accountChanged: home.accountChanged + 1 });
      scrollTo(0, 0);
    });
  /** @param {Api["Device"]} device */
  const item = ({ id, kind, name, current, created_at: created, visited_at: visited }) => {
    const title = name ?? (kind === "site" ? "A site" : created ? "A program" : "An earlier device");
    const facts = [created && `Signed in ${ago(created)}`, !current && visited && `last here ${ago(visited)}`];
    const end = () => signOut(`me/devices/${id}`, `Sign ${title} out?`, `${title} is signed out.`);
    return h(
      "li",
      { key: id },
      h("div", null, h("bdi", null, title), h("small", null, facts.filter(Boolean).join(", "))),
      current
        ? h("span.tag", null, "this one")
        : button("Sign it out", end, { class: "plain", "aria-label": `Sign it out: ${title}` }),
    );
  };
  const others = () => signOut("me/tokens", "Sign out every other device?", "Your other devices are signed out.");
  return [h("ul.devices", { "aria-label": "Devices" }, devices.map(item)), button("Sign the others out", others)];
}
